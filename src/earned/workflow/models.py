"""Choosing language models, seeing whether they work, and having one read a scan."""

from asyncio import gather, to_thread
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel, Field

from earned import settings
from earned.domain.errors import EarnedError
from earned.domain.resume import Contact
from earned.llm.tiers import Tier
from earned.workflow.context import Context

GOOGLE_CLIENT = ("pydantic_ai.models.google",)
OPENAI_CLIENT = ("pydantic_ai.models.openai", "openai.resources.chat")


class Transcript(BaseModel):
    lines: list[str] = Field(min_length=1)


def choose(tiers: Sequence[Tier]) -> None:
    """Keys stay in the environment; only names and addresses are kept."""
    file = settings.chosen_models_file()
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_text(",".join(tier.setting for tier in tiers), "utf-8")
    except OSError as error:
        raise EarnedError(
            f"Cannot write {file} ({error.strerror}); set EARNED_HOME to a folder you can write."
        ) from error


def load_clients(tiers: Sequence[Tier]) -> None:
    """A server does this in a thread, or its first call would hold up every request."""
    for tier in tiers:
        sdk = GOOGLE_CLIENT if tier.provider == "gemini" else OPENAI_CLIENT
        for module in ("earned.llm.providers", *sdk):
            import_module(module)


async def health(context: Context, ping: bool) -> dict[str, str]:
    async def finding(tier: Tier) -> str:
        problem = tier.key_problem or (await context.llm.ping(tier) if ping else "")
        state = "working" if ping else "not tried; --ping tries it"
        where = f"hosted at {tier.host}" if tier.is_hosted else "on this machine"
        return f"{where}; {f'not working: {problem}' if problem else state}"

    tiers = context.llm.tiers
    findings = await gather(*map(finding, tiers))
    return {tier.name: found for tier, found in zip(tiers, findings, strict=True)}


async def transcribe(context: Context, scan: Path) -> str:
    """Sends the pages as they are, so the caller must have the user's consent."""
    from earned.ingest.files import read_bytes
    from earned.ingest.pictures import page_pictures

    pictures = await to_thread(page_pictures, read_bytes(scan, "scan"))
    context.progress("Reading the scan")
    reply = await context.llm.ask(
        "transcribe", Transcript, {}, contact=Contact(), pictures=pictures
    )
    text = "\n".join(reply.value.lines).strip() if reply.value else ""
    if not text:
        cause = "; ".join(reply.call.failures) or "it found no text"
        raise EarnedError(
            f"No model read the scan ({cause}); name one that takes pictures, or use the ocr extra."
        )
    return text + "\n"

"""Language models and keys as a settings screen has them, and what they send where."""

import json
import os
import re
from asyncio import to_thread
from collections.abc import Iterator, Sequence

from earned import settings
from earned.domain.errors import EarnedError, ForbiddenError, NotFoundError
from earned.domain.views import KeyView, ModelView, SettingsView
from earned.llm.tiers import OFFERED, PROVIDERS, Tier, disclosure, parse_tiers
from earned.store import tables
from earned.store.records import Records
from earned.telemetry.spans import trace_disclosure
from earned.workflow import models
from earned.workflow.context import Context
from earned.workflow.results import write_files

KEYS = {
    "GEMINI_API_KEY": "Google Gemini",
    "OPENROUTER_API_KEY": "OpenRouter",
    "OPENAI_API_KEY": "OpenAI, or a compatible server",
    "TAVILY_API_KEY": "Tavily, for research",
    "GITHUB_TOKEN": "GitHub, for proofs",
}
ON_REQUEST = (
    "A posting or source given by its address is fetched from that site.",
    "Research, if you switch it on, sends the employer's name and the job title to a search "
    "service, and fetches the pages that it finds, through a reader service if need be.",
    "Proofs, if you switch them on, send the account name on your resume to GitHub or "
    "Hugging Face.",
)


async def show_settings(context: Context) -> SettingsView:
    is_own = not settings.is_hosted()
    tiers = context.with_language_models(True).llm.tiers
    return SettingsView(
        can_change=is_own,
        is_outranked="EARNED_MODELS" in os.environ,
        models=tuple(_model_view(tier, is_own) for tier in tiers),
        suggested=tuple(OFFERED.split(",")),
        keys=tuple(map(_key_view, KEYS)) if is_own else (),
        leaves_machine=(*_sent_to_models(tiers), *ON_REQUEST, *trace_disclosure()),
        stored=await context.read(_stored),
    )


async def choose_models(context: Context, names: str, agreed: bool) -> SettingsView:
    _require_own_server()
    tiers = parse_tiers(names)
    if (statement := " ".join(disclosure(tiers))) and not agreed:
        raise EarnedError(f"{statement} Agree to this to use these models.")
    await to_thread(models.choose, tiers)
    await to_thread(models.load_clients, tiers)
    return await show_settings(context)


async def ping_models(context: Context) -> dict[str, str]:
    _require_own_server()
    return await models.health(context, ping=True)


async def set_key(context: Context, name: str, key: str | None) -> SettingsView:
    """None forgets it."""
    _require_own_server()
    if name not in KEYS:
        raise NotFoundError(f"There is no such key; choose one of {', '.join(KEYS)}.")
    keys = {known: value for known, value in settings.saved_keys().items() if known != name}
    if key is not None:
        keys[name] = key.strip().strip("\"'")
        if not re.fullmatch(r"[!-~]{8,500}", keys[name]):
            raise EarnedError("That does not look like a key; copy it again, without spaces.")
    file = settings.keys_file()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_files(file.parent, {file.name: json.dumps(keys).encode()}, mode=0o600)
    return await show_settings(context)


def _require_own_server() -> None:
    if settings.is_hosted():
        raise ForbiddenError("On this server, models and keys are set by its operator.")


def _model_view(tier: Tier, is_own: bool) -> ModelView:
    """An address may hold a password, and an operator's is nobody else's business."""
    has_own_address = is_own and tier.url != PROVIDERS[tier.provider].url and "@" not in tier.url
    return ModelView(
        name=tier.name,
        setting=tier.setting if has_own_address else tier.name,
        is_hosted=tier.is_hosted,
        problem=tier.key_problem if is_own else "",
    )


def _key_view(name: str) -> KeyView:
    if name in settings.saved_keys():
        return KeyView(name=name, service=KEYS[name], source="saved")
    source = "environment" if settings.read_variable(name) else None
    return KeyView.model_validate({"name": name, "service": KEYS[name], "source": source})


def _sent_to_models(tiers: Sequence[Tier]) -> Iterator[str]:
    where = "this server" if settings.is_hosted() else "this machine"
    yield from (sent := list(disclosure(tiers)))
    if not sent and not (settings.trace_collectors() and settings.is_text_recorded()):
        yield f"Your resume, facts and letters never leave {where}."


def _stored(records: Records) -> dict[str, int]:
    kept = (tables.resumes, tables.applications, tables.facts, tables.files)
    return {table.name: records.count(table) for table in kept}

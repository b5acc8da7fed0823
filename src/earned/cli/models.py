"""Commands that send something to a language model only once the user has agreed to it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from earned.cli.console import (
    console,
    is_interactive,
    paused,
    show_model_use,
    show_notices,
    working,
)
from earned.domain.errors import EarnedError

app = typer.Typer(help="Choose the language models that write for you.", no_args_is_help=True)

Agreed = Annotated[bool, Option("--yes", "-y", help="Agree to what is sent, without being asked.")]


@app.command()
def use(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[PROVIDER:MODEL]...",
            help="In the order to try them. Default: two Gemini flash-lites, then OpenRouter.",
        ),
    ] = None,
    yes: Agreed = False,
) -> None:
    """Use these models from now on. A provider is gemini, openrouter, ollama or openai."""
    from earned.llm.tiers import OFFERED, disclosure, parse_tiers
    from earned.workflow import models

    tiers = parse_tiers(",".join(names or [OFFERED]))
    if statement := list(disclosure(tiers)):
        _require_consent(statement, yes)
    models.choose(tiers)
    order = ", then ".join([*(tier.name for tier in tiers), "the built-in writer"])
    private = "" if statement else " All of them run on this machine."
    console().print(f"Earned will use {order}.{private}", soft_wrap=True)
    problems = dict.fromkeys(filter(None, (tier.key_problem for tier in tiers)))
    show_notices(f"{problem}, so the models that need it are passed over." for problem in problems)
    _warn_if_outranked()


@app.command()
def off() -> None:
    """Go back to the built-in writer alone."""
    from earned.workflow import models

    models.choose(())
    console().print("Earned will use the built-in writer.")
    _warn_if_outranked()


def transcribe(
    scan: Annotated[Path, Argument(metavar="SCAN", help="A scanned PDF or a photo.")],
    out: Annotated[Path, Option(metavar="FILE", help="The text file to write.")],
    yes: Agreed = False,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Have a vision model copy out a scan, for you to check and then use."""
    import asyncio

    from earned.llm.tiers import terms
    from earned.workflow import models, results

    if out.exists() and not force:
        raise EarnedError(f"{out} already exists; choose another name, or add --force.")
    with working() as context:
        if not context.llm.tiers:
            raise EarnedError("No language model is set up; choose one with `earned models use`.")
        if hosted := [tier for tier in context.llm.tiers if tier.is_hosted]:
            warning = (
                "A picture cannot be redacted: every page, with your name, contact details and "
                f"any photo, goes to {' or '.join(tier.name for tier in hosted)}."
            )
            with paused():
                _require_consent([warning, *terms(hosted)], yes)
        text = asyncio.run(models.transcribe(context, scan))
    results.write_files(out.parent, {out.name: text.encode()})
    console().print(
        f"Wrote {out}. A model can misread or invent, and this text will count as evidence: "
        "compare it with the scan before you use it.",
        soft_wrap=True,
    )
    show_model_use(context)


def _require_consent(statement: Iterable[str], yes: bool) -> None:
    console(stderr=True).print("\n\n".join(statement), end="\n\n", soft_wrap=True)
    if not (yes or (is_interactive() and typer.confirm("Do you agree?", err=True))):
        raise EarnedError("Nothing was sent or changed; to agree without a prompt, add --yes.")


def _warn_if_outranked() -> None:
    if "EARNED_MODELS" in os.environ:
        show_notices(["EARNED_MODELS is set, and outranks this choice until you unset it."])

"""The approval gate in a terminal."""

import re
from collections.abc import Collection, Sequence

import typer
from rich.text import Text

from earned.cli.console import console, is_interactive, paused, show_error, show_notices
from earned.cli.views import show_rows, text
from earned.domain.source import Source, SourceKind
from earned.workflow.apply import Gate

QUESTION = "Numbers to switch on or off, or none (Enter goes on):"


def choose(gate: Gate, *, yes: bool, named: Sequence[str] | None) -> set[str]:
    """With no terminal and no option, only what the user gave is approved."""
    given = {source.id for source in gate.sources if source.kind is SourceKind.GIVEN}
    recommended = {source.id for source in gate.sources if source.is_recommended}
    if yes or named or not is_interactive() or len(given) == len(gate.sources):
        ids = " ".join(named or ()).lower().replace(",", " ").split()
        return {*(recommended if yes else given), *ids}
    with paused():
        show_notices(gate.notices)
        return _ask(gate.sources, set(gate.on))


def _ask(sources: Sequence[Source], on: set[str]) -> set[str]:
    numbered = {str(number): source.id for number, source in enumerate(sources, start=1)}
    console(stderr=True).print(
        text("\nOnly what is on may be quoted or count as evidence.\n", "bold")
    )
    _show(sources, on, in_full=True)
    while typed := typer.prompt(
        QUESTION, "", show_default=False, prompt_suffix=" ", err=True
    ).strip():
        numbers = re.findall(r"[^\s,]+", typed)
        if typed.lower() == "none":
            on = set()
        elif all(number in numbered for number in numbers):
            on ^= {numbered[number] for number in numbers}
        else:
            show_error(f"Type numbers from 1 to {len(sources)}, such as 1 3.")
        _show(sources, on, in_full=False)
    return on


def _show(sources: Sequence[Source], on: Collection[str], in_full: bool) -> None:
    rows = (
        (
            text(f"{number:>2} ") + (text("● on", "green") if source.id in on else text("○ off")),
            _described(source) if in_full else text(source.title),
        )
        for number, source in enumerate(sources, start=1)
    )
    show_rows(rows, spaced=in_full, stderr=True)


def _described(source: Source) -> Text:
    lines = (
        text(source.title, "bold"),
        text(source.url, "dim"),
        text(source.standing, "cyan"),
        text(source.held_back and f"Held back: {source.held_back}", "yellow"),
        text(source.excerpt, "italic"),
    )
    return text("\n").join(line for line in lines if line)

"""Asking about each proposal."""

import asyncio
from collections.abc import Sequence

import typer

from earned.cli.change_views import described
from earned.cli.console import console, is_interactive, paused, show_error
from earned.cli.views import text
from earned.domain.edits import Change, Edit
from earned.domain.errors import EarnedError
from earned.workflow import tailor
from earned.workflow.tailor import Workspace


def choose(workspace: Workspace, *, yes: bool) -> list[Change]:
    """`--yes` takes the wording edits. Nothing else is ever applied unseen."""
    if yes or not is_interactive():
        return list(workspace.tailoring.edits) if yes else []
    offered = workspace.tailoring.changes
    accepted: list[Change] = []
    with paused():
        for number, change in enumerate(offered, start=1):
            console(stderr=True).print(
                text(f"\n{number} of {len(offered)}  ", "dim") + described(change)
            )
            choices = ["accept", "reject", *["edit"] * isinstance(change, Edit), "stop"]
            answer = _ask(choices)
            if answer == "stop":
                break
            if answer == "accept":
                accepted.append(change)
            elif answer == "edit" and isinstance(change, Edit):
                accepted += _own_wording(workspace, change)
    return accepted


def _ask(choices: Sequence[str]) -> str:
    question = ", ".join(f"[{choice[0]}]{choice[1:]}" for choice in choices) + "?"
    while True:
        typed = typer.prompt(question, prompt_suffix=" ", err=True).strip().lower()
        meant = {"y": "accept", "yes": "accept", "n": "reject", "no": "reject"}.get(typed, typed)
        if found := [choice for choice in choices if meant and choice.startswith(meant)]:
            return found[0]


def _own_wording(workspace: Workspace, edit: Edit) -> list[Edit]:
    while words := typer.prompt("Your wording (Enter skips)", "", show_default=False, err=True):
        try:
            typed, objections = asyncio.run(tailor.reword(workspace, edit, words))
        except EarnedError as error:
            show_error(str(error))
            continue
        if objections:
            show_error(f"Not supported: {' '.join(objections)}")
            typer.echo("If it is true, `earned facts add` makes it evidence.", err=True)
        if not objections or typer.confirm("Keep it anyway?", err=True):
            return [typed]
    return []

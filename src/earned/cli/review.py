"""Showing proposals, and asking about each."""

import asyncio
from collections.abc import Iterable, Sequence

import typer
from rich.text import Text

from earned.cli.console import console, is_interactive, paused, show_error
from earned.cli.views import show_rows, text
from earned.domain.edits import Change, Edit, Hide, Impact, Reorder, Tailoring
from earned.domain.errors import EarnedError
from earned.domain.history import Difference
from earned.domain.word_diff import Piece
from earned.workflow import tailor
from earned.workflow.tailor import Workspace

SIDES = (("removed", "-", "red"), ("added", "+", "green"))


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


def described(change: Change) -> Text:
    match change:
        case Edit():
            lines = [text(change.place, "bold"), *_diff_lines(change.diff)]
        case Hide():
            lines = [text(f"{change.place}: hide", "bold"), text(f"- {change.before}", "red")]
        case Reorder():
            order = ", ".join(str(change.before.index(bullet) + 1) for bullet in change.after)
            lines = [text(f"{change.place}: reorder the bullets as {order}", "bold")]
    return text("\n").join([*lines, text(change.rationale, "italic")])


def show_differences(differences: Sequence[Difference]) -> None:
    rows = (
        (
            text(each.kind, "dim"),
            text("\n").join([text(each.place, "bold"), *_diff_lines(each.diff)]),
        )
        for each in differences
    )
    show_rows(rows, spaced=True)


def show_impacts(impacts: Iterable[Impact]) -> None:
    rows, place = [], None
    for impact in impacts:
        if impact.place != place:
            rows.append((text(""), text(place := impact.place, "bold")))
        points = "  ".join(f"{part.name} {part.points}/{part.out_of}" for part in impact.parts)
        weakest = min(impact.parts, key=lambda part: part.points - part.out_of)
        advice = f"\n{weakest.reason}" if weakest.points < weakest.out_of else ""
        explained = text(impact.text) + text(f"\n{points}{advice}", "dim")
        rows.append((text(f"{impact.score:>3}", "cyan"), explained))
    show_rows(rows)


def show_rejections(tailoring: Tailoring) -> None:
    rows = (
        (text(each.guard, "red"), text(each.after) + text(f"\n{' '.join(each.reasons)}", "italic"))
        for each in tailoring.rejected
    )
    show_rows(rows, spaced=True)


def _diff_lines(pieces: Sequence[Piece]) -> list[Text]:
    lines = []
    for kind, sign, colour in SIDES:
        shown = [piece for piece in pieces if piece.kind in (kind, "kept")]
        words = (text(p.text, f"bold underline {colour}" if p.kind == kind else "") for p in shown)
        lines += [text(f"{sign} ", colour) + text("").join(words)] if shown else []
    return lines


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

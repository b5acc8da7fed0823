"""Proposals, differences and impact scores in a terminal."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from earned.cli.views import show_rows, text
from earned.domain.edits import Change, Edit, Hide, Impact, Reorder, Tailoring
from earned.domain.history import Difference
from earned.domain.word_diff import Piece

SIDES = (("removed", "-", "red"), ("added", "+", "green"))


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

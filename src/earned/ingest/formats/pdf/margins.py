"""Notes in a margin: dates, places, employers and headings, which may wrap over several rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from earned.ingest.formats.pdf.rows import Cell
from earned.ingest.vocabulary import heading_kind, is_listed, is_place
from earned.language.dates import DURATION, NAMED, NOW, TO, find_period

DATE_WORDS = re.compile(rf"(?:{NAMED}|{NOW}|to\b|[\d ./'’–—-])+", re.IGNORECASE)
LONGEST_NOTE = 45


def is_note(text: str) -> bool:
    """Whether a cell holds only a date, a part of one, a duration or a place."""
    if len(text) > LONGEST_NOTE:
        return False
    found = find_period(text)
    is_date = found and len(text) - len(found.period.text) < 8
    return bool(is_date or DATE_WORDS.fullmatch(text) or DURATION.fullmatch(text) or is_place(text))


def carries_on(notes: Sequence[Cell], cell: Cell, *, is_beside_body: bool) -> bool:
    """Whether a cell belongs with the notes above it, and not with the row that it is in."""
    if not notes:
        return False
    above, below = notes[-1].fragment, cell.fragment
    is_under = above.left < below.right and below.left < above.right
    if not is_under or below.baseline - above.baseline > 1.9 * below.size:
        return False
    if _is_wrapped(note_texts(notes)[-1], _text(cell)):
        return True
    are_two_dates = find_period(cell.text) and any(find_period(note.text) for note in notes)
    return is_beside_body and not are_two_dates and not cell.is_bullet


def note_texts(notes: Sequence[Cell]) -> list[str]:
    texts = [note.text for note in notes[:1]]
    for above, note in pairwise(notes):
        is_below = note.fragment.baseline > above.fragment.baseline + 2
        is_one_name = note.fragment.style == above.fragment.style and not (
            is_note(note.text) or is_note(above.text)
        )
        if is_below and (is_one_name or _is_wrapped(texts[-1], _text(note))):
            texts[-1] += " " + _text(note)
        else:
            texts.append(note.text)
    return texts


def _text(cell: Cell) -> str:
    """The dash of a range that wraps looks like a list marker."""
    return "– " * cell.is_bullet + cell.text


def _is_wrapped(above: str, below: str) -> bool:
    if DATE_WORDS.fullmatch(above) and DATE_WORDS.fullmatch(below):
        found = find_period(above)
        is_open = above.endswith(("-", "–", "—")) or not found or found.end < len(above)
        return is_open or bool(re.match(TO, below))
    is_half = is_listed(above, "headings", "halves") or not (
        heading_kind(above) and heading_kind(below)
    )
    is_heading = is_half and heading_kind(f"{above} {below}")
    return bool(is_heading) or above.lower().endswith((" &", " and", ","))

"""Fragments on one baseline, gathered into the cells of a row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from earned.ingest.document import BULLET_SHAPES, NUMBERING, clean, split_marker
from earned.ingest.formats.pdf.page import Fragment
from earned.ingest.formats.wrapping import SOFT_HYPHEN

LONE_MARKER = re.compile(rf"[{BULLET_SHAPES}o–—−*+>-]|{NUMBERING}")
FEWEST_AT_TAB_STOP = 3


@dataclass
class Cell:
    fragment: Fragment
    """All of its text, without the list marker."""
    is_bullet: bool
    marker_left: float

    @property
    def text(self) -> str:
        return self.fragment.text


def by_baseline(fragments: Sequence[Fragment]) -> list[list[Fragment]]:
    rows: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda one: one.baseline):
        first = rows[-1][0] if rows else None
        if first and fragment.baseline - first.baseline < 0.5 * min(fragment.size, first.size):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=lambda one: one.left) for row in rows]


def rows_of_cells(fragments: Sequence[Fragment]) -> list[list[Cell]]:
    cleaned = (replace(one, text=_cleaned(one.text)) for one in fragments)
    rows = by_baseline([one for one in cleaned if one.text.strip(SOFT_HYPHEN)])
    stops = Counter(round(one.left * 2) for row in rows for one in row)
    return [cells for row in rows if (cells := _cells(row, stops))]


def _cleaned(text: str) -> str:
    """A soft hyphen at the end stays, to say that the word goes on."""
    return clean(text).strip() + SOFT_HYPHEN * text.endswith(SOFT_HYPHEN)


def _cells(row: list[Fragment], stops: Counter[int]) -> list[Cell]:
    cells: list[Cell] = []
    marker: Fragment | None = None
    for fragment in row:
        is_near = bool(cells) and _is_same_cell(cells[-1].fragment, fragment, stops)
        if marker:
            cells.append(Cell(fragment, True, marker.left))
            marker = None
        elif LONE_MARKER.fullmatch(fragment.text) and not is_near and fragment is not row[-1]:
            marker = fragment
        elif is_near:
            text = cells[-1].text + _joint(cells[-1].fragment, fragment) + fragment.text
            cells[-1].fragment = replace(
                cells[-1].fragment, text=text, right=fragment.right, last_style=fragment.last_style
            )
        else:
            cells.append(_opening(fragment))
    return [cell for cell in cells if not LONE_MARKER.fullmatch(cell.text) or cell.text in "–—-"]


def _opening(fragment: Fragment) -> Cell:
    is_typed, text = split_marker(fragment.text)
    if not is_typed:
        return Cell(fragment, fragment.has_bullet, fragment.left - fragment.size)
    is_spaced = fragment.text[: -len(text)].endswith(" ")
    indent = fragment.first_word_width + fragment.size / 3 if is_spaced else fragment.size / 2
    return Cell(replace(fragment, text=text, left=fragment.left + indent), True, fragment.left)


def _is_same_cell(before: Fragment, fragment: Fragment, stops: Counter[int]) -> bool:
    gap = (fragment.left - before.right) / fragment.size
    if gap < 0.5 or (before.text[-1] in BULLET_SHAPES and gap < 1.5):
        return True
    is_at_stop = stops[round(fragment.left * 2)] >= FEWEST_AT_TAB_STOP
    return not is_at_stop and not fragment.has_bullet and gap < (1.9 if fragment.after_space else 1)


def _joint(before: Fragment, fragment: Fragment) -> str:
    return " " if fragment.left - before.right > 0.15 * fragment.size else ""

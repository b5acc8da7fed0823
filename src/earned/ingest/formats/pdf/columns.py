"""Finding true columns, each with sections of its own, as against a margin of dates."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from earned.ingest.formats.pdf.margins import is_note
from earned.ingest.formats.pdf.page import Fragment
from earned.ingest.formats.pdf.rows import LONE_MARKER, by_baseline
from earned.ingest.vocabulary import heading_kind
from earned.language.dates import find_period

Rows = list[list[Fragment]]
NARROWEST_GUTTER = 5
NARROWEST_COLUMN = 60
FEWEST_ROWS = 2
MOST_GUTTERS_TRIED = 12
DEEPEST_NESTING = 4


class _Band(NamedTuple):
    """Rows that a gutter runs through. The best band is the greatest."""

    has_heading_at_gutter: bool
    height: int
    start: int
    gutter: float


def columns(fragments: Sequence[Fragment], depth: int = 0) -> Iterator[tuple[list[Fragment], bool]]:
    """Each stretch of text in reading order, and whether it begins a column of its own."""
    rows = by_baseline(fragments)
    bands = [band for gutter in _gutters(rows) for band in _bands(rows, gutter)]
    if not bands or depth == DEEPEST_NESTING:
        yield list(fragments), False
        return
    _, height, start, gutter = max(bands)
    stop = start + height
    left, right = map(_flat, _sides(rows[start:stop], gutter))
    parts = [left, right]
    if _flows_across(left, right):
        start = next((n for n in range(start, stop) if _is_heading(rows[n][0])), start)
        inside = sorted(_flat(rows[start:stop]), key=lambda one: (one.page, one.left >= gutter))
        parts = [
            list(run) for _, run in groupby(inside, lambda one: (one.page, one.left >= gutter))
        ]
    for part in filter(None, (_flat(rows[:start]), *parts, _flat(rows[stop:]))):
        for index, (column, is_beside) in enumerate(columns(part, depth + 1)):
            yield column, is_beside or (part is right and index == 0)


def _flat(rows: Rows) -> list[Fragment]:
    return [fragment for row in rows for fragment in row]


def _sides(rows: Rows, gutter: float) -> tuple[Rows, Rows]:
    left = [[one for one in row if one.left < gutter] for row in rows]
    return left, [row[len(part) :] for row, part in zip(rows, left, strict=True)]


def _is_heading(fragment: Fragment) -> bool:
    return fragment.text[:1].isalpha() and heading_kind(fragment.text) is not None


def _flows_across(left: list[Fragment], right: list[Fragment]) -> bool:
    """As in a newspaper: columns of one width, the second taking up where the first left off."""
    widths = [
        max(one.right for one in side) - min(one.left for one in side) for side in (left, right)
    ]
    first = next((index for index, one in enumerate(right) if _is_heading(one)), len(right))
    has_entries = any(
        find_period(one.text) or one.has_bullet or one.text[0] in "•–-" for one in right[:first]
    )
    return min(widths) > 0.85 * max(widths) and has_entries


def _gutters(rows: Rows) -> list[float]:
    """Where a right-hand column could begin: just before a heading, or much other text."""
    fragments, weights = _flat(rows), Counter[int]()
    margin = min((fragment.left for fragment in fragments), default=0)
    for fragment in fragments:
        if fragment.left > margin + NARROWEST_COLUMN:
            weights[int(fragment.left)] += 50 if _is_heading(fragment) else 1
    return [left - 1.0 for left, weight in weights.most_common(MOST_GUTTERS_TRIED) if weight > 2]


def _bands(rows: Rows, gutter: float) -> Iterator[_Band]:
    def is_clear(index: int) -> bool:
        # A list marker holds on to the text after it.
        return not any(
            one.right + (2 * one.size if LONE_MARKER.fullmatch(one.text) else NARROWEST_GUTTER)
            > gutter
            for one in rows[index]
            if one.left < gutter
        )

    for is_band, run in groupby(range(len(rows)), is_clear):
        indexes = list(run)
        if is_band and len(indexes) >= FEWEST_ROWS:
            start, stop = _trimmed(rows, indexes, gutter)
            if _are_columns(rows[start:stop], gutter):
                near = (one for one in _flat(rows[start:stop]) if 0 < one.left - gutter < 25)
                yield _Band(any(map(_is_heading, near)), stop - start, start, gutter)


def _trimmed(rows: Rows, indexes: list[int], gutter: float) -> tuple[int, int]:
    """Short lines of full-width sections above and below also leave the gutter clear."""
    start, stop = indexes[0], indexes[-1] + 1
    left_headings, right_headings = (
        [index for index, row in enumerate(side, start) if row and _is_heading(row[0])]
        for side in _sides(rows[start:stop], gutter)
    )
    if right_headings and any(_is_heading(row[0]) for row in rows[:start]):
        start = right_headings[0] - (right_headings[0] - 1 in left_headings)
    if stop < len(rows) and left_headings and right_headings:
        last = left_headings[-1]
        beside = _flat(_sides(rows[last:stop], gutter)[1])
        if last > max(start, right_headings[-1]) and len(beside) <= 2:
            stop = last
    return start, stop


def _are_columns(rows: Rows, gutter: float) -> bool:
    lefts, rights = _sides(rows, gutter)
    left, right = [row for row in lefts if row], [row for row in rights if row]
    if min(len(left), len(right)) < FEWEST_ROWS:
        return False
    left_looks, right_looks = (
        {row[0].style for row in side if _is_heading(row[0])} for side in (left, right)
    )
    if left_looks and right_looks:
        # Beside headings in a margin, the text may have labels such as "Languages".
        return bool(left_looks & right_looks) or not _is_margin(left)
    if not left_looks and not right_looks:
        return False
    # A side with no heading that we know is a column if its lines do not keep level.
    bare = right if left_looks else left
    level = sum(
        abs(one[0].baseline - other[0].baseline) < 1
        for one, other in zip(lefts, rights, strict=True)
        if one and other
    )
    has_email = any("@" in row[0].text for row in bare)
    is_apart = level < 0.5 * len(bare) or (has_email and len(rows) > 12)
    is_shared = sum(bool(one and other) for one, other in zip(lefts, rights, strict=True)) > 1
    return is_apart and is_shared and len(bare) > 3 and not (_is_margin(left) or _is_margin(right))


def _is_margin(side: Rows) -> bool:
    """Whether a side holds little but headings, dates and places."""
    texts = [" ".join(one.text for one in row) for row in side]
    return sum(bool(heading_kind(text)) or is_note(text) for text in texts) > 0.6 * len(side)

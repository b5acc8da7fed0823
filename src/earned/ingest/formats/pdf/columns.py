"""Finding true columns, each with sections of its own, as against a margin of dates."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from earned.ingest.formats.pdf.page import Fragment
from earned.ingest.formats.pdf.rows import by_baseline
from earned.ingest.vocabulary import heading_kind, is_place
from earned.language.dates import find_period

Rows = list[list[Fragment]]
NARROWEST_GUTTER = 5
FEWEST_ROWS = 2
MOST_GUTTERS_TRIED = 12
DEEPEST_NESTING = 4


def columns(fragments: Sequence[Fragment], depth: int = 0) -> Iterator[tuple[list[Fragment], bool]]:
    """Each stretch of text in reading order, and whether it stands beside the one before."""
    rows = by_baseline(fragments)
    bands = [band for gutter in _gutters(rows) for band in _bands(rows, gutter)]
    if not bands or depth == DEEPEST_NESTING:
        yield list(fragments), False
        return
    start, stop, gutter = max(bands, key=lambda band: (band[1] - band[0], -band[2]))
    inside = _flat(rows[start:stop])
    left = [fragment for fragment in inside if fragment.left < gutter]
    right = [fragment for fragment in inside if fragment.left >= gutter]
    for part in (_flat(rows[:start]), left, right, _flat(rows[stop:])):
        for index, (column, is_beside) in enumerate(columns(part, depth + 1) if part else ()):
            yield column, is_beside or (part is right and index == 0)


def _flat(rows: Rows) -> list[Fragment]:
    return [fragment for row in rows for fragment in row]


def _is_heading(fragment: Fragment) -> bool:
    return fragment.text[:1].isalpha() and heading_kind(fragment.text) is not None


def _gutters(rows: Rows) -> list[float]:
    """Where a right-hand column could begin: just before text that has text to its left."""
    fragments = _flat(rows)
    margin = min((fragment.left for fragment in fragments), default=0)
    weights: dict[int, int] = {}
    for fragment in fragments:
        if fragment.left > margin + 60:
            weight = 50 if _is_heading(fragment) else 1
            weights[int(fragment.left)] = weights.get(int(fragment.left), 0) + weight
    common = sorted(weights, key=lambda left: -weights[left])[:MOST_GUTTERS_TRIED]
    return [left - 1.0 for left in common if weights[left] > 2]


def _bands(rows: Rows, gutter: float) -> Iterator[tuple[int, int, float]]:
    def is_clear(index: int) -> bool:
        return not any(
            one.left < gutter and one.right > gutter - NARROWEST_GUTTER for one in rows[index]
        )

    for is_band, run in groupby(range(len(rows)), is_clear):
        indexes = list(run)
        if is_band and len(indexes) >= FEWEST_ROWS:
            start, stop = _trimmed(rows, indexes, gutter)
            if _are_columns(rows[start:stop], gutter):
                yield start, stop, gutter


def _trimmed(rows: Rows, indexes: list[int], gutter: float) -> tuple[int, int]:
    """Short lines of full-width sections above and below also leave the gutter clear."""
    start, stop = indexes[0], indexes[-1] + 1
    on_right = [index for index in indexes if rows[index][-1].left >= gutter]
    right_headings = [
        index for index in on_right if any(_is_heading(one) for one in rows[index] if one.left >= gutter)
    ]  # fmt: skip
    if right_headings and any(_is_heading(row[0]) for row in rows[:start]):
        start = right_headings[0]
        start -= start > indexes[0] and _is_heading(rows[start - 1][0])
    left_headings = [index for index in indexes if _is_heading(rows[index][0])]
    if stop < len(rows) and left_headings and right_headings:
        last = left_headings[-1]
        below = [one for one in _flat(rows[last:stop]) if one.left >= gutter]
        if last > start and len(below) <= 2 and not any(map(_is_heading, below)):
            stop = last
    return start, stop


def _are_columns(rows: Rows, gutter: float) -> bool:
    lefts = [[one for one in row if one.left < gutter] for row in rows]
    rights = [[one for one in row if one.left >= gutter] for row in rows]
    left, right = [row for row in lefts if row], [row for row in rights if row]
    if min(len(left), len(right)) < FEWEST_ROWS:
        return False
    left_headed, right_headed = (any(_is_heading(row[0]) for row in side) for side in (left, right))
    if left_headed and right_headed:
        # Headings in the left margin may have labels, such as "Languages", in the text beside.
        return not _is_margin(left)
    if not left_headed and not right_headed:
        return False
    # A sidebar with no heading that we know: its lines do not keep level with the other side's.
    bare = right if left_headed else left
    level = sum(
        abs(one[0].baseline - other[0].baseline) < 1
        for one, other in zip(lefts, rights, strict=True)
        if one and other
    )
    has_email = any("@" in row[0].text for row in bare)
    is_apart = level < 0.5 * len(bare) or (has_email and len(rows) > 12)
    return is_apart and len(bare) > 3 and not _is_margin(left) and not _is_margin(right)


def _is_margin(side: Rows) -> bool:
    """Whether a side holds little but headings, dates and places."""
    notes = sum(
        len(text := " ".join(one.text for one in row)) < 32
        and bool(heading_kind(text) or find_period(text) or is_place(text))
        for row in side
    )
    return notes > 0.6 * len(side)

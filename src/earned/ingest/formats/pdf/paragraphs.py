"""A column's rows as paragraphs: wrapped lines rejoined, margin notes back with their entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from earned.ingest.document import Block, tidy
from earned.ingest.formats.pdf.page import Fragment
from earned.ingest.formats.pdf.rows import Cell, rows_of_cells
from earned.ingest.formats.wrapping import LABEL, SOFT_HYPHEN, join_wrapped, runs_on
from earned.ingest.vocabulary import heading_kind, is_capitalised, is_place
from earned.language.dates import DURATION, NOW, find_period

DATE_END = re.compile(rf"(?:[-–—]|to)? ?{NOW}", re.IGNORECASE)
OPEN_END = re.compile(r"(?:[-–—&,]|\b(?:to|and))$", re.IGNORECASE)
WIDE_SPACING = 1.22
"""Times the usual distance between lines."""


@dataclass
class _Paragraph:
    """Its lines, and the cells that stand in the margins beside the first."""

    lines: list[Cell]
    before: list[Cell] = field(default_factory=list)
    after: list[Cell] = field(default_factory=list)
    spaced: bool = False

    def block(self) -> Block:
        main = join_wrapped([line.text for line in self.lines])
        cells = [*self.before, self.lines[0], *self.after]
        # A date in the margin does not say how the entry itself looks.
        lead = self.lines[0] if self.before and _is_note(self.before[0].text) else cells[0]
        return Block(
            text=tidy("\t".join([*_note_texts(self.before), main, *_note_texts(self.after)])),
            style=lead.fragment.style,
            is_bullet=cells[0].is_bullet,
            spaced=self.spaced,
            second_style=self.lines[0].fragment.style,
        )


def paragraphs(fragments: Sequence[Fragment]) -> list[Block]:
    rows = rows_of_cells(fragments)
    if not rows:
        return []
    column, found = _Column(rows), list[_Paragraph]()
    noted: _Paragraph | None = None
    for above, row in pairwise([rows[0], *rows]):
        before, main, after = column.parts(row)
        last = found[-1] if found else None
        goes_on = bool(last and main and column.continues(last, main))
        is_body = goes_on or main is None or main.is_bullet
        # A note that wraps, or runs down beside the bullets, belongs to the entry where it began.
        if noted and before and _carries_on(noted.before, before[0], is_body):
            noted.before, before = noted.before + before, []
        if noted and after and _carries_on(noted.after, after[0], is_body):
            noted.after, after = noted.after + after, []
        if last and main and goes_on and not before and not after:
            last.lines.append(main)
        elif cells := [*before, *filter(None, [main]), *after]:
            found += _opened(cells, len(before) if main else 0, column.is_spaced(above, row))
            if found[-1].before or found[-1].after:
                noted = found[-1]
    return [block for paragraph in found if (block := paragraph.block()).text]


def _opened(cells: list[Cell], main: int, spaced: bool) -> list[_Paragraph]:
    """Bullets side by side are separate items."""
    if len(cells) > 1 and all(cell.is_bullet for cell in cells):
        return [_Paragraph([cell]) for cell in cells]
    if main and cells[main].is_bullet:
        label = _Paragraph([cells[0]], after=cells[1:main], spaced=spaced)
        return [label, _Paragraph([cells[main]], after=cells[main + 1 :])]
    return [_Paragraph([cells[main]], cells[:main], cells[main + 1 :], spaced)]


def _is_note(text: str) -> bool:
    found = find_period(text) if len(text) < 45 else None
    is_date = found and len(text) - len(found.period.text) < 8
    return bool(is_date or DATE_END.fullmatch(text) or DURATION.fullmatch(text) or is_place(text))


def _carries_on(notes: list[Cell], cell: Cell, is_beside_body: bool) -> bool:
    if not notes:
        return False
    above, below = notes[-1].fragment, cell.fragment
    is_under = above.left < below.right and below.left < above.right
    if not is_under or below.baseline - above.baseline > 1.9 * below.size or cell.is_bullet:
        return False
    if _is_one_note(above.text, below.text):
        return True
    are_two_dates = find_period(below.text) and any(find_period(note.text) for note in notes)
    return (
        is_beside_body and not are_two_dates and any(_is_note(one.text) for one in (*notes, cell))
    )


def _is_one_note(above: str, below: str) -> bool:
    is_heading = heading_kind(f"{above} {below}") and not (
        heading_kind(above) and heading_kind(below)
    )
    is_half_a_date = re.fullmatch(r"\d{4}", below) and re.search(r"[-–—] ?[A-Za-z.]{3,9}$", above)
    return bool(OPEN_END.search(above) or DATE_END.fullmatch(below) or is_heading or is_half_a_date)


def _note_texts(notes: list[Cell]) -> list[str]:
    texts: list[str] = []
    for above, note in zip([None, *notes], notes, strict=False):
        text = "– " * (note.is_bullet and bool(texts)) + note.text
        is_below = above and note.fragment.baseline > above.fragment.baseline + 2
        if is_below and _is_one_note(texts[-1], text):
            texts[-1] += " " + text
        else:
            texts.append(text)
    return texts


class _Column:
    """The measures that a column's rows share."""

    def __init__(self, rows: list[list[Cell]]) -> None:
        widest = [max(row, key=lambda cell: len(cell.text)).fragment for row in rows]
        self._right = max(cell.fragment.right for row in rows for cell in row)
        steps = sorted(
            (below.baseline - above.baseline) / below.size
            for above, below in pairwise(widest)
            if abs(above.size - below.size) < 1
            and below.baseline - above.baseline > 0.9 * below.size
        )
        self._leading = min(steps[len(steps) // 5], 2.0) if steps else 1.2
        self._edges: dict[int, float] = {}
        for fragment in widest:
            key = round(fragment.left)
            self._edges[key] = max(self._edges.get(key, 0), fragment.right)
        long = sorted(one.left for one in widest if len(one.text) > 45)
        self._text_left = long[len(long) // 4] if long else 0
        self._text_right = max(
            (one.right for one in widest if len(one.text) > 45), default=self._right
        )

    def parts(self, row: list[Cell]) -> tuple[list[Cell], Cell | None, list[Cell]]:
        """A row's cells in the left margin, its main cell, and those to the right."""
        first = row[0].fragment
        if len(row) == 1:
            if first.right < self._text_left and not heading_kind(first.text):
                return row, None, []
            is_aside = first.left > self._text_right or (
                first.right > self._right - 5 and _is_note(first.text)
            )
            return ([], None, row) if is_aside else ([], row[0], [])
        second = row[1].fragment
        is_label = (
            first.right < self._text_left + 1 or _is_note(first.text) or first.text.endswith(":")
        )
        is_label |= len(second.text) > max(30, 2 * len(first.text)) and not _is_note(second.text)
        return (
            (row[:1], row[1], row[2:])
            if is_label and not _is_note(second.text)
            else ([], row[0], row[1:])
        )

    def is_spaced(self, above: list[Cell], row: list[Cell]) -> bool:
        upper, lower = above[-1].fragment, row[-1].fragment
        return lower.baseline - upper.baseline > WIDE_SPACING * self._leading * min(
            lower.size, upper.size
        )

    def continues(self, paragraph: _Paragraph, cell: Cell) -> bool:
        first, above, line = paragraph.lines[0], paragraph.lines[-1].fragment, cell.fragment
        is_overleaf = line.page != above.page
        is_close = line.baseline - above.baseline < 1.15 * max(self._leading, 1.25) * line.size
        if cell.is_bullet or abs(line.size - above.size) > 0.6 or not (is_close or is_overleaf):
            return False
        is_aligned = abs(line.left - first.fragment.left) < 0.7 * line.size
        is_mid_sentence = (
            line.text[0].islower() or runs_on(above.text) or above.text.endswith(SOFT_HYPHEN)
        )
        is_alike = line.style[1:3] == above.last_style[1:3]
        if first.is_bullet and is_aligned and line.left > first.marker_left + 0.4 * line.size:
            return (
                is_mid_sentence
                or (is_alike and not is_overleaf)
                or (is_alike and self._is_full(above, line))
            )
        is_centred = (
            abs(line.left + line.right - above.left - above.right) < 4 and len(above.text) > 50
        )
        is_flush = first.is_bullet and abs(line.left - first.marker_left) < 2
        is_hanging = (
            bool(LABEL.match(first.text)) and 0 < line.left - first.fragment.left < 12 * line.size
        )
        if (
            not (is_aligned or is_centred or is_flush or is_hanging)
            or "@" in above.text + line.text
        ):
            return False
        if is_mid_sentence and (
            runs_on(above.text) or is_centred or self._is_full(above, line, slack=4)
        ):
            return True
        return is_alike and self._is_full(above, line) and not _starts_anew(paragraph, line)

    def _is_full(self, above: Fragment, line: Fragment, slack: float = 0.6) -> bool:
        """Whether the next line's first word would not have fitted."""
        nearby = range(round(above.left) - 1, round(above.left) + 2)
        edge = max(above.right, *(self._edges.get(left, 0) for left in nearby))
        if edge - above.left < 0.72 * (self._right - above.left):
            edge = self._right
        return above.right + line.first_word_width + slack * line.size > edge


def _starts_anew(paragraph: _Paragraph, line: Fragment) -> bool:
    """Whether a line under a full one is a paragraph of its own all the same."""
    above, found = paragraph.lines[-1].text, find_period(line.text)
    if paragraph.after or LABEL.match(line.text) or heading_kind(line.text):
        return True
    dated = find_period(above)
    ends_in_date = dated and dated.end >= len(above) - 1 and is_capitalised(above)
    return bool(ends_in_date or (found and found.is_range and is_capitalised(line.text)))

"""A column's rows as paragraphs: wrapped lines rejoined, margin notes back with their entry."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from earned.ingest.document import Block, tidy
from earned.ingest.formats.pdf.margins import carries_on, is_note, note_texts
from earned.ingest.formats.pdf.page import Fragment
from earned.ingest.formats.pdf.rows import Cell, rows_of_cells
from earned.ingest.formats.wrapping import LABEL, join_wrapped, runs_on
from earned.ingest.vocabulary import heading_kind, is_capitalised, is_degree
from earned.language.dates import find_period

WIDE_SPACING = 1.22
"""Times the usual distance between lines."""
LONG_LINE, SHORT_LINE = 45, 35
"""In characters."""
NARROWEST_MARGIN = 45


@dataclass
class _Paragraph:
    """Its lines, and the cells that stand in the margins beside the first."""

    lines: list[Cell]
    before: list[Cell] = field(default_factory=list)
    after: list[Cell] = field(default_factory=list)
    spaced: bool = False

    def block(self) -> Block:
        main, first = join_wrapped([line.text for line in self.lines]), self.lines[0]
        # A date in the margin does not say how the entry itself looks.
        lead = self.before[0] if self.before and not is_note(self.before[0].text) else first
        return Block(
            text=tidy("\t".join([*note_texts(self.before), main, *note_texts(self.after)])),
            style=lead.fragment.style,
            is_bullet=(self.before or self.lines)[0].is_bullet,
            spaced=self.spaced,
            second_style=first.fragment.style,
        )


def paragraphs(fragments: Sequence[Fragment]) -> list[Block]:
    rows = rows_of_cells(fragments)
    if not rows:
        return []
    column, found = _Column(rows), list[_Paragraph]()
    notes_before, notes_after = list[Cell](), list[Cell]()
    for above, row in pairwise([rows[0], *rows]):
        if found and len(row) == 1 and _joins_table_cell(found[-1], row[0].fragment):
            continue
        before, main, after = column.parts(row)
        goes_on = bool(found and main and column.continues(found[-1], main))
        is_body = goes_on or main is None or main.is_bullet
        for notes, cells in ((notes_before, before), (notes_after, after)):
            is_margin = cells is before or any(is_note(cell.text) for cell in notes + cells)
            is_beside_body = is_body and is_margin
            if cells and carries_on(notes, cells[0], is_beside_body=is_beside_body):
                notes += cells
                cells.clear()
        if main and goes_on and not before and not after:
            found[-1].lines.append(main)
        elif cells := [*before, *filter(None, [main]), *after]:
            found += _opened(cells, len(before) if main else 0, column.is_spaced(above, row))
            notes_before = found[-1].before or notes_before
            notes_after = found[-1].after or notes_after
    return [block for paragraph in found if (block := paragraph.block()).text]


def _joins_table_cell(paragraph: _Paragraph, line: Fragment) -> bool:
    """Add a line to the inner cell of the row above, if that is where it wrapped from."""
    for cell in paragraph.after[:-1]:
        above = cell.fragment
        if abs(above.left - line.left) < 1 and line.baseline - above.baseline < 1.6 * line.size:
            above.text, above.baseline = join_wrapped([above.text, line.text]), line.baseline
            return True
    return False


def _opened(cells: list[Cell], main: int, spaced: bool) -> list[_Paragraph]:
    """Bullets side by side are separate items, and a label beside a bullet is no part of it."""
    if len(cells) > 1 and all(cell.is_bullet for cell in cells):
        return [_Paragraph([cell]) for cell in cells]
    if main and cells[main].is_bullet:
        label = _Paragraph([cells[0]], after=cells[1:main], spaced=spaced)
        return [label, _Paragraph([cells[main]], after=cells[main + 1 :])]
    return [_Paragraph([cells[main]], cells[:main], cells[main + 1 :], spaced)]


class _Column:
    """The measures that a column's rows share."""

    def __init__(self, rows: list[list[Cell]]) -> None:
        widest = [max(row, key=lambda cell: len(cell.text)).fragment for row in rows]
        steps = sorted(
            step
            for above, below in pairwise(widest)
            if (step := (below.baseline - above.baseline) / below.size) > 0.9
            and abs(above.size - below.size) < 1
        )
        self._leading = min(steps[len(steps) // 5], 2.0) if steps else 1.2
        self._right = max(row[-1].fragment.right for row in rows)
        self._edges: dict[int, float] = {}
        """How far the text that starts at each indent reaches."""
        for fragment in widest:
            indent = round(fragment.left)
            self._edges[indent] = max(self._edges.get(indent, 0), fragment.right)
        long = [fragment for fragment in widest if len(fragment.text) > LONG_LINE]
        text_left = sorted(one.left for one in long)[len(long) // 2] if long else 0
        has_margin = text_left - min(row[0].fragment.left for row in rows) > NARROWEST_MARGIN
        self._margin_end = text_left if has_margin else 0
        self._text_right = max((one.right for one in long), default=self._right)

    def parts(self, row: list[Cell]) -> tuple[list[Cell], Cell | None, list[Cell]]:
        """A row's cells in the left margin, its main cell, and those to the right."""
        first = row[0].fragment
        is_in_margin = first.right < self._margin_end + 1
        if len(row) == 1:
            is_far_right = first.right > self._right - 5 and is_note(first.text)
            if is_in_margin and not heading_kind(first.text):
                return [row[0]], None, []
            if is_far_right or first.left > self._text_right:
                return [], None, [row[0]]
            return [], row[0], []
        second = row[1].text
        is_label = is_note(first.text) or len(second) > max(30, 2 * len(first.text))
        if (is_in_margin or is_label or first.text.endswith(":")) and not is_note(second):
            return row[:1], row[1], row[2:]
        return [], row[0], row[1:]

    def is_spaced(self, above: list[Cell], row: list[Cell]) -> bool:
        upper, lower = above[-1].fragment, row[-1].fragment
        usual = self._leading * min(lower.size, upper.size)
        return lower.baseline - upper.baseline > WIDE_SPACING * usual

    def continues(self, paragraph: _Paragraph, cell: Cell) -> bool:
        first, above, line = paragraph.lines[0], paragraph.lines[-1].fragment, cell.fragment
        is_overleaf = line.page != above.page
        is_close = line.baseline - above.baseline < 1.15 * max(self._leading, 1.25) * line.size
        if cell.is_bullet or abs(line.size - above.size) > 0.6 or not (is_close or is_overleaf):
            return False
        indent = line.left - first.fragment.left
        is_aligned = abs(indent) < 0.7 * line.size
        is_mid_sentence = line.text[0].islower() or runs_on(above.text)
        is_alike = line.style[1:3] == above.last_style[1:3]  # Bold and italic.
        if first.is_bullet and is_aligned and line.left > first.marker_left + 0.4 * line.size:
            return is_mid_sentence or is_alike or (self._is_full(above, line) and not is_overleaf)
        is_centred = abs(line.left + line.right - above.left - above.right) < 4
        is_centred = is_centred and len(above.text) > LONG_LINE
        is_flush = first.is_bullet and abs(line.left - first.marker_left) < 2
        is_hanging = LABEL.match(first.text) and 0 < indent < 12 * line.size
        if not (is_aligned or is_centred or is_flush or is_hanging):
            return False
        if "@" in above.text + line.text:
            return False
        if is_mid_sentence and (runs_on(above.text) or is_centred or self._is_full(above, line, 4)):
            return True
        return is_alike and self._is_full(above, line) and not _starts_anew(paragraph, line)

    def _is_full(self, above: Fragment, line: Fragment, slack: float = 0.6) -> bool:
        """Whether the next line's first word would not have fitted, give or take `slack` ems."""
        nearby = range(round(above.left) - 1, round(above.left) + 2)
        edge = max(above.right, *(self._edges.get(left, 0) for left in nearby))
        if edge - above.left < 0.72 * (self._right - above.left):
            edge = self._right
        return above.right + line.first_word_width + slack * line.size > edge


def _starts_anew(paragraph: _Paragraph, line: Fragment) -> bool:
    """Whether a line under a full one is a paragraph of its own all the same."""
    above = paragraph.lines[-1].text
    if paragraph.after or LABEL.match(line.text) or heading_kind(line.text) or is_degree(line.text):
        return True
    if len(above) < SHORT_LINE:  # In a sidebar every line looks full.
        return len(above) < SHORT_LINE / 2 or " " in line.text or is_note(line.text)
    dated, found = find_period(above), find_period(line.text)
    ends_in_date = dated and dated.end >= len(above) - 1 and is_capitalised(above)
    return bool(ends_in_date or (found and found.is_range and is_capitalised(line.text)))

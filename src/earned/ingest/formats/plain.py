"""Plain text and Markdown, with hard-wrapped lines joined again."""

import re
from dataclasses import dataclass
from itertools import pairwise

from earned.ingest.document import Block, Document, clean, tidy
from earned.ingest.formats.markdown import read_line, without_comments
from earned.ingest.formats.wrapping import LABEL, PAGE_NUMBER, join_wrapped, runs_on
from earned.ingest.vocabulary import heading_kind, opens_with_verb
from earned.language.dates import TO, find_period

RULE = re.compile(r"[-=_*~#─━═+|:\s]{3,}")
NARROWEST_WRAP, WIDEST_WRAP = 50, 125
LONGEST_DATES = 40


@dataclass
class _Line:
    block: Block
    indent: int
    width: int


def read_plain(text: str) -> Document:
    document, lines, spaced = Document([]), list[_Line](), False
    for raw in _with_whole_dates(without_comments(clean(text)).splitlines()):
        if lines and not spaced and raw.strip().startswith(("===", "---")):
            above = lines[-1].block
            above.level = above.level or 2 * (heading_kind(above.text) is not None)
        is_page_number = PAGE_NUMBER.fullmatch(raw.strip()) and (spaced or len(raw.strip()) > 2)
        block = None if RULE.fullmatch(raw) or is_page_number else read_line(raw, document.links)
        if block:
            block.spaced = spaced
            lines.append(_Line(block, len(raw) - len(raw.lstrip()), len(tidy(raw))))
        spaced = block is None
    if len(lines) > 5 and all(line.block.spaced for line in lines[1:]):  # Double spacing.
        for line in lines:
            line.block.spaced = False
    document.blocks = _unwrapped(lines)
    return document


def _with_whole_dates(lines: list[str]) -> list[str]:
    """Wrapped after its dash, a range would seem to be still open, and its end a new entry."""
    whole: list[str] = []
    for line in lines:
        tail, rest = whole[-1].rstrip()[-LONGEST_DATES:] if whole else "", line.strip()
        found = find_period(f"{tail} {rest}") if tail and 0 < len(rest) <= LONGEST_DATES else None
        is_across = found and found.is_range and found.start < len(tail) < found.end - len(rest)
        # Two dates with no dash between their lines may each be an entry's own.
        if found and is_across and re.search(TO, found.period.text):
            whole[-1] = f"{whole[-1].rstrip()} {rest}"
        else:
            whole.append(line)
    return whole


def _unwrapped(lines: list[_Line]) -> list[Block]:
    margin = _wrap_margin(lines)
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if paragraphs and _continues(paragraphs[-1], line, margin):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        paragraph[0].block.text = join_wrapped([line.block.text for line in paragraph])
    return [paragraph[0].block for paragraph in paragraphs]


def _wrap_margin(lines: list[_Line]) -> int | None:
    """The width of the longest line that plainly stops mid-sentence, if the file is wrapped."""
    broken = [above.width for above, line in pairwise(lines) if _stops_mid_sentence(above, line)]
    margin = max(broken, default=0)
    overlong = sum(line.width > margin + 25 for line in lines)
    return margin if broken and margin <= WIDEST_WRAP and overlong <= len(broken) else None


def _stops_mid_sentence(above: _Line, line: _Line) -> bool:
    before, word = above.block.text, line.block.text.split()[0]
    goes_on = word.islower() and not before.islower() and not before.endswith(".")
    is_apart = line.block.is_bullet or line.block.spaced or "@" in word
    return above.width >= NARROWEST_WRAP and not is_apart and (goes_on or runs_on(before))


def _continues(paragraph: list[_Line], line: _Line, margin: int | None) -> bool:
    first, above, block = paragraph[0], paragraph[-1], line.block
    if block.is_bullet or block.spaced or block.level or above.block.level or block.style.bold:
        return False
    text, before = block.text, above.block.text
    if first.block.is_bullet and line.indent > first.indent:
        return True
    if above.width >= 0.7 * NARROWEST_WRAP and runs_on(before) and "@" not in text + before:
        return True
    is_apart = heading_kind(text.partition("\t")[0]) and not text.islower()
    if is_apart or LABEL.match(text) or _has_range(text) or re.search("[@\t]", text + before):
        return False
    if _stops_mid_sentence(above, line):
        return first.block.is_bullet or not find_period(before[-20:])
    if margin is None or above.width + 1 + len(text.split()[0]) < margin:
        return False
    if first.block.is_bullet:
        return not before.endswith(".") or text.endswith(".")
    is_next_item = opens_with_verb(text) and not before.endswith(".")
    return not is_next_item and not _has_range(before) and not find_period(before[-12:])


def _has_range(text: str) -> bool:
    found = find_period(text)
    return bool(found and found.is_range)

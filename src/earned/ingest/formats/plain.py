"""Plain text and Markdown, with hard-wrapped lines joined again."""

import html
import re
from dataclasses import dataclass

from earned.domain.resume import Link
from earned.ingest.document import Block, Document, Style, clean, split_marker, tidy
from earned.ingest.formats.wrapping import LABEL, PAGE_NUMBER, join_wrapped, runs_on
from earned.ingest.vocabulary import heading_kind, opens_with_verb
from earned.language.dates import find_period

RULE = re.compile(r"[-=_*~#─━═+|:\s]{3,}")
HASHES = re.compile(r"(#{1,6})\s+")
LINK = re.compile(r"(!?)\[([^\[\]\n]{0,200})\]\(([^()\s]{1,500})(?: \"[^\"\n]{0,200}\")?\)")
AUTOLINK = re.compile(r"<((?:https?://|[\w.+-]{1,64}@)[^<>\s]{1,500})>")
TAG = re.compile(r"</?(?:span|div|br|p|b|i|u|a|em|strong|small|center|img|su[bp])\b[^<>]{0,500}>")
EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\w*])"
)
NARROWEST_WRAP, WIDEST_WRAP = 50, 125


@dataclass
class _Line:
    block: Block
    indent: int
    width: int


def read_plain(text: str) -> Document:
    document, lines, spaced = Document([]), list[_Line](), False
    for raw in _without_comments(clean(text)).splitlines():
        if RULE.fullmatch(raw) and lines and not spaced and raw.strip()[:3] in ("===", "---"):
            above = lines[-1].block
            above.level = above.level or 2 * (heading_kind(above.text) is not None)
        block = None if RULE.fullmatch(raw) else _block(raw, document.links)
        if block:
            block.spaced = spaced
            lines.append(_Line(block, len(raw) - len(raw.lstrip()), len(tidy(raw))))
        spaced = block is None
    _ignore_double_spacing(lines)
    document.blocks = _unwrapped(lines)
    return document


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(piece.split("-->", 1)[-1] for piece in rest)


def _block(raw: str, links: list[Link]) -> Block | None:
    text, level = tidy(raw), 0
    if hashes := HASHES.match(text):
        text, level = (
            text[hashes.end() :].rstrip("# ") if text.endswith(" #") else text[hashes.end() :],
            len(hashes[1]),
        )
    if framed := re.fullmatch(r"[-=~]{2,9} ?(\w[^=~]{1,40}?) ?[-=~]{2,9}", text):
        text = framed[1]
    if text.startswith("|") and text.endswith("|"):
        text = text.replace("|", "\t").strip()
    is_bullet, text = split_marker(text)
    style = Style(bold=text.startswith(("**", "__")))
    links += [Link(url=url, label=label) for image, label, url in LINK.findall(text) if not image]
    text = LINK.sub(lambda link: "" if link[1] else link[2], text)
    text = TAG.sub(
        "", re.sub(r"</span> ?<span[^<>]{0,200}>|<br ?/?>", "\t", AUTOLINK.sub(r"\1", text))
    )
    text = EMPHASIS.sub(r"\2", EMPHASIS.sub(r"\2", text))
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    text = tidy(re.sub(r"\\([-*_#.+|&$()\[\]]|$)", r"\1", text))
    if not text or PAGE_NUMBER.fullmatch(text):
        return None
    return Block(text, style, is_bullet and not level, level)


def _ignore_double_spacing(lines: list[_Line]) -> None:
    if len(lines) > 5 and all(line.block.spaced for line in lines[1:]):
        for line in lines:
            line.block.spaced = False


def _unwrapped(lines: list[_Line]) -> list[Block]:
    widths = sorted(line.width for line in lines if "\t" not in line.block.text)
    margin = widths[-1] if widths else 0
    # A wrapped file has lines that stop mid-sentence; an unwrapped one may only look full.
    is_wrapped = NARROWEST_WRAP <= margin <= WIDEST_WRAP and any(
        above.width > 0.75 * margin and above.block.text != above.block.text.lower()
        and line.block.text[0].islower() and not line.block.is_bullet
        for above, line in zip(lines, lines[1:], strict=False)
    )  # fmt: skip
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if paragraphs and _continues(paragraphs[-1], line, margin if is_wrapped else None):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        paragraph[0].block.text = join_wrapped([line.block.text for line in paragraph])
    return [paragraph[0].block for paragraph in paragraphs]


def _continues(paragraph: list[_Line], line: _Line, margin: int | None) -> bool:
    first, above, block = paragraph[0], paragraph[-1], line.block
    if block.is_bullet or block.spaced or block.level or above.block.level or block.style.bold:
        return False
    text, before = block.text, above.block.text
    if first.block.is_bullet and line.indent > first.indent:
        return True
    if (
        heading_kind(text.partition("\t")[0])
        and not runs_on(before)
        or LABEL.match(text)
        or "@" in text + before
    ):
        return False
    if above.width >= NARROWEST_WRAP * 0.7 and runs_on(before):
        return True
    found = find_period(text)
    if (found and found.is_range) or "\t" in before:
        return False
    next_word = text.split()[0]
    if next_word.islower() and before != before.lower() and above.width >= NARROWEST_WRAP:
        return not before.endswith(".") and (first.block.is_bullet or not find_period(before))
    is_full = margin is not None and above.width + 1 + len(next_word) > margin - 2
    if first.block.is_bullet:
        return is_full and not before.endswith(".")
    is_list = opens_with_verb(text) and not before.endswith(".")
    return is_full and not is_list and not ((dated := find_period(before)) and dated.is_range)

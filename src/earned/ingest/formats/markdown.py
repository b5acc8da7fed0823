"""One line of Markdown, or of plain text that borrows its habits, without the markup."""

import html
import re

from earned.domain.resume import Link
from earned.ingest.document import Block, Style, split_marker, tidy

HASHES = re.compile(r"(#{1,6})\s")
FRAMED = re.compile(r"[-=~]{2,9} ?(\w[^=~]{1,40}?) ?[-=~]{2,9}")
LINK = re.compile(r"(!?)\[([^\[\]]{0,200})\]\(([^()\s]{1,500})(?: \"[^\"]{0,200}\")?\)")
AUTOLINK = re.compile(r"<((?:https?://|[\w.+-]{1,64}@)[^<>\s]{1,500})>")
CELL_TAG = re.compile(r"</span> ?<span[^<>]{0,200}>|<br ?/?>")
TAG = re.compile(r"</?(?:span|div|p|b|i|u|a|em|strong|small|center|img|su[bp])\b[^<>]{0,500}>")
EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\w*])"
)
ENTITY = re.compile(r"&#?\w{2,8};")
ESCAPE = re.compile(r"\\([-*_#.+|&$()\[\]]|$)")


def without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(piece.split("-->", 1)[-1] for piece in rest)


def read_line(raw: str, links: list[Link]) -> Block | None:
    """None for a line with nothing to show. Its links are added to `links`."""
    text, level = tidy(raw), 0
    if hashes := HASHES.match(text):
        text, level = text[hashes.end() :].removesuffix(f" {hashes[1]}"), len(hashes[1])
    if framed := FRAMED.fullmatch(text):
        text = framed[1]
    if text.startswith("|") and text.endswith("|"):
        text = text.replace("|", "\t").strip()
    is_bullet, text = split_marker(text)
    style = Style(bold=text.startswith(("**", "__")))
    links += [Link(url=url, label=label) for image, label, url in LINK.findall(text) if not image]
    text = _without_markup(text)
    return Block(text, style, is_bullet and not level, level) if text else None


def _without_markup(text: str) -> str:
    text = AUTOLINK.sub(r"\1", LINK.sub(lambda link: "" if link[1] else link[2], text))
    text = TAG.sub("", CELL_TAG.sub("\t", text))
    text = EMPHASIS.sub(r"\2", EMPHASIS.sub(r"\2", text))
    return tidy(ESCAPE.sub(r"\1", ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))

"""A page saved from a browser, reduced to its paragraphs."""

import re
from html.parser import HTMLParser

from earned.domain.limits import MAX_TEXT_CHARACTERS, require_text_within_limit
from earned.domain.resume import Link
from earned.ingest.document import Block, Document, Style, split_marker, tidy

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PARAGRAPHS = frozenset(
    {
        *HEADINGS, "p", "div", "li", "ul", "ol", "tr", "br", "hr", "dt", "dd", "section",
        "article", "header", "footer", "main", "aside", "blockquote", "address", "table", "pre",
    }
)  # fmt: skip
NOT_CONTENT = frozenset(
    {"script", "style", "title", "nav", "template", "noscript", "svg", "select"}
)
NEVER_CLOSED = frozenset({"br", "hr", "img", "input", "meta", "link", "source", "wbr", "col"})
HIDING = re.compile(r"display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])")
CHUNK = 1_000_000


def read_html(text: str, what: str) -> Document:
    reader = _Reader()
    for start in range(0, len(text), CHUNK):
        reader.feed(text[start : start + CHUNK])
        if reader.characters > MAX_TEXT_CHARACTERS:
            require_text_within_limit(reader.document.text, what)
    reader.end_paragraph()
    return reader.document


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.document = Document([])
        self.characters = 0
        self._block = Block("")
        self._pieces: list[str] = []
        self._skipped: list[str] = []
        """The element being left out, once for each of its kind open within it."""
        self._is_bold = False
        self._href = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        is_hidden = "hidden" in attributes or HIDING.search(attributes.get("style") or "")
        if self._skipped:
            self._skipped += [tag] * (tag == self._skipped[0])
        elif tag in NOT_CONTENT or (is_hidden and tag not in NEVER_CLOSED):
            self._skipped = [tag]
        elif tag in PARAGRAPHS:
            self.end_paragraph()
            self._block.is_bullet |= tag == "li"
            self._block.level = int(tag[1]) if tag in HEADINGS else self._block.level
        elif tag in ("td", "th"):
            self._pieces.append("\t")
        elif tag == "a":
            self._href = attributes.get("href") or ""
        self._is_bold |= tag in ("b", "strong")

    def handle_endtag(self, tag: str) -> None:
        if self._skipped:
            del self._skipped[len(self._skipped) - (tag == self._skipped[0]) :]
        elif tag in PARAGRAPHS:
            self.end_paragraph()
            self._block = Block("")
        elif tag == "span":
            self._pieces.append("\x00")
        self._is_bold &= tag not in ("b", "strong")

    def handle_data(self, data: str) -> None:
        if self._skipped:
            self.document.hidden += [data] * (self._skipped[0] not in NOT_CONTENT)
            return
        if data.strip() and not self._block.text:
            self._block.text, self._block.style = data, Style(bold=self._is_bold)
        if data.strip() and self._href:
            self.document.links.append(Link(url=self._href, label=data.strip()))
            self._href = ""
        self._pieces.append(re.sub(r"\s+", " ", data))

    def end_paragraph(self) -> None:
        # Spans that a style sheet sets apart would otherwise run together: "EngineerJan 2020".
        text = re.sub(r"(?<=\w)\x00(?=[A-Z\d])", "\t", "".join(self._pieces))
        has_marker, text = split_marker(tidy(text))
        self._pieces = []
        if text:
            self._block.text = text
            self._block.is_bullet |= has_marker
            self.document.blocks.append(self._block)
            self.characters += len(text)
            self._block = Block("")

"""A page saved from a browser, reduced to its paragraphs."""

import re
from collections.abc import Mapping

from lxml import etree

from earned.domain.errors import EarnedError
from earned.domain.resume import Link
from earned.ingest.document import Block, Budget, Document, Style, split_marker, tidy

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PARAGRAPHS = frozenset(
    {
        *HEADINGS, "p", "div", "li", "ul", "ol", "tr", "br", "hr", "dt", "dd", "section", "body",
        "article", "header", "footer", "main", "aside", "blockquote", "address", "table", "pre",
    }
)  # fmt: skip
NOT_CONTENT = frozenset(
    {"script", "style", "title", "nav", "template", "noscript", "svg", "select"}
)
HIDING = re.compile(r"display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])")
SPAN_END = "\x00"
MOST_TAGS = 300_000


def read_html(text: str, what: str) -> Document:
    if text.count("<") > MOST_TAGS:
        raise EarnedError(f"The {what} is too large a web page; copy its text into a text file.")
    parser = etree.HTMLParser(target=_Reader(what), encoding="utf-8")
    document: Document = etree.fromstring(text.encode("utf-8", "replace"), parser)
    return document


class _Reader:
    """A parser target: lxml calls `start`, `end`, `data` and `close`."""

    def __init__(self, what: str) -> None:
        self._budget = Budget(what)
        self._document, self._block = Document([]), Block("")
        self._pieces: list[str] = []
        self._skipped: list[str] = []
        """The element being left out, and those open within it."""
        self._is_bold, self._href = False, ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_hidden = "hidden" in attributes or HIDING.search(attributes.get("style", ""))
        if self._skipped or tag in NOT_CONTENT or is_hidden:
            self._skipped.append(tag)
        elif tag in PARAGRAPHS:
            self._end_paragraph()
            self._block.is_bullet |= tag == "li"
            self._block.level = int(tag[1]) if tag in HEADINGS else self._block.level
        elif tag in ("td", "th"):
            self._pieces.append("\t")
        elif tag == "a":
            self._href = attributes.get("href", "")
        self._is_bold |= tag in ("b", "strong")

    def end(self, tag: str) -> None:
        if self._skipped:
            self._skipped.pop()
        elif tag in PARAGRAPHS:
            self._end_paragraph()
            self._block = Block("")
        elif tag == "span":
            self._pieces.append(SPAN_END)
        self._is_bold &= tag not in ("b", "strong")

    def data(self, text: str) -> None:
        if self._skipped:
            self._document.hidden += [text] * (self._skipped[0] not in NOT_CONTENT)
            return
        if text.strip() and not self._block.text:
            self._block.text, self._block.style = text, Style(bold=self._is_bold)
        if text.strip() and self._href:
            self._document.links.append(Link(url=self._href, label=text.strip()))
            self._href = ""
        self._pieces.append(" ".join(f".{text}.".split())[1:-1])  # Keeps a space at either end.

    def close(self) -> Document:
        return self._document

    def _end_paragraph(self) -> None:
        text, self._pieces = "".join(self._pieces), []
        self._budget.spend(len(text.strip()))
        # Spans that a style sheet sets apart would otherwise run together: "EngineerJan 2020".
        has_marker, text = split_marker(tidy(re.sub(rf"(?<=\w){SPAN_END}(?=[A-Z\d])", "\t", text)))
        if text:
            self._block.text = text
            self._block.is_bullet |= has_marker
            self._document.blocks.append(self._block)
            self._block = Block("")

"""What every file format is reduced to: paragraphs, with the look that hints at their role."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_TEXT_CHARACTERS
from earned.domain.resume import Link

BULLET_SHAPES = "•●○◦⚫⦁▪▫■□◆◇❖►▶▸▹➢➤➔→⇒✓✔✦★☐‣⁃∙·⋄♦❑»\uf0a7\uf0b7\uf0d8\uf076\uf0fc"
NUMBERING = r"(?:\(?\d{1,2}[.)]|\(?(?:[a-h]|[ivx]{1,4})\))"
MARKER = re.compile(
    rf"""(?: [{BULLET_SHAPES}]\s* | (?:[-–—−*+>]|o(?=\s+[A-Z]|\t)|{NUMBERING})\s+
           | -(?=[A-Za-z]{{2}}) | \*(?=[A-Z][a-z][^*]*$) )(?=\S)""",
    re.VERBOSE,
)
UNPRINTED = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
SMALLEST_LEGIBLE = 4
"""In points."""
LIGATURE = re.compile("[\ufb00-\ufb06]")


class Style(NamedTuple):
    size: float = 0
    """In points; 0 where the format has no sizes."""
    bold: bool = False
    italic: bool = False
    colour: str = ""


@dataclass
class Block:
    """A paragraph, list item or heading line. Tabs part the cells of a row."""

    text: str
    style: Style = field(default_factory=Style)
    """Of its first word."""
    is_bullet: bool = False
    level: int = 0
    """1 to 6 for a heading that its format marks as one."""
    spaced: bool = False
    """Whether extra space sets it off from what is above."""
    opens_column: bool = False
    second_style: Style | None = None
    """Of its second cell."""


@dataclass
class Document:
    blocks: list[Block]
    links: list[Link] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    """Text that a reader of the page would not see."""
    is_scanned: bool = False
    unread_pages: list[int] = field(default_factory=list)
    """Pictures among pages of text, when OCR is not installed."""

    @property
    def text(self) -> str:
        lines = (
            "\n" * (block.spaced or block.level > 0) + "- " * block.is_bullet + block.text
            for block in self.blocks
        )
        return "\n".join(lines).replace("\t", " ").strip()


class Budget:
    """Counts characters as they are read, so that too long a file is refused early."""

    def __init__(self, what: str) -> None:
        self._what, self._left = what, MAX_TEXT_CHARACTERS

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise EarnedError(
                f"The {self._what} has more than the limit of {MAX_TEXT_CHARACTERS:,} characters; "
                "shorten it."
            )


def clean(text: str) -> str:
    """Composed letters, with no ligatures or unprinted characters."""
    text = LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", re.sub("-?[‐‑]", "-", UNPRINTED.sub("", text)))


def tidy(line: str) -> str:
    """Single spaces, and one tab wherever a wide gap or a row of dots parts two cells."""
    line = re.sub(r"(?:[._] ?){5,}", "\t", clean(line))
    return re.sub(
        r"\s+", lambda gap: "\t" if "\t" in gap[0] or len(gap[0]) > 2 else " ", line.strip()
    )


def split_marker(text: str) -> tuple[bool, str]:
    """Whether a line opens with a list marker, and the line without it."""
    marker = MARKER.match(text)
    return bool(marker), text[marker.end() :] if marker else text

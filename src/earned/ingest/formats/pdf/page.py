"""Text with its place on a page, whichever engine found it. Points, with y running down."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from earned.domain.resume import Link
from earned.ingest.document import BULLET_SHAPES, Style

BOLD_FONT = re.compile(
    r"bold|black|heavy|demi|medi(?!um)|(?:cm|sf)(?:bx|sx|ssbx)|-bd", re.IGNORECASE
)
ITALIC_FONT = re.compile(
    r"ital|obli|slant|-(?:bold|semibold)?it\b|(?:cm|sf)(?:ti|si|ssi)", re.IGNORECASE
)
ICON_FONT = re.compile(r"awesome|icon|marvosym|materialsymbols|emoji", re.IGNORECASE)
DINGBAT_FONT = re.compile(r"dings|dingbat|opensymbol", re.IGNORECASE)
WIDEST_SPACE = 0.55
"""In ems. A wider gap ends a fragment."""


@dataclass
class Word:
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    spaces_before: int = 0
    """As typed; those that an engine infers from a gap count as -1."""
    tracking: float = 0
    """The gap between its last two letters."""


@dataclass
class Fragment:
    """Words that follow one another on a line, with no wide gap."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    last_style: Style
    size: float
    """That of most of its letters."""
    first_word_width: float
    after_space: bool = False
    """Whether the gap before it is one typed space, stretched to justify the line."""
    has_bullet: bool = False
    """Whether a bullet is drawn, not typed, before it."""
    page: int = 0


@dataclass
class Page:
    height: float
    fragments: list[Fragment] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    is_scanned: bool = False
    is_unread_picture: bool = False
    """There is ink on it, and no text to be had without OCR."""


def letter_reader(font: str) -> Callable[[str], str]:
    """What each of a font's characters stands for. Icons stand for nothing."""
    if ICON_FONT.search(font):
        return lambda _: ""
    if DINGBAT_FONT.search(font):
        return lambda letter: letter if letter in "–-|" else "•"
    return lambda letter: (
        "" if "\ue000" <= letter <= "\uf8ff" and letter not in BULLET_SHAPES else letter
    )


def fragments(words: Iterable[Word]) -> list[Fragment]:
    groups: list[list[Word]] = []
    for word in words:
        if groups and _follows(groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [_fragment(group) for group in groups]


def _follows(before: Word, word: Word) -> bool:
    em = max(before.style.size, word.style.size)
    # A typewriter's space is as wide as its letters, and letter-spacing widens any space.
    letter = min((one.right - one.left) / len(one.text) for one in (before, word)) / em
    is_widened = word.spaces_before == 1 or len(word.text) == 1 == len(before.text)
    widest = 0.75 if is_widened or letter > 0.58 else WIDEST_SPACE
    is_level = abs(word.baseline - before.baseline) < 0.45 * em
    is_marker = before.text in BULLET_SHAPES
    return is_level and -0.6 * em < word.left - before.right < widest * em and not is_marker


def _spaces(words: list[Word]) -> list[bool]:
    """Whether a space comes before each word but the first, even in S P A C E D type."""
    gaps = [(word.left - before.right) / word.style.size for before, word in pairwise(words)]
    trackings = [word.tracking / word.style.size for word in words if len(word.text) > 1]
    letters = sum(len(word.text) == 1 and word.text.isalpha() for word in words)
    if letters > max(2, 0.7 * len(words)):
        return [gap > median(gaps) + 0.15 for gap in gaps]
    tracking = median(trackings or [0])
    if tracking > 0.06:
        return [
            w.spaces_before > 0 or gap > tracking + 0.17
            for w, gap in zip(words[1:], gaps, strict=True)
        ]
    return [bool(w.spaces_before) or gap > 0.17 for w, gap in zip(words[1:], gaps, strict=True)]


def _fragment(words: list[Word]) -> Fragment:
    spaces = _spaces(words)
    text = words[0].text + "".join(
        " " * space + word.text for word, space in zip(words[1:], spaces, strict=True)
    )
    lettered = [word for word in words if any(map(str.isalnum, word.text))] or words
    main = max(lettered, key=lambda word: len(word.text))
    return Fragment(
        text=text,
        left=words[0].left,
        right=words[-1].right,
        baseline=main.baseline,
        style=lettered[0].style,
        last_style=lettered[-1].style,
        size=main.style.size,
        first_word_width=words[0].right - words[0].left,
        after_space=words[0].spaces_before == 1,
    )

"""Sentence boundaries, with offsets, in linear time.

The usual splitters break ".NET" and "B.Sc." and miss the boundary in "in C. It".
"""

import re
from typing import NamedTuple

from earned.language.wordlists import word_set

BOUNDARY = re.compile(r"(?<![.!?…])[.!?…]+[\"'”’)\]]*(?=\s)|\n")
LAST_WORD = re.compile(r"[\w.]*$")
NEXT_WORD = re.compile(r"[^\S\n]{0,20}[\"“‘(]?([\w'’]*)")
INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Za-z]")


class Span(NamedTuple):
    text: str
    start: int
    end: int


def trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return Span(piece.strip(), start, start + len(piece.strip()))


def sentences(text: str) -> list[Span]:
    """A line break always ends a sentence, so unwrap hard-wrapped text first."""
    ends = [match.end() for match in BOUNDARY.finditer(text) if _ends_sentence(text, match)]
    spans = (trimmed(text, *bounds) for bounds in zip([0, *ends], [*ends, len(text)], strict=True))
    return [span for span in spans if span.text]


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if mark[0] != ".":
        return True
    before = LAST_WORD.search(text, max(0, mark.start() - 12), mark.start())
    after = NEXT_WORD.match(text, mark.end())
    last, following = before[0] if before else "", after[1] if after else ""
    plainly_new = following[:1].isupper() and following.lower().replace("’", "'") in word_set(
        "words", "sentence_openers"
    )
    is_short_form = last.lower() in word_set("words", "abbreviations") or INITIALS.fullmatch(last)
    return plainly_new or not is_short_form

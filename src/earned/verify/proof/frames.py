"""Sentence frames: words, (one|of|these), [optional|words] and {slots}. Commas are ignored."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from earned.language.wordlists import word_lists

SLOT = re.compile(r"\{(\w+)\}")
GROUPING = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
MOST_SPLITS = 6
"""Ends tried for one slot, which keeps the time for a sentence bounded."""


def fillings(text: str, name: str) -> Iterator[dict[str, str]]:
    """Each way that the whole text fits a frame of this list, as the text in each slot."""
    for frame in word_lists("framing")[name]:
        (opening, *literals), slots = _compiled(frame)
        if opened := opening.match(text):
            for values in _split(text, opened.end(), literals):
                yield dict(zip(slots, values, strict=True))


def fits(text: str, name: str) -> bool:
    return next(fillings(text, name), None) is not None


def after(text: str, name: str) -> str | None:
    """The rest of a text that opens with one of this list's phrases."""
    opened = _openings(name).match(text)
    return text[opened.end() :].lstrip(" ,") if opened else None


def items(text: str) -> list[str]:
    return [item for item in re.split(r",? and |, ", text) if item]


def _split(text: str, at: int, literals: Sequence[re.Pattern[str]]) -> Iterator[list[str]]:
    if not literals:
        yield []
        return
    for _, end in zip(range(MOST_SPLITS), literals[0].finditer(text, at + 1), strict=False):
        if value := text[at : end.start()].strip(" ,"):
            for rest in _split(text, end.end(), literals[1:]):
                yield [value, *rest]


@cache
def _compiled(frame: str) -> tuple[list[re.Pattern[str]], list[str]]:
    pieces = SLOT.split(frame)
    literals = [_pattern(piece) for piece in pieces[::2]]
    literals[-1] += r"[.!]?$"
    return [re.compile(literal, re.IGNORECASE) for literal in literals], pieces[1::2]


@cache
def _openings(name: str) -> re.Pattern[str]:
    return re.compile("|".join(map(_pattern, word_lists("framing")[name])), re.IGNORECASE)


def _pattern(literal: str) -> str:
    def part(token: str) -> str:
        word = re.escape(token).replace("'", "['’]")
        return GROUPING.get(token) or rf",? ?(?<![\w-]){word}(?![\w'’-])"

    return "".join(map(part, re.findall(r"[\w'-]+|[()\[\]|]", literal)))

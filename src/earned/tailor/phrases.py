"""Finding and replacing the phrases of `tailoring.toml`."""

import re
from typing import NamedTuple

from earned.language import openings
from earned.language.wordlists import word_set

SOUNDS_LIKE_VOWEL = re.compile(
    r"[AEFHILMNORSX](?![a-z])|(?i:[aeio]|u(?!s[aeu]|ni|ti|(?-i:[A-Z]))|hour)"
)


class Rewording(NamedTuple):
    text: str
    reason: str


def listed(key: str) -> frozenset[str]:
    return word_set("tailoring", key)


def replacements(key: str) -> dict[str, str]:
    return openings.replacements("tailoring", key)


def any_of(key: str) -> str:
    """A pattern for the list's phrases as whole words, longest first."""
    return openings.phrase_pattern("tailoring", key).pattern


def splice(text: str, start: int, end: int, new: str) -> str:
    """Replaces a span, keeping a sentence's capital and the right choice of "a" or "an"."""
    head, tail = text[:start], new + text[end:]
    opens_sentence = not head or head.endswith((". ", "! ", "? "))
    if opens_sentence and text[start].isupper() and tail.partition(" ")[0].islower():
        tail = tail[0].upper() + tail[1:]
    if article := re.search(r"(?:(?<!\S)a|^A)(n?) $", head):
        head = head[: article.start(1)] + ("n " if SOUNDS_LIKE_VOWEL.match(tail) else " ")
    return head + tail

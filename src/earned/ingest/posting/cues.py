"""Word lists as patterns, and text made fit to search with them."""

import re
from functools import cache, lru_cache

from earned.language.grammar import parts_of_speech
from earned.language.wordlists import word_lists, word_set

LETTERS = re.compile(r"[^\W\d_]+")


def alternatives(name: str, key: str) -> str:
    """A list's phrases as one regular expression, longest first. A final * is any ending."""
    phrases = sorted(word_lists(name)[key], key=len, reverse=True)
    escaped = "|".join(re.escape(phrase) for phrase in phrases)
    return "(?:" + escaped.replace(r"\*", r"\w*").replace("'", "['’]") + ")"


@cache
def cue(name: str, key: str) -> re.Pattern[str]:
    """Finds any phrase of a list as whole words, in any letter case."""
    return re.compile(rf"(?<!\w){alternatives(name, key)}(?!\w)", re.IGNORECASE)


def says(key: str, text: str) -> bool:
    return bool(cue("posting_cues", key).search(text))


def opens_with(key: str, text: str) -> bool:
    return bool(cue("posting_cues", key).match(text))


def is_everyday(word: str) -> bool:
    return word.lower() in word_set("words", "stop") or bool(parts_of_speech(word))


@lru_cache(maxsize=4096)
def calmed(text: str) -> str:
    """Text in capitals with its everyday words lowered, so that only acronyms look like them.

    Offsets do not change.
    """
    if not text.isupper():
        return text
    return LETTERS.sub(lambda word: _calmed_word(word[0]), text)


def _calmed_word(word: str) -> str:
    if not word.isascii() or word in word_set("requirement_words", "credentials"):
        return word
    if word.title() in word_set("words", "names_when_capitalised"):
        return word.title()
    is_acronym = word in ("IT", "US") or (len(word) == 1 and word not in "AS")
    return word.lower() if is_everyday(word) and not is_acronym else word

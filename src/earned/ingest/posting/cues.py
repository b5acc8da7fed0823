"""Word lists as patterns to search a text with."""

import re
from functools import cache

from earned.language.wordlists import word_lists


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

"""Ordinary capitals for text typed in one case, since capitals are how names are told from words.

Nothing here moves an offset.
"""

import re
from functools import cache, lru_cache

from earned.domain.limits import CACHED_TEXTS
from earned.ingest.posting.cues import cue
from earned.language.grammar import parts_of_speech
from earned.language.wordlists import word_lists, word_set

LETTERS = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?")
OPENING = re.compile(r"(?:^[^\w\n]{0,9}(?:\d{1,2}[.)] )?|(?<=\w\w[.!?]) )[a-z]", re.MULTILINE)
LISTED_WORD = re.compile(r"\b[a-z]+\b(?=[,/)]| and | or | experience|\.?$)")
LIST_JOINT = re.compile(r"(?:[-*•,:/(]|\b(?:and|or|with|in|of|using)) ?$")
LONGEST_ACRONYM = 4
MASTHEAD_LINES, MASTHEAD_WORDS = 2, 14


def is_everyday(word: str) -> bool:
    return word.lower() in word_set("words", "stop") or bool(parts_of_speech(word))


def is_known_tool(word: str) -> bool:
    return _known_spellings().get(word.lower()) == word


def with_usual_capitals(posting: str) -> str:
    if not (posting.isupper() or posting.islower()):
        return posting
    lines = OPENING.sub(lambda match: match[0].upper(), _respelled(posting)).split("\n")
    names: set[str] = set()
    for index in [index for index, line in enumerate(lines) if line.strip()][:MASTHEAD_LINES]:
        if len(lines[index].split()) <= MASTHEAD_WORDS and not lines[index].rstrip().endswith("."):
            lines[index] = titled(lines[index])
            names.update(word for word in lines[index].split() if word[0].isupper())
    return "\n".join(_with_names(calmed(line), names) for line in lines)


def titled(text: str) -> str:
    def recased(match: re.Match[str]) -> str:
        word = _respelled(match[0])
        is_minor = match.start() > 0 and word in word_set("words", "stop")
        return word.capitalize() if word.islower() and not is_minor else word

    return LETTERS.sub(recased, text)


@lru_cache(maxsize=CACHED_TEXTS)
def calmed(text: str) -> str:
    """One statement without its shouting, and with "react" as React where it is in a list."""
    text = _respelled(text) if text.isupper() and " " in text else text

    def recased(match: re.Match[str]) -> str:
        is_verb = re.search(
            r"\b(?:to|will|who|can)\b", text[max(0, match.start() - 25) : match.start()]
        )
        is_tool = match[0].title() in word_set("words", "names_when_capitalised")
        is_listed = (
            LIST_JOINT.search(text[max(0, match.start() - 8) : match.start()]) or not match.start()
        )
        return match[0].title() if is_tool and is_listed and not is_verb else match[0]

    return LISTED_WORD.sub(recased, text)


def _with_names(line: str, names: set[str]) -> str:
    """Capitals for the words of the masthead where they open a paragraph."""
    words = line.split(" ")
    count = next((index for index, word in enumerate(words) if word.capitalize() not in names), 0)
    return " ".join([*(word.capitalize() for word in words[:count]), *words[count:]])


def _respelled(text: str) -> str:
    text = LETTERS.sub(lambda word: _spelling(word[0]), text)
    return cue("places", "regions").sub(lambda region: region[0].title(), text)


def _spelling(word: str) -> str:
    lower = word.lower()
    if not word.isascii() and "’" not in word:
        return word
    if known := _known_spellings().get(lower):
        return known
    if is_everyday(re.split(r"['’]", lower)[0]) and lower not in ("c", "r", "i"):
        return lower
    return word.upper() if len(word) <= LONGEST_ACRONYM else word.capitalize()


@cache
def _known_spellings() -> dict[str, str]:
    """Names from the word lists, but for those that are as often ordinary words."""
    lists = (word_lists("implied"), word_lists("peers"), word_lists("aliases"))
    names = [name for table in lists for key, values in table.items() for name in (key, *values)]
    names += word_lists("requirement_words")["credentials"]
    ordinary = word_set("words", "names_when_capitalised")
    return {
        name.lower(): name
        for name in names
        if name.isalpha() and not name.islower() and name not in ordinary and name != "REST"
    }

"""Whole-token words and the keys they are compared by.

Java is not JavaScript; C++, C#, .NET and Node.js are single words; "managing" meets "managed";
and every spelling in a group of `aliases.toml` shares one key.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

from Stemmer import Stemmer

from earned.domain.limits import CACHED_TEXTS
from earned.language.wordlists import word_lists, word_set

WORD = re.compile(
    r"""(?<![\w.])\.(?:NET|Net|net)\b
      | \d+(?:[.,]\d+)+[^\W_]*
      | (?:[A-Z][a-z]?\.){2,}(?![^\W_])
      | [^\W_]+ (?: (?: &(?=[A-Z]\b) | ['’](?![sS]\b) | \.(?=(?i:js|net|io|com|ai)\b) ) [^\W_]+ )*
        (?: \+\+ | (?<=[A-Za-z])[\#+](?!\w) )? (?P<possessive>['’][sS]\b)?""",
    re.VERBOSE,
)
BRITISH_ENDINGS = (
    (re.compile(r"(?<=\w{3})([iy])s(e[sdr]?|ing|ations?|ational)$"), r"\1z\2"),
    (re.compile(r"(?<=\w{3})our(s|ed|ing|al|ite)?$"), r"or\1"),
)
_stemmer = Stemmer("english", maxCacheSize=0)
_stemmer_lock = Lock()  # A Stemmer keeps state between calls.


class Word(NamedTuple):
    text: str
    start: int
    end: int
    key: str

    @property
    def lower(self) -> str:
        return self.text.casefold().replace("’", "'")


def fold(text: str) -> str:
    """Lower case without accents, so "Café" meets "cafe"."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def key_of(word: str) -> str:
    if word in word_set("words", "names_when_capitalised"):
        return word
    if re.fullmatch(r"[A-Z]{2,}s", word):
        word = word[:-1]
    folded = fold(word)
    if re.fullmatch(r"(?:[a-z]{1,2}\.){2,}", folded):
        folded = folded.replace(".", "")
    if (len(folded) < 4 and folded not in _irregular_forms()) or not folded.isalpha():
        return folded
    folded = _irregular_forms().get(folded, folded)
    for ending, american in BRITISH_ENDINGS:
        folded = ending.sub(american, folded)
    with _stemmer_lock:
        return str(_stemmer.stemWord(folded))


@lru_cache(maxsize=CACHED_TEXTS)
def words(text: str) -> tuple[Word, ...]:
    found = []
    for match in WORD.finditer(text):
        end = match.start("possessive") if match["possessive"] else match.end()
        spelling = text[match.start() : end]
        # "Go-to-market" and "C-suite" name no language.
        is_prefix = re.match(r"-(?:to|live|suite|level|getter)\b", text[end : end + 8], re.I)
        found.append(
            Word(spelling, match.start(), end, key_of(fold(spelling) if is_prefix else spelling))
        )
    return tuple(found)


@lru_cache(maxsize=CACHED_TEXTS)
def terms(text: str) -> tuple[Word, ...]:
    """The words of a text, with each alias, of one word or several, as one word."""
    plain, merged, position = words(text), [], 0
    while position < len(plain):
        length, key = _alias_at(plain, position)
        start, end = plain[position].start, plain[position + length - 1].end
        merged.append(Word(text[start:end], start, end, key))
        position += length
    return tuple(merged)


def is_stop_word(word: Word) -> bool:
    is_acronym = len(word.text) > 1 and word.text.isupper()
    return not is_acronym and word.lower in word_set("words", "stop")


def content_terms(text: str) -> list[Word]:
    return [term for term in terms(text) if not is_stop_word(term)]


@lru_cache(maxsize=CACHED_TEXTS)
def keys(text: str) -> frozenset[str]:
    """Every key a text offers: its content words' and its aliases'."""
    return frozenset(word.key for word in (*words(text), *terms(text)) if not is_stop_word(word))


def find_phrase(phrase: str, text: str) -> tuple[int, int] | None:
    """Where the text says the phrase, as whole words in order, in any inflection or alias."""
    for split in (terms, words):
        wanted, offered = [word.key for word in split(phrase)], split(text)
        for index, word in enumerate(offered):
            if wanted and word.key == wanted[0]:
                run = offered[index : index + len(wanted)]
                if [word.key for word in run] == wanted:
                    return run[0].start, run[-1].end
    return None


def _alias_at(plain: Sequence[Word], position: int) -> tuple[int, str]:
    for spelling, key in _aliases().get(plain[position].key, ()):
        if tuple(word.key for word in plain[position : position + len(spelling)]) == spelling:
            return len(spelling), key
    return 1, plain[position].key


@cache
def _aliases() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    """Spellings by their first key, longest first."""
    index: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for name, others in word_lists("aliases").items():
        key = " ".join(word.key for word in words(name))
        for spelling in (name, *others):
            if run := tuple(word.key for word in words(spelling)):
                index.setdefault(run[0], []).append((run, key))
    return {first: sorted(runs, key=lambda run: -len(run[0])) for first, runs in index.items()}


@cache
def _irregular_forms() -> dict[str, str]:
    return dict(pair.split(">") for pair in word_lists("words")["same_word"])

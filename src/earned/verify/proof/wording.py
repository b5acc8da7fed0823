"""When two wordings say the same: articles, "and", aliases and a verb's form may differ."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from earned.domain.limits import CACHED_TEXTS
from earned.language.grammar import verb_base
from earned.language.numerals import UNITS
from earned.language.words import fold, key_of, terms, words

ARTICLES = ("a", "an", "the")
SYMBOL = re.compile(r"[%$£€¥₹<>≤≥~≈+×?]|(?<= )[-−]$")
PAUSE = re.compile(r"[,;:(–—]|\. | - ")


class Token(NamedTuple):
    text: str
    key: str
    start: int
    article: str = ""
    opens_clause: bool = False


@lru_cache(maxsize=CACHED_TEXTS)
def tokens(text: str) -> tuple[Token, ...]:
    """Words and the symbols that carry meaning. Articles and "and" only mark the next word."""
    found: list[Token] = []
    at, article, opens_clause = 0, "", True
    for word in terms(text):
        gap, at = text[at : word.start], word.end
        found += [Token(symbol, symbol, word.start) for symbol in SYMBOL.findall(gap)]
        opens_clause = opens_clause or bool(PAUSE.search(gap)) or "&" in gap
        if word.lower == "and":
            opens_clause = True
        elif word.lower in ARTICLES and (word.text != "A" or not found):
            article = word.lower
        else:
            spelling = str(UNITS.get(word.lower, fold(word.text)))
            found.append(Token(spelling, word.key, word.start, article, opens_clause))
            article, opens_clause = "", word.lower in ("or", "then") or word.lower.endswith("ly")
    return (*found, *(Token(symbol, symbol, at) for symbol in SYMBOL.findall(text[at:])))


@lru_cache(maxsize=CACHED_TEXTS)
def name_of(text: str) -> tuple[str, ...]:
    """A name as it is compared: every word but articles and "and", in any case."""
    spelled = (fold(word.text).replace(".", "") for word in words(text))
    return tuple(word for word in spelled if word not in (*ARTICLES, "and"))


def shared_length(said: Sequence[Token], shown: Sequence[Token], *, may_finish: bool) -> int:
    """How many tokens agree from the start. `may_finish` lets "building" become "built"."""
    for length, (ours, theirs) in enumerate(zip(said, shown, strict=False)):
        is_singled_out = ours.article == "the" and theirs.article in ("a", "an")
        if is_singled_out or not (
            _is_same(ours, theirs) or _is_inflected(ours, theirs, may_finish)
        ):
            return length
    return min(len(said), len(shown))


def _is_same(said: Token, shown: Token) -> bool:
    is_alias = said.key == shown.key and key_of(said.text) != key_of(shown.text)
    is_plural = said.text.endswith("s") and said.text[:-1].endswith(shown.text[-3:])
    return said.text == shown.text or (is_alias and not is_plural)


def _is_inflected(said: Token, shown: Token, may_finish: bool) -> bool:
    """A new -s could make one report many, and a new -ing could make a second deed a result."""
    base = verb_base(said.text)
    return (
        shown.opens_clause
        and not shown.article
        and base is not None
        and base == verb_base(shown.text)
        and (said.text == base or not said.text.endswith(("s", "ing")))
        and (may_finish or said.text == base or not shown.text.endswith("ing"))
    )

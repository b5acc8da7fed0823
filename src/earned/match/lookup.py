"""Where the resume shows one keyword, and how well."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

from earned.domain.limits import CACHED_TEXTS
from earned.ingest.posting.casing import is_everyday, is_known_tool
from earned.language.grammar import parts_of_speech
from earned.language.wordlists import word_lists, word_set
from earned.language.words import Word, content_terms, find_phrase, keys
from earned.match.record import LISTS, WORK, Mention, Record

VERSION = re.compile(r"[\d.]+")
ENGINEERING = re.compile(r" (?:engineer|engineering|developer)$", re.IGNORECASE)
ENGINEERS = "engineer developer programmer architect"
SPREAD = 4
SAME_MEANING, NEAR_MEANING = 0.78, 0.62


class Strength(float, Enum):
    NAMED = 1.0
    IMPLIED = 0.95
    SLIGHT = 0.6
    IN_PART = 0.55
    RELATED = 0.4


class Support(NamedTuple):
    keyword: str
    strength: Strength
    mention: Mention
    through: str = ""
    """The resume's own word, when it is not the keyword."""


def is_name(keyword: str) -> bool:
    """A tool or a standard, which only its own name can show: Java is not JavaScript."""
    return any(_is_proper(term) for term in content_terms(keyword))


def core_terms(keyword: str) -> list[Word]:
    """Without the words that add nothing: "AWS development" is shown by "AWS"."""
    weak = word_set("requirement_words", "weak") | word_set("requirement_words", "trailing")
    terms = content_terms(keyword)
    is_standard = bool(terms) and terms[0].text.isupper()  # "ISO 9001", but "Java 17" is Java.
    kept = [
        term
        for term in terms
        if term.lower not in weak
        and ((is_standard and len(term.text) > 1) or not VERSION.fullmatch(term.text))
    ]
    return kept or terms


def is_other_trade(keyword: str, shown: frozenset[str]) -> bool:
    """An analyst works with data, but that is not data engineering."""
    return bool(ENGINEERING.search(keyword)) and not (is_name(keyword) or shown & keys(ENGINEERS))


def narrower_than(core: frozenset[str]) -> tuple[str, ...]:
    """The things that each show the subject with these keys."""
    return _narrower().get(core, ())


def by_words(keyword: str, mentions: Iterable[Mention]) -> list[Support]:
    """Best first: work before lists of skills, and then the resume's order."""
    found = (_support(keyword, mention) for mention in mentions if mention.is_held)
    return sorted(
        filter(None, found),
        key=lambda support: (-support.strength, support.mention.fact.section not in WORK),
    )


def by_meaning(keyword: str, record: Record) -> list[Support]:
    if is_name(keyword):
        return []
    similarity, index = record.nearest(keyword, [phrase for phrase, _ in record.phrases])
    if similarity < NEAR_MEANING:
        return []
    phrase, mention = record.phrases[index]
    is_same = similarity >= SAME_MEANING and not mention.is_slight
    return [Support(keyword, Strength.IN_PART if is_same else Strength.RELATED, mention, phrase)]


def _is_proper(term: Word) -> bool:
    if term.text in word_set("words", "names_when_capitalised") or _is_ambiguous_tool(term.text):
        return True
    if is_known_tool(term.text):
        return True
    if term.text[0].isdigit():
        return len(term.text) > 1
    is_odd = not term.text.islower() and (not term.text.istitle() or not is_everyday(term.text))
    return is_odd or len(term.text) == 1


def _is_ambiguous_tool(word: str) -> bool:
    return word in word_set("requirement_words", "tools_when_capitalised")


class _Wanted(NamedTuple):
    core: frozenset[str]
    names: frozenset[str]
    narrower: tuple[str, ...]
    peers: tuple[str, ...]


@lru_cache(maxsize=CACHED_TEXTS)
def _wanted(keyword: str) -> _Wanted:
    terms = core_terms(keyword)
    core = frozenset(term.key for term in terms)
    families = [family for family in word_lists("peers").values() if _names_any(family, keyword)]
    return _Wanted(
        core,
        frozenset(term.key for term in terms if _is_proper(term)),
        narrower_than(core),
        tuple(peer for family in families for peer in family if not find_phrase(peer, keyword)),
    )


@cache
def _narrower() -> dict[frozenset[str], tuple[str, ...]]:
    return {
        frozenset(term.key for term in core_terms(subject)): things
        for subject, things in word_lists("implied").items()
    }


def _names_any(phrases: Sequence[str], text: str) -> bool:
    return any(find_phrase(phrase, text) for phrase in phrases)


def _first_named(phrases: Sequence[str], mention: Mention) -> str:
    possible = (phrase for phrase in phrases if keys(phrase) & mention.keys)
    return next((phrase for phrase in possible if find_phrase(phrase, mention.text)), "")


def _support(keyword: str, mention: Mention) -> Support | None:
    wanted = _wanted(keyword)
    shared, through = wanted.core & mention.keys, ""
    if shared and _means_the_everyday_word(keyword, mention):
        return None
    if shared and wanted.core <= mention.keys | mention.context:
        strength = _closeness(keyword, shared, mention.text)
        if mention.fact.section in WORK and is_other_trade(keyword, mention.keys | mention.context):
            strength, through = Strength.RELATED, f"{ENGINEERING.sub('', keyword)} work"
    elif through := _first_named(wanted.narrower, mention):
        strength = Strength.IMPLIED
    elif _is_most_of(wanted, shared):
        strength = Strength.IN_PART
    elif through := _first_named(wanted.peers, mention):
        strength = Strength.RELATED
    else:
        return None
    if mention.is_slight:
        strength = min(strength, Strength.SLIGHT)
    return Support(keyword, strength, mention, through)


def _means_the_everyday_word(keyword: str, mention: Mention) -> bool:
    """ "Improved access to care" does not show Microsoft Access."""
    name, *others = (term.text for term in core_terms(keyword))
    if not others and name.isupper() and len(name) > 2 and mention.fact.section in WORK:
        # "Send invoices" does not show SEND.
        is_word = bool(parts_of_speech(name)) and name not in mention.text
        return is_word and bool(re.search(rf"\b(?:{name.lower()}|^{name.title()})", mention.text))
    if others or not _is_ambiguous_tool(name):
        return False
    if mention.fact.section in LISTS:
        return not re.search(rf"(?i)\b{name}\b(?! \w)|(?-i:\b{name} [A-Z\d])", mention.text)
    return not re.search(rf"(?<=\W){name}\b", mention.text)


def _closeness(keyword: str, shared: frozenset[str], text: str) -> Strength:
    """The words of a phrase show it only when they stand together."""
    if find_phrase(keyword, text):
        return Strength.NAMED
    places = {
        term.key: index for index, term in enumerate(content_terms(text)) if term.key in shared
    }
    spread = max(places.values(), default=0) - min(places.values(), default=0)
    return (
        Strength.IMPLIED if spread < len(shared) + SPREAD or is_name(keyword) else Strength.IN_PART
    )


def _is_most_of(wanted: _Wanted, shared: frozenset[str]) -> bool:
    has_its_names = bool(wanted.names) and wanted.names <= shared
    return has_its_names or (len(shared) >= 2 and len(shared) * 2 >= len(wanted.core))

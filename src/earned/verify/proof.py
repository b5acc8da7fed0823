"""What rules alone can prove: a sentence made of a document's own words and harmless framing.

A sentence is covered from left to right by runs quoted from facts and by the words of
`framing.toml`. Anything left over, or any mixing of roles, and there is no proof.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from earned.domain.fact import Fact
from earned.domain.resume import SectionKind
from earned.language.credentials import is_in_progress, is_lapsed
from earned.language.wordlists import word_lists, word_set
from earned.language.words import Word, content_terms, key_of, keys, terms
from earned.verify.rules.scope import is_qualified
from earned.verify.statement import Statement

SEGMENT_END = re.compile(r"\W*$|[\s)]*(?:[.;:,(–—|]|-\s)")
LISTS = (SectionKind.SKILLS, SectionKind.LANGUAGES, SectionKind.CERTIFICATIONS)
SPEAKS_OF_SELF = frozenset({"i", "my", "me", "i've", "i'm", "i'd", "mine"})


@dataclass(frozen=True)
class Proof:
    facts: tuple[Fact, ...]
    """Empty for a sentence that claims nothing."""
    is_final: bool
    """Whole facts or pure courtesy. Otherwise the model, if there is one, has the last word."""


def prove(statement: Statement) -> Proof | None:
    return _restatement(statement) or _employer_quote(statement) or _courtesy(statement)


def substantive_keys(text: str) -> frozenset[str]:
    return (
        frozenset(term.key for term in content_terms(text))
        - _vocabulary("applicant")
        - _vocabulary("courtesy")
        - _vocabulary("employer")
    )


@lru_cache(maxsize=4096)
def _said(text: str) -> tuple[Word, ...]:
    """The words that matter when comparing with a fact: "from", "to" and "not" among them."""
    skipped = word_set("framing", "skipped")
    return tuple(word for word in terms(text) if word.lower not in skipped)


@cache
def _vocabulary(name: str) -> frozenset[str]:
    return frozenset(key_of(word) for word in word_lists("framing")[name])


@cache
def _phrases(name: str) -> re.Pattern[str]:
    phrases = sorted(word_lists("framing")[name], key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, phrases))})\b", re.IGNORECASE)


def _runs(said: Sequence[Word], at: int, quote: str) -> Iterable[tuple[int, int]]:
    """Start and length of each longest run of the quote that the sentence repeats from `at`."""
    shown = _said(quote)
    for start, word in enumerate(shown):
        if word.key == said[at].key:
            pairs = list(zip(said[at:], shown[start:], strict=False))
            yield start, next((n for n, (a, b) in enumerate(pairs) if a.key != b.key), len(pairs))


def _usable_length(fact: Fact, start: int, length: int) -> int:
    """A bullet must be quoted from the start of a sentence to a pause, so "helped" stays in."""
    if fact.is_heading or fact.section in LISTS or not fact.origin.is_applicant:
        return length
    shown = _said(fact.quote)
    lead = fact.quote[: shown[start].start]
    is_opening = all(word.key in _vocabulary("droppable_lead") for word in shown[:start])
    if not (is_opening or re.search(r"[.;]\s+(?:I\s+)?$", lead)):
        return 0
    pauses = (
        n for n in range(length, 0, -1) if SEGMENT_END.match(fact.quote, shown[start + n - 1].end)
    )
    return next(pauses, 0)


def _cover(
    text: str, facts: Sequence[Fact], framing: frozenset[str]
) -> list[tuple[Fact, bool]] | None:
    """The facts quoted, each with whether it was quoted whole; None if a word is unexplained."""
    said, used, at = _said(text), [], 0
    while at < len(said):
        options = [(_usable_length(f, *run), f) for f in facts for run in _runs(said, at, f.quote)]
        length, fact = max(options, key=lambda option: option[0], default=(0, None))
        is_framing = all(word.key in framing for word in said[at : at + max(length, 1)])
        if fact and length and not is_framing:
            used.append((fact, length == len(_said(fact.quote))))
        elif not is_framing:
            return None
        at += max(length, 1)
    return used


def _restatement(statement: Statement) -> Proof | None:
    """Facts of one entry, under its heading; or facts that belong to no entry."""
    evidence = statement.evidence
    own = [fact for fact in statement.found if fact.origin.is_applicant]
    text = _phrases("links").sub(" ", statement.text)
    for entry_id in dict.fromkeys([*(fact.entry_id for fact in own), *sorted(statement.place)]):
        if statement.place and entry_id not in statement.place:
            continue
        facts = [fact for fact in own if fact.entry_id == entry_id]
        facts += [evidence.headings[entry_id]] if entry_id in evidence.headings else []
        used = _cover(text, facts, _vocabulary("applicant")) or []
        cut = [fact for fact, is_whole in used if not is_whole]
        if used and not any(_needs_all_its_words(fact, text) for fact in cut):
            bullets = [fact for fact, _ in used if not fact.is_heading]
            is_final = len(bullets) == 1 and bullets[0] not in cut
            return Proof(tuple(dict.fromkeys(fact for fact, _ in used)), is_final)
    return None


def _needs_all_its_words(fact: Fact, text: str) -> bool:
    """Part of a line can mislead when the rest says "basic", "expected" or "expired"."""
    pieces = fact.quote.split(",") if fact.section is SectionKind.SKILLS else [fact.quote]
    return any(
        (is_in_progress(piece) and not is_in_progress(text))
        or is_lapsed(piece)
        or is_qualified(piece)
        for piece in pieces
        if keys(piece) & keys(text)
    )


def _employer_quote(statement: Statement) -> Proof | None:
    text = _without_job(_phrases("reactions").sub(" ", statement.text), statement)
    for fact in statement.found:
        if fact.origin.is_applicant:
            continue
        used = _cover(text, [fact], _vocabulary("employer"))
        if used and len(used) == 1 and not SPEAKS_OF_SELF & {word.lower for word in terms(text)}:
            lead = fact.quote[: fact.quote.find(_said(text)[-1].text)]
            if _phrases("negations").findall(lead.lower()) == _phrases("negations").findall(
                text.lower()
            ):
                return Proof((fact,), is_final=False)
    return None


def _courtesy(statement: Statement) -> Proof | None:
    """Intent, thanks or an admitted gap."""
    text = statement.text.replace("’", "'")
    is_final = True
    if gap := _phrases("gaps").match(text):
        # Only the thing lacked is free text, and only as far as the first pause.
        lacked, *rest = re.split(r"[,;:—]| but | and I | though ", text[gap.end() :], maxsplit=1)
        if not keys(lacked) <= statement.evidence.employer_keys | _vocabulary("courtesy"):
            return None
        text, is_final = "".join(rest), False
    bare = _without_job(text, statement)
    if _phrases("history").search(text) or _cover(bare, [], _vocabulary("courtesy")) is None:
        return None
    return Proof((), is_final)


def _without_job(text: str, statement: Statement) -> str:
    job = statement.evidence.job
    for name in filter(None, (job.title, job.company) if job else ()):
        text = re.sub(
            rf"(?<!\w){re.escape(name.rstrip('.'))}(?:['’]s)?(?!\w)", " ", text, flags=re.I
        )
    return text

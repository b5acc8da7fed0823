"""What the entailment model reads: the found facts, then the sentence, each word with two hints.

Training builds its examples with this code, so a change here needs a new adapter.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from earned.domain.fact import Fact
from earned.inference.encoding import HintedWord
from earned.language.quantities import Unit
from earned.language.words import Word, is_stop_word, keys, terms, words
from earned.verify.evidence import keys_of
from earned.verify.figures import AS_WRITTEN
from earned.verify.statement import Figure, Statement
from earned.verify.tenure import Stretch, says_nothing_of, stretch_of

ANTECEDENT_WORDS = 9
MOST_ROLES_LISTED = 5
OWN_WORDS = re.compile(r"\b(?:I|[Mm]y|me)\b")


class Part(IntEnum):
    """Which part of the input a word is in."""

    FRAME = 0
    APPLICANT = 1
    NAMED_ROLE = 2
    OTHER_ROLE = 3
    EMPLOYER = 4
    CONTEXT = 5
    SENTENCE = 6
    EDIT = 7
    STRETCH = 8


class Echo(IntEnum):
    """Where else a word occurs. Higher is less reassuring."""

    NOT_JUDGED = 0
    IN_SENTENCE = 1
    IN_NEAREST_FACT = 2
    IN_FOUND_FACT = 3
    IN_FOUND_EMPLOYER_FACT = 4
    ELSEWHERE_IN_RESUME = 5
    ONLY_EMPLOYER = 6
    NOWHERE = 7
    FIGURE_NOT_SHOWN = 8
    IN_PART_OF_STRETCH = 9
    """Beside a length of service that takes several roles, a word that only some of them have."""


class Piece(NamedTuple):
    """One space-separated word of the input."""

    text: str
    part: Part
    echo: Echo = Echo.NOT_JUDGED
    fact: Fact | None = None
    start: int = -1
    """The offset in the sentence, for the sentence's own words."""

    @property
    def hinted(self) -> HintedWord:
        return self.text, self.part, self.echo


def premise(statement: Statement) -> list[Piece]:
    evidence = statement.evidence
    pieces = _frame("My resume:")
    own = [fact for fact in statement.found if fact.origin.is_applicant]
    own += [evidence.headings[key] for key in sorted(statement.place) if key in evidence.headings]
    shown = {each for fact in own for each in evidence.with_heading(fact)}
    last_place = None
    for fact in _in_resume_order(shown, statement):
        if fact.entry_id is None and fact.place != last_place:
            pieces += _frame(f"{fact.place.capitalize()}:")
        last_place = fact.place
        pieces += _fact_pieces(fact, statement)
    for figure in statement.figures:
        if stretch := _telling_stretch(figure, statement):
            pieces += _stretch_pieces(figure, stretch, statement)
    found = set(statement.found)
    theirs = [fact for fact in evidence.employer if fact in found]
    if evidence.job_label:
        title = next(
            (f for f in evidence.employer if keys(f.quote) & keys(evidence.job_label)), None
        )
        label = f"Your job ad ({evidence.job_label}):"
        pieces += [Piece(word, Part.FRAME, fact=title) for word in label.split()]
        theirs = [fact for fact in theirs if not keys(fact.quote) <= keys(evidence.job_label)]
    elif theirs:
        pieces += _frame("You:")
    return pieces + [piece for fact in theirs for piece in _fact_pieces(fact, statement)]


def hypothesis(statement: Statement) -> list[Piece]:
    context = []
    entries = [e for key, e in statement.evidence.entries.items() if key in statement.carried]
    if entries and not statement.edited:
        context.append(f"At {entries[0].organization or entries[0].title}")
    if statement.antecedent:
        context.append(" ".join(statement.antecedent.quote.split()[:ANTECEDENT_WORDS]))
    pieces = _frame(f"({': '.join(context)})", Part.CONTEXT) if context else []
    echoes = _word_echoes(statement)
    part = Part.EDIT if statement.edited else Part.SENTENCE
    for match in re.finditer(r"\S+", statement.text):
        echo = max(echoes[match.start() : match.end()])
        pieces.append(Piece(match[0].replace("’", "'"), part, echo, start=match.start()))
    return pieces


def _frame(text: str, part: Part = Part.FRAME) -> list[Piece]:
    return [Piece(word, part) for word in text.split()]


def _in_resume_order(facts: set[Fact], statement: Statement) -> list[Fact]:
    """With each confirmed fact moved up under its role."""
    ordered = [fact for fact in statement.evidence.applicant if fact in facts]
    rank: dict[str, int] = {}
    for fact in ordered:
        rank.setdefault(fact.entry_id or fact.id, len(rank))
    return sorted(ordered, key=lambda fact: rank[fact.entry_id or fact.id])


def _fact_pieces(fact: Fact, statement: Statement) -> Iterator[Piece]:
    part = Part.APPLICANT if fact.origin.is_applicant else Part.EMPLOYER
    if statement.place and fact.entry_id:
        part = Part.NAMED_ROLE if fact.entry_id in statement.place else Part.OTHER_ROLE
    text = re.sub(r"\s*[\n|]\s*", ", ", fact.quote).replace("’", "'").rstrip(". ")
    for figure in statement.figures:
        for source, how in figure.shown_by:
            if source == fact and how != AS_WRITTEN:
                text += f" ({how.format(figure.quantity.text)})"
    said = keys(statement.text)
    for word in (text + (":" if fact.is_heading else ".")).split():
        yield Piece(word, part, Echo.IN_SENTENCE if keys(word) & said else Echo.NOT_JUDGED, fact)


def _telling_stretch(figure: Figure, statement: Statement) -> Stretch | None:
    """The roles behind a length of time, unless it is the employer's or says how long work took."""
    is_theirs = not (statement.edited or OWN_WORDS.search(statement.text)) and any(
        not fact.origin.is_applicant for fact in statement.found[:1]
    )
    stretch = None if is_theirs else figure.stretch
    return (
        None if stretch and says_nothing_of(stretch, figure.quantity, statement.text) else stretch
    )


def _stretch_pieces(figure: Figure, stretch: Stretch, statement: Statement) -> list[Piece]:
    evidence, said, pieces = statement.evidence, keys(statement.text), _frame("Time as")
    listed = sorted(stretch.entries[:MOST_ROLES_LISTED], key=lambda entry: entry.period.start or "")
    for number, entry in enumerate(listed):
        text = f"{'plus' * bool(number)} {entry.label} ({stretch_of((entry,), evidence).years:.1f})"
        for word in text.split():
            echo = Echo.IN_SENTENCE if keys(word) & said else Echo.NOT_JUDGED
            pieces.append(Piece(word, Part.STRETCH, echo, evidence.headings[entry.id]))
    verdict = "enough for" if stretch.covers(figure.quantity) else "short of"
    return pieces + _frame(f"is {stretch.years:.1f} years, {verdict} {figure.quantity.text}.")


def _word_echoes(statement: Statement) -> list[Echo]:
    """An echo for each character of the sentence."""
    evidence = statement.evidence
    found = [each for fact in statement.found for each in evidence.with_heading(fact)]
    pools = [
        (Echo.IN_FOUND_FACT, keys_of(fact for fact in found if fact.origin.is_applicant)),
        (Echo.IN_FOUND_EMPLOYER_FACT, keys_of(found) | keys(evidence.job_label)),
        (Echo.ELSEWHERE_IN_RESUME, evidence.whole.applicant_keys),
        (Echo.ONLY_EMPLOYER, evidence.whole.employer_keys),
    ]

    def nearest_facts(offset: int) -> list[Fact]:
        nearest = statement.clause_at(offset).nearest
        return evidence.with_heading(nearest) if nearest else []

    def echo_of(word: Word) -> Echo:
        if word.key in keys_of(nearest_facts(word.start)):
            return Echo.IN_NEAREST_FACT
        return next((echo for echo, pool in pools if word.key in pool), Echo.NOWHERE)

    echoes = [Echo.NOT_JUDGED] * len(statement.text)
    for word in (*words(statement.text), *terms(statement.text)):
        if not is_stop_word(word):
            echo = min(echo_of(word), echoes[word.start] or Echo.NOWHERE)
            echoes[word.start : word.end] = [echo] * (word.end - word.start)
    for figure in statement.figures:
        for word in _partly_shown(figure, statement):
            echoes[word.start : word.end] = [Echo.IN_PART_OF_STRETCH] * (word.end - word.start)
    for figure in statement.figures:
        start, end = figure.quantity.start, figure.quantity.end
        echoes[start:end] = [_figure_echo(figure, nearest_facts(start), statement)] * (end - start)
    return echoes


def _partly_shown(figure: Figure, statement: Statement) -> Iterator[Word]:
    clause, facts = statement.clause_at(figure.quantity.start), statement.evidence.applicant
    stretch = _telling_stretch(figure, statement)
    entries = stretch.entries if stretch else ()
    pools = [keys_of(fact for fact in facts if fact.entry_id == entry.id) for entry in entries]
    for word in words(statement.text):
        holders = sum(word.key in pool for pool in pools)
        if clause.start <= word.start < clause.end and 0 < holders < len(pools):
            yield word


def _figure_echo(figure: Figure, nearest: list[Fact], statement: Statement) -> Echo:
    sources = [fact for fact, _ in figure.shown_by]
    quantity = figure.quantity
    if any(fact in nearest for fact in sources):
        return Echo.IN_NEAREST_FACT
    if any(fact.origin.is_applicant for fact in sources):
        return Echo.IN_FOUND_FACT
    if (stretch := _telling_stretch(figure, statement)) and stretch.covers(quantity):
        return Echo.IN_FOUND_FACT
    if sources:
        return Echo.IN_FOUND_EMPLOYER_FACT
    is_article = quantity.unit is Unit.COUNT and quantity.text.lower() == "one"
    return Echo.NOT_JUDGED if is_article else Echo.FIGURE_NOT_SHOWN

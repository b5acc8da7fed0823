"""Turns sentences and edits into statements, carrying the role from one sentence to the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from earned.domain.fact import Fact
from earned.inference.embeddings import Embedder
from earned.language.quantities import Quantity, quantities
from earned.language.words import keys
from earned.verify.evidence import Evidence, keys_of
from earned.verify.figures import working
from earned.verify.places import SAME_PLACE, Place, named_place, same_organization
from earned.verify.search import Search
from earned.verify.splitting import clauses
from earned.verify.statement import Clause, Figure, Statement
from earned.verify.tenure import Stretch, could_be_tenure, stretches

REFERS_BACK = re.compile(
    r"^(?:\w+,? ){0,2}?(?:that|this|it|its|these|those|they|their|them|both|the same|the result)\b"
    r"|\b(?:of|on|in|for|from|with|through) (?:that|those|these|it|them)\b",
    re.IGNORECASE,
)


class Reader:
    def __init__(self, evidence: Evidence, embedder: Embedder | None) -> None:
        self.evidence = evidence
        self._search = Search(evidence, embedder)

    def letter(self, sentences: Sequence[str]) -> Iterator[Statement]:
        earlier: list[Statement] = []
        for sentence in sentences:
            earlier.append(self.sentence(sentence, earlier))
            yield earlier[-1]

    def sentence(self, text: str, earlier: Sequence[Statement] = ()) -> Statement:
        carried: Place = frozenset()
        if SAME_PLACE.search(text) and not named_place(text, self.evidence):
            carried = self._last_place(earlier)
        antecedent = None
        if earlier and earlier[-1].found and REFERS_BACK.search(text):
            antecedent = earlier[-1].found[0]
        return self._read(text, carried, antecedent)

    def edit(self, after: str, edited: Fact) -> Statement:
        """The reader's evidence must already be narrowed to what this edit may draw on."""
        place = frozenset([edited.entry_id] if edited.entry_id else [])
        return replace(self._read(after, place, edited), antecedent=None, edited=edited)

    def _read(self, text: str, carried: Place, first: Fact | None) -> Statement:
        spans, places, place = clauses(text), [], carried
        for span in spans:
            place = named_place(span.text, self.evidence) or place
            places.append(place)
        queries = [(span.text, place) for span, place in zip(spans, places, strict=True)]
        found, nearest = self._search.find(text, queries, [first] if first else [])
        parts = zip(spans, places, nearest, strict=True)
        statement = Statement(
            text,
            self.evidence,
            tuple(found),
            tuple(Clause(*span, place, fact) for span, place, fact in parts),
            (),
            carried,
            first,
        )
        return replace(statement, figures=tuple(_figure(q, statement) for q in quantities(text)))

    def _last_place(self, earlier: Sequence[Statement]) -> Place:
        """The place last named or, failing that, the one the last sentence's evidence is from."""
        recent = earlier[:-4:-1]
        if recent and not recent[0].place and recent[0].found and _restates(recent[0]):
            return same_organization(recent[0].found[0].entry_id, self.evidence)
        named = (statement.clauses[-1].place for statement in recent)
        return next(filter(None, named), frozenset())


def _restates(statement: Statement) -> bool:
    fact = statement.found[0]
    return fact.entry_id is not None and len(keys(statement.text) & keys(fact.quote)) > 1


def _figure(quantity: Quantity, statement: Statement) -> Figure:
    facts = dict.fromkeys(
        each for fact in statement.found for each in statement.evidence.with_heading(fact)
    )
    shown_by = tuple((fact, how) for fact in facts if (how := working(quantity, fact.quote)))
    return Figure(quantity, shown_by, _likeliest_stretch(quantity, statement))


def _likeliest_stretch(quantity: Quantity, statement: Statement) -> Stretch | None:
    """Of the stretches long enough, the nearest in length and subject; else the longest."""
    if not could_be_tenure(quantity):
        return None
    evidence = statement.evidence
    place = statement.clause_at(quantity.start).place
    candidates = stretches(evidence, place)
    found = {fact.entry_id for fact in statement.found[:2]}

    def distance(stretch: Stretch) -> float:
        headings = keys_of(
            evidence.headings[entry.id]
            for entry in stretch.entries
            if entry.id in evidence.headings
        )
        is_relevant = any(entry.id in found for entry in stretch.entries)
        is_named = bool(headings & keys(statement.text))
        is_current = any(entry.period.current for entry in stretch.entries)
        gap = abs(stretch.years - quantity.years)
        return gap - 0.6 * is_relevant - 0.6 * is_named - 0.3 * is_current

    long_enough = [stretch for stretch in candidates if stretch.covers(quantity)]
    if long_enough:
        return min(long_enough, key=distance)
    return max(candidates, key=lambda stretch: stretch.years, default=None)

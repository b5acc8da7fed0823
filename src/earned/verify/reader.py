"""Turns sentences and edits into statements, carrying the role from one sentence to the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from earned.domain.fact import Fact
from earned.domain.resume import SectionKind
from earned.inference.embeddings import Embedder
from earned.language.quantities import Quantity, quantities
from earned.language.words import keys
from earned.verify.evidence import Evidence
from earned.verify.figures import AS_WRITTEN, working
from earned.verify.places import SAME_PLACE, Place, named_place, same_organization
from earned.verify.search import Search
from earned.verify.splitting import clauses
from earned.verify.statement import Clause, Figure, Statement
from earned.verify.tenure import could_be_tenure, stretch_for, with_implied_years

REFERS_BACK = re.compile(
    r"^(?:(?:and|but|so|in|on|for|from|with|through|during|all|all of|much of),? )?"
    r"(?:that|this|it|its|these|those|they|their|both|the same|the result)\b"
    r"(?! (?:is why|is what|would|role|position|opportunity|\w+ me\b))",
    re.IGNORECASE,
)


class Reader:
    def __init__(self, evidence: Evidence, embedder: Embedder | None) -> None:
        self.evidence = evidence
        self._schools = {entry.id for entry in evidence.resume.entries(SectionKind.EDUCATION)}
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
        if earlier and earlier[-1].found and REFERS_BACK.search(text) and not carried:
            antecedent = earlier[-1].found[0]
        return self._read(text, carried, antecedent)

    def edit(self, after: str, edited: Fact) -> Statement:
        """The reader's evidence must already be narrowed to what this edit may draw on."""
        place = frozenset([edited.entry_id] if edited.entry_id else [])
        return replace(self._read(after, place, edited), antecedent=None, edited=edited)

    def _read(self, text: str, carried: Place, first: Fact | None) -> Statement:
        spans, places, place = clauses(text), [], carried
        for span in spans:
            named = named_place(span.text, self.evidence)
            places.append(named or place)
            # A job is the setting of the clauses after it; a school named in passing is not.
            if named - self._schools:
                place = named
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
        claimed = with_implied_years(quantities(text), text)
        return replace(statement, figures=tuple(self._figure(q, statement) for q in claimed))

    def _figure(self, quantity: Quantity, statement: Statement) -> Figure:
        facts = dict.fromkeys(
            each for fact in statement.found for each in self.evidence.with_heading(fact)
        )
        workings = [(fact, how) for fact in facts if (how := working(quantity, fact.quote))]
        written = [(fact, how) for fact, how in workings if how == AS_WRITTEN]
        if any(fact.origin.is_applicant for fact, _ in written):
            return Figure(quantity, tuple(written), None)
        if not could_be_tenure(quantity):
            return Figure(quantity, tuple(workings), None)
        clause = statement.clause_at(quantity.start)
        is_whole_career = re.search(r"\b(?:experience|career)\b", clause.text)
        place = named_place(clause.text, self.evidence) if is_whole_career else clause.place
        likeness = self._search.likeness(clause.text, statement.text)
        stretch = stretch_for(quantity, place, likeness, self.evidence)
        return Figure(quantity, tuple(workings), stretch)

    def _last_place(self, earlier: Sequence[Statement]) -> Place:
        """The place last named or, failing that, the one the last sentence's evidence is from."""
        for distance, statement in enumerate(earlier[:-4:-1]):
            described = [clause.nearest for clause in statement.clauses if _restates(clause)]
            if statement.place or (described and not distance):
                last = described[-1].entry_id if described and described[-1] else None
                return statement.clauses[-1].place or same_organization(last, self.evidence)
        return frozenset()


def _restates(clause: Clause) -> bool:
    fact = clause.nearest
    return bool(fact and fact.entry_id and len(keys(clause.text) & keys(fact.quote)) > 1)

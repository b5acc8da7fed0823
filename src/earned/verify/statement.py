"""A sentence in its context, with the evidence found for it: what rules and the model judge."""

from dataclasses import dataclass

from earned.domain.fact import Fact
from earned.language.quantities import Quantity
from earned.verify.evidence import Evidence
from earned.verify.places import Place
from earned.verify.tenure import Stretch


@dataclass(frozen=True)
class Clause:
    text: str
    start: int
    end: int
    place: Place
    nearest: Fact | None
    """The applicant's fact most like it."""


@dataclass(frozen=True)
class Figure:
    quantity: Quantity
    shown_by: tuple[tuple[Fact, str], ...]
    """Each found fact that shows it, with the working."""
    stretch: Stretch | None
    """The roles that it would be the length of."""


@dataclass(frozen=True)
class Statement:
    text: str
    evidence: Evidence
    """Everything allowed to prove it."""
    found: tuple[Fact, ...]
    """What the search chose from that, best first."""
    clauses: tuple[Clause, ...]
    figures: tuple[Figure, ...]
    carried: Place = frozenset()
    """The place meant by "there", or the role of an edited bullet."""
    antecedent: Fact | None = None
    """What "that project" refers to."""
    edited: Fact | None = None

    @property
    def place(self) -> Place:
        return self.carried.union(*(clause.place for clause in self.clauses))

    def clause_at(self, offset: int) -> Clause:
        return next((clause for clause in self.clauses if offset < clause.end), self.clauses[-1])

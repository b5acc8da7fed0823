"""Lengths of service computed from the resume's dates, overlaps counted once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from earned.domain.period import years_covered
from earned.domain.resume import Entry
from earned.language.quantities import Hedge, Quantity, Unit
from earned.verify.evidence import Evidence
from earned.verify.places import Place

SHORTEST_TENURE_YEARS = 0.2
# How far the true length may fall short of the claimed one, as a share of it and at most in years.
SHORTFALL = {
    Hedge.OVER: (0.03, 0.1),
    Hedge.EXACT: (0.2, 0.55),
    Hedge.ABOUT: (0.25, 0.8),
    Hedge.UNDER: (0.3, 1.1),
}


class Stretch(NamedTuple):
    entries: tuple[Entry, ...]
    years: float

    def covers(self, claimed: Quantity) -> bool:
        share, most = SHORTFALL[claimed.hedge]
        # A bare year may mean January or December.
        is_vague = any("-" not in (entry.period.start or "") for entry in self.entries)
        return self.years + 0.5 * is_vague >= claimed.years - min(share * claimed.years, most)


def could_be_tenure(quantity: Quantity) -> bool:
    return quantity.unit is Unit.DURATION and SHORTEST_TENURE_YEARS <= quantity.years < 100


def stretches(evidence: Evidence, place: Place) -> list[Stretch]:
    """Each dated entry and each unbroken run of roles, within the place if one is named."""
    dated = [
        entry
        for entry in evidence.entries.values()
        if entry.period.start and (not place or entry.id in place)
    ]
    role_ids = {role.id for role in evidence.resume.roles}
    roles = sorted((e for e in dated if e.id in role_ids), key=lambda e: e.period.start or "")
    groups = [(entry,) for entry in dated if entry.id not in role_ids] + list(_runs(roles))
    return [stretch_of(group, evidence) for group in groups]


def stretch_of(entries: tuple[Entry, ...], evidence: Evidence) -> Stretch:
    return Stretch(entries, years_covered((entry.period for entry in entries), evidence.today))


def _runs(roles: Sequence[Entry]) -> Iterator[tuple[Entry, ...]]:
    """Short runs anywhere, and every run that reaches the latest role."""
    for first in range(len(roles)):
        for stop in sorted({*range(first + 1, min(first + 4, len(roles))), len(roles)}):
            yield tuple(roles[first:stop])

"""Lengths of service computed from the resume's dates, overlaps counted once."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from earned.domain.period import years_covered
from earned.domain.resume import Entry
from earned.language.quantities import DAYS, Hedge, Quantity, Unit
from earned.verify.evidence import Evidence
from earned.verify.places import Place

SHORTEST_TENURE_YEARS = 0.2
AFTER_IMPLIED_YEARS = re.compile(r" (?:of (?:them|those|which) )?(?:as|at|in|with|spent|since) ")
TIME_TAKEN = re.compile(r". (?:with)?in (?:just |only |about |under |less than )?$")
OF_SERVICE = re.compile(r" (?:at|as|of|with|in|on|there)\b")
LONGEST_OVER_TIME_TAKEN = 1.35
CURRENT_BONUS = 0.3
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


def says_nothing_of(stretch: Stretch, claimed: Quantity, text: str) -> bool:
    """Two years in a role do not show that something took "just six months"."""
    is_time_taken = TIME_TAKEN.search(text, 0, claimed.start) and not OF_SERVICE.match(
        text, claimed.end
    )
    return bool(is_time_taken) and stretch.years > LONGEST_OVER_TIME_TAKEN * claimed.years


def stretch_for(
    claimed: Quantity, place: Place, likeness: Mapping[str, float], evidence: Evidence
) -> Stretch | None:
    """The applicant's best case: the entries most like the claim, as few as reach its length.

    Only roles add up. If nothing is long enough, it is all of them.
    """
    dated = [
        entry
        for entry in evidence.entries.values()
        if entry.period.start and (not place or entry.id in place)
    ]
    dated.sort(key=lambda entry: -likeness[entry.id] - CURRENT_BONUS * entry.period.current)
    role_ids = {role.id for role in evidence.resume.roles}
    roles: tuple[Entry, ...] = ()
    for entry in dated:
        alone = stretch_of((entry,), evidence)
        if alone.covers(claimed):
            return alone
        if entry.id in role_ids:
            roles += (entry,)
            if (together := stretch_of(roles, evidence)).covers(claimed):
                return together
    longest = [stretch_of(group, evidence) for group in (roles, *zip(dated)) if group]
    return max(longest, key=lambda stretch: stretch.years, default=None)


def stretch_of(entries: tuple[Entry, ...], evidence: Evidence) -> Stretch:
    return Stretch(entries, years_covered((entry.period for entry in entries), evidence.today))


def with_implied_years(figures: Sequence[Quantity], text: str) -> Iterator[Quantity]:
    """In "nine years in kitchens, three as a chef" the second figure is in years too."""
    follows_years = False
    for figure in figures:
        is_bare = figure.unit is Unit.COUNT and not figure.is_rough and 1 < figure.value < 40
        if follows_years and is_bare and AFTER_IMPLIED_YEARS.match(text, figure.end):
            figure = replace(figure, unit=Unit.DURATION, value=figure.value * DAYS["year"])
        follows_years = figure.unit is Unit.DURATION and figure.years >= 1
        yield figure

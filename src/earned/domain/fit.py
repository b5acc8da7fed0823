from collections.abc import Iterable
from enum import StrEnum

from pydantic import computed_field

from earned.domain.base import Model
from earned.domain.fact import Fact
from earned.domain.job import Requirement
from earned.domain.writing import BUILT_IN


class MatchStatus(StrEnum):
    STRONG_MATCH = "STRONG_MATCH"
    PARTIAL_MATCH = "PARTIAL_MATCH"
    TRANSFERABLE = "TRANSFERABLE"
    MISSING = "MISSING"


STRONG_FIT, FAIR_FIT, WEAK_FIT = 75, 55, 35
POINTS = {
    MatchStatus.STRONG_MATCH: 100,
    MatchStatus.PARTIAL_MATCH: 60,
    MatchStatus.TRANSFERABLE: 40,
    MatchStatus.MISSING: 0,
}


class RequirementMatch(Requirement):
    status: MatchStatus
    evidence: tuple[Fact, ...] = ()
    """Best first. Empty when missing."""
    reason: str = ""
    found_keywords: tuple[str, ...] = ()
    """Those of `keywords` that the applicant really has."""
    missing_keywords: tuple[str, ...] = ()
    """Those still needed: with "A or B" met by A, B is in neither list."""


class Fit(Model):
    requirements: tuple[RequirementMatch, ...]
    blockers: tuple[str, ...] = ()
    """Mandatory licences, clearances and degrees that the resume does not show."""
    conditions: tuple[str, ...] = ()
    assessment: str = ""
    """One plain sentence on the fit, a poor one included."""
    reader: str = BUILT_IN
    """The language model that listed and classed the requirements, if one did."""
    notices: tuple[str, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> int:
        return _mean_points(self.requirements) or 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def must_have_score(self) -> int | None:
        return _mean_points(match for match in self.requirements if match.required)

    @property
    def weighted_score(self) -> float:
        """Must-haves decide more than wishes do."""
        musts = self.must_have_score
        return self.score if musts is None else (self.score + 2 * musts) / 3

    @property
    def is_poor(self) -> bool:
        return self.weighted_score < WEAK_FIT

    @property
    def gaps(self) -> tuple[RequirementMatch, ...]:
        """Missing requirements, must-haves first."""
        missing = (match for match in self.requirements if match.status is MatchStatus.MISSING)
        return tuple(sorted(missing, key=lambda match: not match.required))


def _mean_points(matches: Iterable[RequirementMatch]) -> int | None:
    points = [POINTS[match.status] for match in matches]
    return int(sum(points) / len(points) + 0.5) if points else None

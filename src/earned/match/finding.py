"""What the resume shows of one part of a requirement."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from earned.domain.fact import Fact
from earned.domain.fit import POINTS, MatchStatus

MAX_EVIDENCE = 3


class Finding(NamedTuple):
    status: MatchStatus
    reason: str
    evidence: tuple[Fact, ...] = ()
    bars: bool = False
    """A licence, clearance or degree is not held, which bars the applicant if it is a must."""

    @property
    def points(self) -> int:
        return POINTS[self.status]


def missing(reason: str, *, bars: bool = False) -> Finding:
    return Finding(MatchStatus.MISSING, reason, bars=bars)


def best_of(findings: Iterable[Finding]) -> Finding:
    return max(findings, key=lambda finding: (finding.points, not finding.bars))


def all_of(findings: Sequence[Finding]) -> Finding:
    """One finding for a requirement with several parts, such as a degree and five years."""
    if len(findings) == 1:
        return findings[0]
    mean = sum(finding.points for finding in findings) / len(findings)
    if mean == POINTS[MatchStatus.STRONG_MATCH]:
        status = MatchStatus.STRONG_MATCH
    elif mean >= 50:
        status = MatchStatus.PARTIAL_MATCH
    else:
        status = MatchStatus.TRANSFERABLE if mean >= 30 else MatchStatus.MISSING
    facts = (fact for finding in findings for fact in finding.evidence)
    return Finding(
        status,
        " ".join(dict.fromkeys(finding.reason for finding in findings)),
        () if status is MatchStatus.MISSING else first_few(facts),
        any(finding.bars for finding in findings),
    )


def first_few(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(facts))[:MAX_EVIDENCE]


def listed(names: Iterable[str], joint: str = "and") -> str:
    *others, last = list(dict.fromkeys(names))[:5]
    return f"{', '.join(others)} {joint} {last}" if others else last

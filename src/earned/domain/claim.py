from enum import StrEnum

from pydantic import computed_field

from earned.domain.base import Model
from earned.domain.fact import Fact


class Verdict(StrEnum):
    VERIFIED = "verified"
    PARTIAL = "partial"
    UNSUPPORTED = "unsupported"
    NEUTRAL = "neutral"


class Rule(StrEnum):
    """The check that objected to a claim."""

    DATE = "date"
    NUMBER = "number"
    NAME = "name"
    CREDENTIAL = "credential"
    OWNERSHIP = "ownership"
    SCOPE = "scope"
    DIRECTION = "direction"
    ENTAILMENT = "entailment"
    UNCHECKED = "unchecked"
    UNFIT = "unfit"
    SECOND_OPINION = "second_opinion"


class Objection(Model):
    rule: Rule
    reason: str


class Claim(Model):
    """One sentence and what the verifier made of it."""

    text: str
    start: int
    end: int
    verdict: Verdict
    objections: tuple[Objection, ...] = ()
    evidence: tuple[Fact, ...] = ()
    """What proves it or, for a blocked claim, the nearest thing the documents do say."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(objection.reason for objection in self.objections)

    @property
    def blocked(self) -> bool:
        return self.verdict in (Verdict.PARTIAL, Verdict.UNSUPPORTED)


class CheckReport(Model):
    claims: tuple[Claim, ...]
    term_coverage: float | None = None
    """The share of substantive terms in checkable claims that occur in the evidence."""
    notices: tuple[str, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fidelity(self) -> float:
        """Verified claims over checkable claims; 1 when nothing is claimed."""
        verdicts = [claim.verdict for claim in self.claims if claim.verdict is not Verdict.NEUTRAL]
        return verdicts.count(Verdict.VERIFIED) / len(verdicts) if verdicts else 1.0

    @property
    def blocked(self) -> tuple[Claim, ...]:
        return tuple(claim for claim in self.claims if claim.blocked)

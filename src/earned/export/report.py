"""`report.html`: one page that needs no network and no JavaScript."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from earned.domain.application import ApplicationReport
from earned.domain.claim import Claim, Verdict
from earned.domain.fact import Origin
from earned.domain.fit import POINTS, MatchStatus

STATUS_LABELS = {
    MatchStatus.STRONG_MATCH: "Strong match",
    MatchStatus.PARTIAL_MATCH: "Partial match",
    MatchStatus.TRANSFERABLE: "Transferable",
    MatchStatus.MISSING: "Missing",
}
ORIGIN_LABELS = {
    Origin.RESUME: "Resume",
    Origin.CONFIRMED: "Your own words",
    Origin.PUBLIC_WORK: "Your public work",
    Origin.POSTING: "Posting",
    Origin.SOURCE: "Source",
}


class Stretch(NamedTuple):
    """A piece of the letter: a numbered claim, or the text between two."""

    text: str
    number: int = 0
    claim: Claim | None = None


def report_html(report: ApplicationReport) -> str:
    environment = Environment(
        loader=PackageLoader("earned.export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = _percent
    environment.globals |= {"statuses": STATUS_LABELS, "origins": ORIGIN_LABELS, "points": POINTS}
    claims = [claim for claim in report.check.claims if claim.verdict is not Verdict.NEUTRAL]
    notices = (*report.notices, *report.resume.notices, *report.fit.notices, *report.check.notices)
    return environment.get_template("report.html").render(
        report=report,
        claims=claims,
        stretches=_stretches(report.letter.text.rstrip(), claims),
        requirements=sorted(report.fit.requirements, key=lambda match: not match.required),
        notices=list(dict.fromkeys(notices)),
    )


def _stretches(text: str, claims: list[Claim]) -> Iterator[Stretch]:
    position = 0
    for number, claim in enumerate(claims, start=1):
        yield Stretch(text[position : claim.start])
        yield Stretch(text[claim.start : claim.end], number, claim)
        position = claim.end
    yield Stretch(text[position:])


def _percent(share: float) -> int:
    """Rounded down, so that 100 means all."""
    return math.floor(round(share * 100, 6))

"""`report.html`: one page that needs no network and no JavaScript."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from earned.domain.application import ApplicationReport
from earned.domain.claim import CheckReport, Claim, Verdict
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


def templates(*packages: str) -> Environment:
    """These packages' templates, which may draw verdicts and quotes with the report's parts."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "earned.export")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = _percent
    environment.globals |= {"statuses": STATUS_LABELS, "origins": ORIGIN_LABELS, "points": POINTS}
    return environment


def report_html(report: ApplicationReport) -> str:
    claims = checkable(report.check)
    notices = (*report.notices, *report.resume.notices, *report.fit.notices, *report.check.notices)
    page = templates().get_template("report.html")
    return page.render(
        report=report,
        claims=claims,
        stretches=stretches(report.letter.text.rstrip(), claims),
        requirements=sorted(report.fit.requirements, key=lambda match: not match.required),
        notices=list(dict.fromkeys(notices)),
    )


def checkable(check: CheckReport) -> list[Claim]:
    return [claim for claim in check.claims if claim.verdict is not Verdict.NEUTRAL]


def stretches(text: str, claims: list[Claim]) -> Iterator[Stretch]:
    position = 0
    for number, claim in enumerate(claims, start=1):
        yield Stretch(text[position : claim.start])
        yield Stretch(text[claim.start : claim.end], number, claim)
        position = claim.end
    yield Stretch(text[position:])


def _percent(share: float) -> int:
    """Rounded down, so that 100 means all."""
    return math.floor(round(share * 100, 6))

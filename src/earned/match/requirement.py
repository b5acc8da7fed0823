"""One requirement against the resume: its parts go to their judges, and its best route counts."""

import re
from collections.abc import Sequence

from earned.domain.fit import MatchStatus, RequirementMatch
from earned.domain.job import Requirement, RequirementKind
from earned.ingest.posting.casing import calmed
from earned.ingest.posting.keywords import asked_spans
from earned.ingest.posting.qualifications import degree_spans, names_credential, names_licence
from earned.ingest.posting.requirements import OTHER_ROUTE
from earned.ingest.posting.tenure import Tenure, tenure_asked
from earned.language.sentences import Span
from earned.match.degrees import judge_degree
from earned.match.finding import Finding, all_of, best_of
from earned.match.licences import judge_clearance, judge_licences
from earned.match.lookup import Strength
from earned.match.needs import needs_of
from earned.match.record import Record
from earned.match.skills import judge_skills, supports_for
from earned.match.soft_skills import judge_soft_skill
from earned.match.years import judge_years

OR_YEARS = re.compile(r",? or (?=(?:at least |a minimum of )?\w+\+? years)", re.IGNORECASE)
LICENSED_AS = re.compile(
    r"(?i)(?:licen[sc]|certif|registration)\w*(?: [IV]+| \d)? "
    r"(?:to practi[cs]e )?(?:as|in) (?:an? )?$"
)
NO_ROUTE = re.compile(r"(?i)combination of education|equivalent to|described")


def judge(requirement: Requirement, title: str, record: Record) -> Finding:
    text = calmed(requirement.text)
    if requirement.kind is RequirementKind.SOFT_SKILL:
        return judge_soft_skill(text, record)
    if requirement.kind is RequirementKind.CLEARANCE:
        return judge_clearance(text, record)
    is_credential = requirement.kind in (RequirementKind.DEGREE, RequirementKind.LICENCE)
    first, *others = OTHER_ROUTE.split(OR_YEARS.sub("; or ", text) if is_credential else text)
    routes = [first, *(route for route in others if _stands_alone(route, first))]
    findings = [all_of(_parts(route, is_credential, title, record)) for route in routes]
    # With another way in, a missing degree bars nobody.
    return best_of(findings)._replace(bars=all(finding.bars for finding in findings))


def as_match(requirement: Requirement, finding: Finding, record: Record) -> RequirementMatch:
    is_met = finding.status is MatchStatus.STRONG_MATCH
    found = [
        keyword
        for keyword in requirement.keywords
        if finding.evidence
        and any(
            each.strength >= Strength.IMPLIED and not each.through
            for each in supports_for((keyword,), requirement.text, record)
        )
    ]
    text = calmed(requirement.text)
    lacking = {
        keyword.casefold()
        for need in needs_of(text, asked_spans(text))
        if not any(each.strength >= Strength.SLIGHT for each in supports_for(need, text, record))
        for keyword in need
    }
    return RequirementMatch(
        text=requirement.text,
        required=requirement.required,
        kind=requirement.kind,
        keywords=requirement.keywords,
        status=finding.status,
        evidence=finding.evidence,
        reason=finding.reason,
        found_keywords=tuple(found),
        missing_keywords=tuple(
            keyword
            for keyword in requirement.keywords
            if not is_met and keyword not in found and keyword.casefold() in lacking
        ),
    )


def _stands_alone(route: str, first: str) -> bool:
    """A route that leans on another, or that is slighter in kind than the first, is no way in."""
    is_measured = [bool(tenure_asked(text)) or names_credential(text) for text in (first, route)]
    return not NO_ROUTE.search(route) and is_measured[1] >= is_measured[0]


def _parts(text: str, is_credential: bool, title: str, record: Record) -> list[Finding]:
    spans: Sequence[Span] = asked_spans(text)
    tenure = tenure_asked(text)
    findings = []
    if is_credential and degree_spans(text):
        fields = _field_spans(text, spans, tenure)
        findings.append(judge_degree(text, [span.text for span in fields], title, record))
        spans = [span for span in spans if span not in fields]
    if is_credential and names_licence(" ".join(span.text for span in spans) if findings else text):
        own = _licence_spans(text, spans, tenure)
        findings.append(judge_licences(text, needs_of(text, own), title, record))
        # What precedes a licence names its issuer, unless it is the subject of some years.
        after = own[0].end if own and not tenure else 0
        spans = [span for span in spans if span not in own and span.start >= after]
        if own and re.search(r"\bor\b", text[max(0, own[0].start - 8) : own[0].end + 25]):
            findings = [best_of(findings)]  # "An MBA or PMP"
    if tenure and tenure.years:
        findings.append(judge_years(text, tenure.years, needs_of(text, spans), title, record))
    elif spans or not findings:
        findings.append(judge_skills(text, needs_of(text, spans), record))
    return findings


def _field_spans(text: str, spans: Sequence[Span], tenure: Tenure | None) -> list[Span]:
    """The keywords around a degree, up to the experience that is asked for with it."""
    start = degree_spans(text)[0][0]
    first = tenure.end + 30 if tenure and tenure.start < start else 0
    last = tenure.start if tenure and tenure.start > start else len(text)
    within = (span for span in spans if min(first, start) <= span.start < last)
    return [span for span in within if not names_licence(span.text)]


def _licence_spans(text: str, spans: Sequence[Span], tenure: Tenure | None) -> list[Span]:
    """Keywords that name a licence, are listed with one, or follow "license as" or the like."""
    own: list[Span] = []
    for span in spans:
        before = text[own[-1].end if own else 0 : span.start]
        completes = LICENSED_AS.search(text[max(0, span.start - 50) : span.start])
        is_listed = own and re.fullmatch(r",? (?:or |and/or )?|/| \(", before)
        leads_list = re.match(
            r"(?:/|, |,? or | and )[\w /,+-]{0,30}(?:certif|licen)", text[span.end :]
        )
        follows_tenure = tenure and tenure.end <= span.start <= tenure.end + 25
        if (
            names_licence(span.text)
            or completes
            or is_listed
            or (leads_list and not follows_tenure)
        ):
            own.append(span)
    return own

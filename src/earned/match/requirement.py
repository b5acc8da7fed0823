"""One requirement against the resume: its parts go to their judges, and its best route counts."""

import re
from collections.abc import Iterator, Sequence

from earned.domain.fit import MatchStatus, RequirementMatch
from earned.domain.job import Requirement, RequirementKind
from earned.ingest.posting.cues import calmed, cue
from earned.ingest.posting.keywords import keyword_spans
from earned.ingest.posting.requirements import OTHER_ROUTE, names_licence
from earned.ingest.posting.tenure import Tenure, tenure_asked
from earned.language.sentences import Span
from earned.match.degrees import judge_degree
from earned.match.finding import Finding, all_of, best_of
from earned.match.licences import judge_clearance, judge_licences
from earned.match.lookup import Strength, by_words
from earned.match.needs import needs_of
from earned.match.record import Record
from earned.match.skills import judge_skills, supports_for
from earned.match.soft_skills import judge_soft_skill
from earned.match.years import judge_years

OR_YEARS = re.compile(r",? or (?=(?:at least |a minimum of )?\w+\+? years)", re.IGNORECASE)
NO_ROUTE = re.compile(r"(?i)combination of education|equivalent to|as described in")


def judge(requirement: Requirement, title: str, record: Record) -> Finding:
    text = calmed(requirement.text)
    if requirement.kind is RequirementKind.SOFT_SKILL:
        return judge_soft_skill(text, record)
    if requirement.kind is RequirementKind.CLEARANCE:
        return judge_clearance(text, record)
    is_credential = requirement.kind in (RequirementKind.DEGREE, RequirementKind.LICENCE)
    first, *others = OTHER_ROUTE.split(OR_YEARS.sub("; or ", text) if is_credential else text)
    routes = [first, *(route for route in others if not NO_ROUTE.search(route))]
    findings = [all_of(list(_parts(route, is_credential, title, record))) for route in routes]
    # With another way in, a missing degree bars nobody.
    return best_of(findings)._replace(bars=all(finding.bars for finding in findings))


def as_match(requirement: Requirement, finding: Finding, record: Record) -> RequirementMatch:
    is_met = finding.status is MatchStatus.STRONG_MATCH
    found = [
        keyword
        for keyword in requirement.keywords
        if finding.evidence
        and any(each.strength is Strength.NAMED for each in by_words(keyword, record.mentions))
    ]
    text = calmed(requirement.text)
    lacking = {
        keyword.casefold()
        for need in needs_of(text, keyword_spans(text))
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


def _parts(text: str, is_credential: bool, title: str, record: Record) -> Iterator[Finding]:
    spans: Sequence[Span] = keyword_spans(text)
    tenure = tenure_asked(text)
    degree = cue("requirement_words", "degree").search(text) if is_credential else None
    if degree:
        end = tenure.start if tenure and tenure.start > degree.start() else len(text)
        own = [span for span in spans if degree.start() - 25 <= span.start < end]
        own = [span for span in own if not names_licence(span.text)]
        names_field = re.search(r"(?i)\b(?:in|of)\b|undergrad|\w degree", text[:end])
        yield judge_degree(text, [span.text for span in own if names_field], title, record)
        spans = [span for span in spans if span not in own]
    is_licensed = is_credential and names_licence(text) and (not degree or _any_licence(spans))
    if is_licensed:
        own = _licence_spans(text, spans, tenure)
        yield judge_licences(text, needs_of(text, own), title, record)
        spans = [span for span in spans if span not in own]
    if tenure:
        yield judge_years(text, tenure.years, needs_of(text, spans), title, record)
    elif spans or not (degree or is_licensed):
        yield judge_skills(text, needs_of(text, spans), record)


def _any_licence(spans: Sequence[Span]) -> bool:
    return any(names_licence(span.text) for span in spans)


def _licence_spans(text: str, spans: Sequence[Span], tenure: Tenure | None) -> list[Span]:
    """Keywords that name a licence, are listed with one, or follow "license as" or the like."""
    own: list[Span] = []
    for span in spans:
        before = text[own[-1].end if own else 0 : span.start]
        completes = re.search(
            r"(?i)(?:licens\w+|licence|certif\w+|registration)\w* (?:to practi[cs]e )?(?:as|in) (?:an? )?$",
            text[: span.start],
        )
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

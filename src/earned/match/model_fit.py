"""A model's reading of the fit. It extracts, classifies and quotes; code checks and scores."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, Field

from earned.domain.fact import Fact
from earned.domain.fit import POINTS, Fit, MatchStatus
from earned.domain.job import Job, Requirement, RequirementKind
from earned.ingest.posting.requirements import as_requirement
from earned.ingest.posting.tenure import tenure_asked
from earned.language.grammar import parts_of_speech
from earned.language.words import find_phrase, keys
from earned.llm.facts import quoted_fact
from earned.match.finding import Finding, first_few, missing
from earned.match.fit import fit_from
from earned.match.record import Record
from earned.match.requirement import as_match, judge

PAPERS = (RequirementKind.DEGREE, RequirementKind.LICENCE, RequirementKind.CLEARANCE)
SAME_REQUIREMENT = 0.6


class Item(BaseModel):
    text: str = Field(max_length=600)
    required: bool
    quotes: list[str] = Field(max_length=3)
    status: MatchStatus


class FitReading(BaseModel):
    requirements: list[Item] = Field(min_length=1, max_length=40)


def checked_fit(reading: FitReading, job: Job, record: Record, facts: Sequence[Fact]) -> Fit | None:
    """None if nothing that the model listed is in the posting."""
    listed = dict(_found_in_posting(reading, job))
    if not listed:
        return None
    # Papers and years are matters of record, and no must-have is lost by going unmentioned.
    fixed = [ask for ask in job.requirements if _is_measured(ask)]
    asks = [ask for ask in listed if not any(_is_same(ask, other) for other in fixed)]
    unmentioned = (
        ask
        for ask in job.requirements
        if ask.required and ask.kind is not RequirementKind.DUTY and ask not in fixed
        if not any(_is_same(ask, other) for other in asks)
    )
    findings = []
    for ask in sorted([*asks, *fixed, *unmentioned], key=lambda ask: job.text.find(ask.text)):
        finding = judge(ask, job.title, record)
        if ask in asks and not _is_measured(ask):
            finding = _weighed(ask, listed[ask], finding, record, facts)
        findings.append((ask, finding))
    return fit_from(findings, job, record)


def _found_in_posting(reading: FitReading, job: Job) -> Iterator[tuple[Requirement, Item]]:
    taken: list[tuple[int, int]] = []
    for item in reading.requirements:
        typed = item.text.strip(" -•.;")
        if not (span := find_phrase(typed, job.text)):
            continue
        text = typed if typed in job.text else job.text[span[0] : span[1]]
        is_repeat = any(start < span[1] and span[0] < end for start, end in taken)
        if is_repeat or "\n" in text or not keys(text):
            continue
        taken.append(span)
        # One that names no tool or subject is the kind that only a model notices.
        general = Requirement(text=text, required=item.required, kind=RequirementKind.SOFT_SKILL)
        yield as_requirement(text, item.required) or general, item


def _weighed(
    ask: Requirement, item: Item, ours: Finding, record: Record, facts: Sequence[Fact]
) -> Finding:
    match = as_match(ask, ours, record)
    if item.status is MatchStatus.MISSING:
        is_spelled_out = match.found_keywords and not match.missing_keywords
        is_agreed = ours.status is MatchStatus.MISSING
        return ours if is_spelled_out or is_agreed else missing("The model found no evidence.")
    evidence = first_few(filter(None, (quoted_fact(quote, facts) for quote in item.quotes)))
    if not evidence:
        return ours
    ceiling = MatchStatus.STRONG_MATCH
    if any(_is_name(keyword, ask) for keyword in match.missing_keywords):
        has_another = any(_is_name(keyword, ask) for keyword in match.found_keywords)
        ceiling = MatchStatus.PARTIAL_MATCH if has_another else MatchStatus.TRANSFERABLE
    elif not any(keys(" ".join(ask.keywords) or ask.text) & keys(f.quote) for f in evidence):
        ceiling = MatchStatus.PARTIAL_MATCH
    status = min(
        item.status, max(ceiling, ours.status, key=POINTS.__getitem__), key=POINTS.__getitem__
    )
    if status is ours.status and set(evidence).isdisjoint(ours.evidence):
        return ours
    reason = (
        ours.reason if status is ours.status else "The model judged this from the lines quoted."
    )
    return Finding(status, reason, evidence)


def _is_name(keyword: str, ask: Requirement) -> bool:
    """A named tool that the resume never mentions cannot be read into it."""
    is_opening_word = ask.text.startswith(keyword) and parts_of_speech(keyword.split()[0])
    return any(map(str.isupper, keyword[bool(is_opening_word) :]))


def _is_measured(ask: Requirement) -> bool:
    return ask.kind in PAPERS or bool(tenure_asked(ask.text))


def _is_same(first: Requirement, second: Requirement) -> bool:
    one, other = (keys(" ".join(ask.keywords) or ask.text) for ask in (first, second))
    return len(one & other) >= SAME_REQUIREMENT * max(1, min(len(one), len(other)))

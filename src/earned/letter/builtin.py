"""The built-in writer: drafts a letter, and redrafts it until the verifier blocks nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from earned.domain.claim import CheckReport, Claim
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.letter import Answers, Letter, LetterOptions
from earned.domain.resume import Resume
from earned.letter.answers import achievement, greeting
from earned.letter.body import body
from earned.letter.brief import Brief, Line
from earned.letter.closing import closing
from earned.letter.notices import notices
from earned.letter.opening import opening
from earned.letter.qualifications import gap, qualifications, studies
from earned.letter.stories import Story, choose, gather, untold
from earned.letter.themes import with_themes


@dataclass(frozen=True)
class Draft:
    letter: Letter
    left_out: tuple[Claim, ...]
    notices: tuple[str, ...]


def write_letter(
    resume: Resume,
    job: Job,
    fit: Fit,
    sources: Sequence[str],
    answers: Answers,
    options: LetterOptions,
    *,
    today: date,
    check: Callable[[str], CheckReport],
) -> Draft:
    """Each redraft starts afresh without what was blocked, so no sentence is left dangling."""
    brief = Brief(resume, job, fit, sources, answers, options, today)
    stories = gather(brief)
    left_out: dict[str, Claim] = {}
    while True:
        groups = choose(stories, brief)
        spare = untold(stories, [story for group in groups for story in group], brief)
        groups = with_themes(groups, spare, brief)
        paragraphs = _paragraphs(brief, groups)
        salutation = brief.first([greeting(answers.addressee), greeting("")])
        letter = Letter(
            greeting=_text(salutation),
            paragraphs=tuple(filter(None, map(_text, paragraphs))),
            closing=brief.toned("closing"),
            signature=resume.contact.name,
        )
        blocked = check(letter.text).blocked
        lines = [line for paragraph in (salutation, *paragraphs) for line in paragraph]
        refused = _sources(blocked, lines, letter.text) - brief.refused
        if not refused:
            told = [story for group in groups for story in group]
            return Draft(letter, tuple(left_out.values()), tuple(notices(brief, told)))
        left_out |= {claim.text: claim for claim in blocked}
        brief.refused |= refused


def _paragraphs(brief: Brief, groups: Sequence[Sequence[Story]]) -> list[list[Line]]:
    first = opening(brief) + ([] if brief.resume.roles else studies(brief))
    middle = body(groups, brief)
    proud = brief.first([achievement(brief.answers.proud_of)])
    already = " ".join(map(_text, (first, *middle, proud)))
    further = [*proud, *qualifications(brief, already), *gap(brief)]
    # One sentence is too little for a paragraph. The user's result belongs to no employer.
    if len(further) == 1 and not proud:
        (
            first if further[0].text.startswith(("I hold", "I am")) or not middle else middle[-1]
        ).extend(further)
        further = []
    return [first, *middle, further, closing(brief, already)]


def _text(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def _sources(blocked: Sequence[Claim], lines: Sequence[Line], text: str) -> set[str]:
    """The sources of the lines that the blocked claims fall in."""
    found, end = set(), 0
    for line in lines:
        start = text.index(line.text, end)
        end = start + len(line.text)
        if any(claim.start < end and start < claim.end for claim in blocked):
            found.add(line.source)
    return found

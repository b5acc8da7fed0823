"""A basic skill stays basic, and a trial stays a trial."""

import re
from collections.abc import Iterator

from earned.domain.resume import SectionKind
from earned.language.words import find_phrase, keys
from earned.verify.cues import cues, is_claimed
from earned.verify.statement import Statement

RATED_SKILL = re.compile(r"(?:^|[,;:] )([^,;:()]{1,40}) \(([^()]{1,40})\)")
NEAR_WORDS = 2


def reasons(statement: Statement) -> Iterator[str]:
    yield from _skills(statement)
    yield from _trials(statement)


def is_qualified(text: str) -> bool:
    return bool(cues(text, "slight"))


def _skills(statement: Statement) -> Iterator[str]:
    text = statement.text
    lists = (SectionKind.SKILLS, SectionKind.LANGUAGES)
    for fact in statement.evidence.whole.applicant:
        for rated in RATED_SKILL.finditer(fact.quote) if fact.section in lists else ():
            span = is_qualified(rated[2]) and not is_qualified(text) and find_phrase(rated[1], text)
            if not span or not is_claimed(statement, span[0]):
                continue
            before = re.split(r"[,;]| and ", text[: span[0]])[-1].split()[-NEAR_WORDS:]
            if strong := cues(" ".join(before), "strong"):
                yield f"Your resume rates {rated[1]} as “{rated[2]}”, not “{strong[0].text}”."


def _trials(statement: Statement) -> Iterator[str]:
    for cue in cues(statement.text, "rolled_out"):
        clause = statement.clause_at(cue.start)
        fact = statement.edited or clause.nearest
        if fact is None or not is_claimed(statement, cue.start) or cues(statement.text, "trial"):
            continue
        is_same_work = len(keys(clause.text) & keys(fact.quote)) > 1
        trial = cues(fact.quote, "trial")
        if trial and is_same_work and not keys(cue.text) <= keys(fact.quote):
            yield f"Your resume says “{trial[0].text}”, not “{cue.text}”: “{fact.quote}”."

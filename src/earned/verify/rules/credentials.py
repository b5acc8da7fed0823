"""Degrees, certificates and ranks are held: not in progress, lapsed or upgraded."""

import calendar
import re
from collections.abc import Iterator

from earned.domain.fact import Fact
from earned.domain.resume import SectionKind
from earned.language.credentials import degree_level, degrees, is_in_progress, is_lapsed
from earned.language.words import keys, terms
from earned.verify.cues import cues, is_claimed
from earned.verify.evidence import Evidence, keys_of
from earned.verify.statement import Statement

FIELD = re.compile(r"(?: degree)? in ([A-Z][a-z]+(?: [A-Z][a-z]+)*)")
OWN_TITLE = re.compile(r"(?:^|^As |\bI am |\bI was |\bI['’]m |\b[Pp]romoted to )(?:an? |the )?$")
HAS = re.compile(
    r"\b(?:my|(?:have|hold|holder of|with|earned|completed|received)(?: also)? an?) $", re.I
)


def reasons(statement: Statement) -> Iterator[str]:
    if not (cues(statement.text, "not_held") or is_in_progress(statement.text)):
        yield from _unfinished(statement)
    if degrees(statement.text):  # Both read the whole resume.
        yield from _degrees(statement)
        yield from _fields(statement)
    yield from _ranks(statement)


def _degrees(statement: Statement) -> Iterator[str]:
    levels = {m.level for fact in statement.evidence.whole.applicant for m in degrees(fact.quote)}
    # A foreign degree may be any level's equal.
    studies = [
        e
        for e in statement.evidence.resume.entries(SectionKind.EDUCATION)
        if not degree_level(e.heading)
    ]
    for mention in degrees(statement.text):
        is_own = HAS.search(statement.text[: mention.start]) and is_claimed(
            statement, mention.start
        )
        is_above = mention.level > max(levels, default=0) or mention.level > 3
        if (
            is_own
            and mention.level not in levels
            and is_above
            and not (studies and mention.level < 3)
        ):
            named = statement.text[mention.start : mention.end]
            yield f"Your resume shows no such degree (“{named}”)."


def _unfinished(statement: Statement) -> Iterator[str]:
    """A short name, such as MBA or CCRN, that the resume has only as something not held."""
    evidence, text = statement.evidence.whole, statement.text
    for word in terms(text):
        if not word.text.isupper() or len(word.text) < 3:
            continue
        holders = [fact for fact in evidence.applicant if word.key in keys(fact.quote)]
        clause = statement.clause_at(word.start).text
        if not holders or not (cues(clause, "held") or HAS.search(text[: word.start])):
            continue
        if all(_is_unfinished(word.text, fact, evidence) for fact in holders):
            yield f"“{word.text}” is not held according to your resume: “{holders[0].quote}”."


def _is_unfinished(name: str, fact: Fact, evidence: Evidence) -> bool:
    if fact.section not in (SectionKind.EDUCATION, SectionKind.CERTIFICATIONS):
        return False
    entry = evidence.entries.get(fact.entry_id)
    if entry and fact.is_heading and (entry.period.end or "") > evidence.today.isoformat():
        return fact.section is SectionKind.EDUCATION
    # One line may list several: "BLS, ACLS, CCRN (in progress)".
    own = re.split(r"[;\n]|(?:,| and) (?=[A-Z])", fact.quote.partition(name)[2])[0]
    return is_in_progress(own) or is_lapsed(own)


def _fields(statement: Statement) -> Iterator[str]:
    """ "An MS in Biostatistics", where the resume's is in Statistics."""
    evidence, text = statement.evidence.whole, statement.text
    studied = keys_of(
        fact
        for fact in evidence.applicant
        if fact.section is SectionKind.EDUCATION or degrees(fact.quote)
    )
    for mention in degrees(text):
        field = FIELD.match(text, mention.end)
        if not field or field[1].split()[0] in calendar.month_name:
            continue
        if studied and HAS.search(text[: mention.start]) and not keys(field[1]) & studied:
            yield f"Your resume shows no degree in “{field[1]}”."


def _ranks(statement: Statement) -> Iterator[str]:
    for rank in cues(statement.text, "ranks"):
        is_title = OWN_TITLE.search(statement.text[: rank.start])
        is_placed = statement.edited or statement.clause_at(rank.start).place
        is_own = is_placed or (rank.start and not cues(statement.text, "not_a_claim"))
        if is_title and is_own and not keys(rank.text) <= statement.evidence.applicant_keys:
            yield f"No title in your resume says “{rank.text}”."

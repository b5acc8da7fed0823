"""Whether the applicant holds the degree that a requirement asks for."""

import re
from collections.abc import Sequence

from earned.domain.fit import MatchStatus
from earned.domain.resume import SectionKind
from earned.language.credentials import DegreeLevel, degree_level, degrees
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase, keys
from earned.match.finding import Finding, listed, missing
from earned.match.lookup import core_terms, narrower_than
from earned.match.record import WORK, Mention, Record
from earned.match.years import roles_like, years_in

RELATED_FIELD = 0.5
YEARS_FOR_A_DEGREE = 4
OR_RELATED = re.compile(r"\b(?:related|relevant|similar|equivalent|quantitative|technical)\b", re.I)
OR_EXPERIENCE = re.compile(
    r"\b(?:or|lieu of)\b[\w ,'’-]{0,60}\b(?:experience|combination)|\bor equivalent\W*$", re.I
)
IN_GENERAL = {
    DegreeLevel.SECONDARY: r"high school(?: or equivalent| education)",
    DegreeLevel.MASTER: r"post-?graduate|advanced degree",
}
STUDENTS_WANTED = re.compile(r"\b(?:pursuing|enrolled|studying|working towards?|to graduate)", re.I)


def judge_degree(text: str, fields: Sequence[str], title: str, record: Record) -> Finding:
    level = _level_asked(text)
    professions = _professions(text)
    fields = professions or fields
    high_enough = [mention for mention in record.mentions if (_level(mention) or 0) >= level]
    held = [each for each in high_enough if each.is_held or STUDENTS_WANTED.search(text)]
    if level is DegreeLevel.SECONDARY:  # Whoever is at college has finished school.
        held += [each for each in high_enough if _level(each) is not DegreeLevel.SECONDARY]
    in_field = [each for each in held if _is_in_field(each, fields, text, record)]
    if in_field:
        reason = "The resume shows a degree of this level" + (" and field." if fields else ".")
        if level is DegreeLevel.SECONDARY:
            reason = "The resume shows education to this level."
        return Finding(MatchStatus.STRONG_MATCH, reason, (in_field[0].fact,))
    if OR_EXPERIENCE.search(text):
        roles = roles_like(title, record)
        if years_in(roles, record) >= YEARS_FOR_A_DEGREE:
            reason = "The resume shows no such degree, but years of work that may count instead."
            evidence = (record.heading_of(roles[0]),)
            return Finding(MatchStatus.PARTIAL_MATCH, reason, evidence)
    if held and not professions:
        is_near = any(keys(field) & held[0].keys - keys("science arts") for field in fields)
        reason = f"The resume shows a degree of this level, but not in {listed(fields, 'or')}."
        return Finding(
            MatchStatus.PARTIAL_MATCH if is_near else MatchStatus.TRANSFERABLE,
            reason,
            (held[0].fact,),
        )
    unfinished = [mention for mention in high_enough if not mention.is_held]
    reason = "The resume does not show this degree."
    if unfinished:
        reason = (
            f"This is not finished, so it does not count yet: {unfinished[0].text.rstrip('.')}."
        )
    return missing(reason, bars=not OR_EXPERIENCE.search(text))


def _level_asked(text: str) -> DegreeLevel:
    """The lowest that will do."""
    levels = [mention.level for mention in degrees(text)]
    levels += [level for level, words in IN_GENERAL.items() if re.search(words, text, re.I)]
    return min(levels, default=DegreeLevel.BACHELOR)


def _level(mention: Mention) -> DegreeLevel | None:
    """A degree named in a role's bullet is usually someone else's."""
    is_own = mention.fact.section not in (*WORK, SectionKind.SKILLS)
    level = degree_level(mention.text) if is_own else None
    is_schooling = mention.fact.section is SectionKind.EDUCATION and mention.fact.is_heading
    is_diploma = is_schooling and re.search(r"(?i)diploma|high school", mention.text)
    return level or (DegreeLevel.SECONDARY if is_diploma else None)


def _professions(text: str) -> list[str]:
    """The fields that short forms carry, when all that are named do: a BSN is in nursing."""
    forms = [text[start:end] for _, start, end in degrees(text)]
    fields = [_fields_of(form) for form in forms]
    return [field for named in fields for field in named] if all(fields) else []


def _fields_of(text: str) -> list[str]:
    return [
        field
        for field, forms in word_lists("implied").items()
        if any(degree_level(form) and find_phrase(form, text) for form in forms)
    ]


def _is_in_field(mention: Mention, fields: Sequence[str], text: str, record: Record) -> bool:
    if not fields or set(fields) & set(_fields_of(mention.text)):
        return True
    for core in (frozenset(term.key for term in core_terms(field)) for field in fields):
        if core <= mention.keys or any(find_phrase(f, mention.text) for f in narrower_than(core)):
            return True
    studied = re.split(r"[,|(–—]| - ", re.sub(r"^.{0,45}?(?: in |\.,? )", "", mention.text))[0]
    return bool(OR_RELATED.search(text)) and record.nearest(studied, fields)[0] >= RELATED_FIELD

"""Titles, employers, their order and their dates, as the headings give them."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice, product

from earned.domain.period import Period, years_covered
from earned.domain.resume import Entry, SectionKind
from earned.language.numerals import UNITS
from earned.language.openings import is_limited
from earned.verify.evidence import Evidence
from earned.verify.proof.frames import fillings
from earned.verify.proof.posts import by_employer, by_title, has_ended, is_before, section_of
from earned.verify.proof.result import Proof
from earned.verify.proof.setting import entries_meant
from earned.verify.proof.wording import name_of
from earned.verify.statement import Statement

POSTS = ("current", "past", "earlier", "any")
MOST_READINGS = 50
LESSER_POST = re.compile(r"\b(?:acting|interim|intern(?:ship)?|trainee|student|volunteer)\b", re.I)
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip


def career(statement: Statement) -> Proof | None:
    text, evidence = statement.text, statement.evidence
    subject = re.search(r"\bI\b", text)
    for start in dict.fromkeys([0, subject.start() if subject else 0]):
        for filling in fillings(text[start:], "career"):
            allowed = entries_meant(text[:start], statement)
            slots = [slot for slot in filling if slot in POSTS]
            choices = product(*(_candidates(slot, filling[slot], evidence) for slot in slots))
            for entries in islice(choices, MOST_READINGS):
                is_allowed = allowed is None or entries[0] in allowed
                if is_allowed and _holds(dict(zip(slots, entries, strict=True)), filling, evidence):
                    return Proof(tuple(evidence.headings[entry.id] for entry in entries))
    return None


def unbroken_years(first: Entry, roles: Sequence[Entry], today: date) -> int | None:
    """Whole years from the start of a role until today, if nearly all were spent in work."""
    since = Period(start=first.period.start, current=True)
    later = (role.period for role in roles if (role.period.start or "") >= (since.start or ""))
    elapsed, worked = years_covered([since], today), years_covered(later, today)
    return int(worked) if elapsed - worked < 1 else None


def _candidates(slot: str, phrase: str, evidence: Evidence) -> list[Entry]:
    """A bare employer stands only for a job, and a title only if nothing beside it limits it."""
    named = [
        entry
        for entry in by_title(phrase, evidence)
        if not LESSER_POST.search(entry.detail) or is_limited(entry.title)
    ]
    if at := re.match(r"(?:at|with|for) ", phrase):
        named = by_employer(phrase[at.end() :], evidence)
    return [
        entry
        for entry in named
        if section_of(entry, evidence) is SectionKind.EXPERIENCE
        and (slot != "current" or entry.period.current)
        and (slot not in ("past", "earlier") or has_ended(entry))
    ]


def _holds(posts: Mapping[str, Entry], filling: Mapping[str, str], evidence: Evidence) -> bool:
    first = posts.get("earlier") or next(iter(posts.values()))
    others = [entry for entry in posts.values() if entry is not first]
    if "earlier" in posts and not all(is_before(first, other) for other in others):
        return False
    dated = first if "employer" in filling or "years" in filling else next(iter(posts.values()))
    period = dated.period
    if "employer" in filling:
        there = by_employer(filling["employer"], evidence)
        if not all(entry in there for entry in posts.values()):
            return False
        if unbroken_years(first, there, evidence.today) is None:
            return False
    if "years" in filling:
        years = unbroken_years(first, evidence.resume.roles, evidence.today)
        if str(UNITS.get(filling["years"].lower(), filling["years"])) != str(years):
            return False
    dates = {"start": period.start, "end": period.end}
    return all(_is_date(filling[slot], iso) for slot, iso in dates.items() if slot in filling)


def _is_date(said: str, iso: str | None) -> bool:
    year, _, month = (iso or "").partition("-")
    named = (MONTHS[int(month[:2]) - 1],) if month else ()
    return name_of(said) in ((year,), (*named, year))

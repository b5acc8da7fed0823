"""Degrees, licences and skills that the resume lists outright, with nothing that limits them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import islice

from earned.domain.fact import Fact
from earned.domain.resume import Entry, SectionKind
from earned.language.credentials import degrees, is_in_progress, is_lapsed
from earned.language.openings import phrase_pattern
from earned.language.words import find_phrase, terms
from earned.verify.evidence import Evidence
from earned.verify.proof.frames import MOST_SPLITS, after, fillings, items
from earned.verify.proof.posts import by_employer
from earned.verify.proof.result import Proof
from earned.verify.proof.wording import name_of
from earned.verify.rules.scope import is_qualified
from earned.verify.statement import Statement

YEAR = re.compile(r"\b(?:19|20)\d\d\b")
DATED = re.compile(r"\s*(?:\([^()]{0,30}\d{4}\)|[-–—|]?\s?(?:\w{3,9}\.? )?(?:19|20)\d\d\b.*)")
COMMA = re.compile(r"\s?[,|•·]\s?(?![^()]{0,80}\))")
GRADE = re.compile(
    r",? \(?(?:\d\.\d|GPA|(?:summa |magna )?cum laude|with hono|minor|first class)", re.I
)
PART_DONE = re.compile(r"\b\d[\d,]* of \d")
GENERIC = ("certification", "certifications", "credential", "credentials", "in", "degree")

Name = tuple[str, ...]


def is_held(text: str, today: date) -> bool:
    """Nothing says that it is unfinished, expired, or dated in the future."""
    years = [int(year) for year in YEAR.findall(text)]
    if re.search(r"\b(?:expires?|exp|valid|through|until|renews?)\b", text, re.IGNORECASE):
        is_timely = max(years, default=today.year + 1) > today.year
    else:
        is_timely = max(years, default=0) <= today.year
    is_doubtful = PART_DONE.search(text) or phrase_pattern("framing", "not_held").search(text)
    return is_timely and not (is_doubtful or is_in_progress(text) or is_lapsed(text))


def is_graduate(entry: Entry, today: date) -> bool:
    end = entry.period.end or entry.period.start or ""
    is_over = not entry.period.current and end < today.isoformat()[: len(end) or None]
    is_unfinished = any(is_in_progress(passage.text) for passage in entry.passages)
    return is_over and not is_unfinished and is_held(entry.heading or entry.label, today)


def is_studying(entry: Entry, today: date) -> bool:
    end = entry.period.end or entry.period.start or ""
    return entry.period.current or end > today.isoformat()


def held_certificates(fact: Fact, today: date) -> Iterator[str]:
    """The names in a line of certificates, without their dates."""
    if fact.section is not SectionKind.CERTIFICATIONS or (fact.entry_id and not fact.is_heading):
        return
    label, colon, _ = fact.quote.partition(":")
    if colon and not is_held(label, today):
        return
    for part in fact.quote.split(";"):
        if is_held(part, today):
            names = (DATED.sub("", name).strip(" .") for name in COMMA.split(part.split("\n")[0]))
            yield from filter(None, names)


def listed_skills(fact: Fact) -> Iterator[str]:
    """The names in a line of skills, but for those that it rates as slight."""
    if fact.section not in (SectionKind.SKILLS, SectionKind.LANGUAGES):
        return
    label, colon, _ = fact.quote.partition(":")
    if _is_slight(fact.place) or (colon and _is_slight(label)):
        return
    for part in fact.quote.split(";"):
        for name in COMMA.split(part):
            if _is_slight(name) and "(" not in name:
                break  # "Learning Go, Rust" limits the rest too.
            if not _is_slight(name):
                yield from items(re.sub(r"\s?\(.*|^[^:]*:", "", name).strip(" ."))


def _is_slight(text: str) -> bool:
    rest = re.sub(r"(?i)\b(?:machine|deep) learning", "", text)
    return (
        is_qualified(rest)
        or is_in_progress(rest)
        or bool(phrase_pattern("framing", "not_held").search(rest))
    )


def credentials(statement: Statement) -> Proof | None:
    evidence = statement.evidence
    for name, is_so in (("studying", is_studying), ("held", is_graduate)):
        for filling in fillings(statement.text, name):
            found = [_credential(slot, text, evidence, is_so) for slot, text in filling.items()]
            if all(found):
                return Proof(tuple(dict.fromkeys(fact for facts in found for fact in facts)))
    return None


def _credential(
    slot: str, text: str, evidence: Evidence, is_so: Callable[[Entry, date], bool]
) -> list[Fact]:
    if slot == "degree":
        return [
            evidence.headings[entry.id]
            for entry in evidence.resume.entries(SectionKind.EDUCATION)
            if entry.id in evidence.headings
            and is_so(entry, evidence.today)
            and _bare(text) in _degree_names(entry)
        ][:1]
    held = {
        _bare(name): fact
        for fact in evidence.applicant
        for name in held_certificates(fact, evidence.today)
    }
    # A name may hold "and" itself, as a Property and Casualty licence does.
    pairs = ([text[: cut.start()], text[cut.end() :]] for cut in re.finditer(" and ", text))
    readings = ([text], items(text), *islice(pairs, MOST_SPLITS))
    return next(filter(None, (_all_of(names, held, _bare) for names in readings)), [])


def _degree_names(entry: Entry) -> set[Name]:
    """The title, whole or as far as a comma, with or without the school."""
    named = degrees(entry.title)
    cuts = [cut.start() for cut in re.finditer(rf",| \(|$|{GRADE.pattern}", entry.title, re.I)]
    titles = [entry.title[:cut] for cut in cuts if not named or cut >= named[0].end]
    schools = ["", f" from {entry.organization}", f" at {entry.organization}"]
    return {_bare(title + school) for title in titles for school in schools}


def _bare(text: str) -> Name:
    return tuple(word for word in name_of(text) if word not in GENERIC)


def _all_of(
    names: Iterable[str], known: Mapping[Name, Fact], key: Callable[[str], Name]
) -> list[Fact]:
    found = [known.get(key(name)) if key(name) else None for name in names]
    return [fact for fact in found if fact] if all(found) else []


def skills(statement: Statement) -> Proof | None:
    text = after(statement.text, "links") or statement.text
    for filling in fillings(text, "skills"):
        if facts := used(filling["skills"], filling.get("employer"), statement.evidence):
            return Proof(facts)
    return None


def used(names: str, employer: str | None, evidence: Evidence) -> tuple[Fact, ...]:
    """Evidence that each skill is listed and, given an employer, named in the work done there.

    Work alone will not do: a recruiter who hired Java developers has not used Java.
    """
    listed = {_skill(name): fact for fact in evidence.applicant for name in listed_skills(fact)}
    facts = _all_of(items(names), listed, _skill)
    if facts and employer:
        ids = {entry.id for entry in by_employer(employer, evidence)}
        work = [f for f in evidence.applicant if f.entry_id in ids and not f.is_heading]
        shown = [next((f for f in work if shows_use(f.quote, name)), None) for name in items(names)]
        facts = [*filter(None, shown), *facts] if all(shown) else []
    return tuple(dict.fromkeys(facts))


def shows_use(work: str, skill: str) -> bool:
    is_denied = phrase_pattern("framing", "not_used").search(work)
    return find_phrase(skill, work) is not None and not is_denied


def _skill(name: str) -> Name:
    return tuple(term.key for term in terms(name))

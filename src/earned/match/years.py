"""Years of experience, counted from the dates of the roles that show the subject."""

import re
from collections.abc import Sequence

from earned.domain.fit import MatchStatus
from earned.domain.period import years_covered
from earned.domain.resume import Entry
from earned.ingest.posting.cues import calmed, cue
from earned.language.words import keys
from earned.match.finding import Finding, first_few, listed, missing
from earned.match.lookup import Strength, by_words, core_terms, is_name
from earned.match.needs import Need
from earned.match.record import Record
from earned.match.skills import judge_skills

SAME_FIELD, SAME_OCCUPATION = 0.5, 0.55
ANY_WORK = re.compile(r"(?i)years? of (?:full-time |paid )?work experience\W*$")


def judge_years(
    text: str, years: float, needs: Sequence[Need], title: str, record: Record
) -> Finding:
    if needs:
        roles = [role for role in record.roles if _shows(role, needs, record)]
    else:
        roles = list(record.roles) if ANY_WORK.search(text) else roles_like(title, record)
    subject = listed(map(lambda need: listed(need, "or"), needs)) if needs else "this kind of work"
    skills = judge_skills(text, needs, record) if needs else None
    held = years_covered((role.period for role in roles), record.today)
    if not held:
        if skills is None or skills.status is MatchStatus.MISSING:
            return missing(f"No dated role shows {subject}.")
        status = min(skills.status, MatchStatus.PARTIAL_MATCH, key=_rank)
        reason = f"{skills.reason} No dated role shows it, so the years cannot be counted."
        return Finding(status, reason, skills.evidence)
    lacks_tool = any(
        all(map(is_name, need)) and not _years_suffice(need, years, record) for need in needs
    )
    is_enough = held >= years and not lacks_tool
    reason = f"Roles that show {subject} cover {_span(held)}; the posting asks for {_span(years)}."
    if held >= years and lacks_tool:
        reason = f"Related roles cover {_span(held)}, but not all of them show {subject}."
    headings = [record.in_entry[role.id][0].fact for role in roles]
    shown = [fact for fact in (skills.evidence if skills else ()) if fact.entry_id]
    status = MatchStatus.STRONG_MATCH if is_enough else MatchStatus.PARTIAL_MATCH
    return Finding(status, reason, first_few([*shown[:1], *headings]))


def roles_like(title: str, record: Record) -> list[Entry]:
    """Roles in the occupation that the job's title names; all roles when it has no title."""
    return [role for role in record.roles if not title or is_same_field(title, role.title, record)]


def is_same_field(title: str, other: str, record: Record) -> bool:
    plain = cue("requirement_words", "ranks").sub("", calmed(title))
    return bool(keys(plain) & keys(calmed(other))) or (
        record.similarity(title, other) >= SAME_OCCUPATION
    )


def _rank(status: MatchStatus) -> int:
    return -list(MatchStatus).index(status)


def _years_suffice(need: Need, years: float, record: Record) -> bool:
    periods = (role.period for role in record.roles if _meets(role, need, record))
    return years_covered(periods, record.today) >= years


def _shows(role: Entry, needs: Sequence[Need], record: Record) -> bool:
    """The first need is the subject; later ones qualify it, and half of all will also do."""
    met = [_meets(role, need, record) for need in needs]
    return met[0] or sum(met) * 2 >= len(met)


def _meets(role: Entry, need: Need, record: Record) -> bool:
    mentions = [mention for mention in record.in_entry.get(role.id, ()) if not mention.is_slight]
    offered = frozenset().union(*(mention.keys for mention in mentions))
    for keyword in need:
        if any(each.strength >= Strength.IMPLIED for each in by_words(keyword, mentions)):
            return True
        core = {term.key for term in core_terms(keyword)}
        in_title = core & keys(calmed(role.title))
        if not is_name(keyword) and (
            (in_title and core <= offered) or record.similarity(keyword, role.title) >= SAME_FIELD
        ):
            return True
    return False


def _span(years: float) -> str:
    """Rounded down, so that the resume is never credited with more than it has."""
    whole, months = divmod(round(years * 12), 12)
    parts = ((whole, "year"), (months, "month"))
    return (
        " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count) or "none"
    )

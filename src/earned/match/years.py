"""Years of experience, counted from the dates of the roles that show the subject."""

import re
from collections.abc import Iterable, Sequence

from earned.domain.fit import MatchStatus
from earned.domain.period import years_covered
from earned.domain.resume import Entry, SectionKind
from earned.ingest.posting.casing import calmed, is_everyday
from earned.ingest.posting.cues import cue
from earned.language.words import find_phrase, keys
from earned.match.finding import Finding, first_few, listed, missing
from earned.match.lookup import (
    Strength,
    by_words,
    core_terms,
    is_name,
    is_other_trade,
    narrower_than,
)
from earned.match.needs import Need
from earned.match.record import Mention, Record
from earned.match.skills import judge_skills

NOT_FOREIGN, NEAR_FIELD, SAME_OCCUPATION, SAME_FIELD = 0.3, 0.5, 0.55, 0.72
OWN_FIELD = 0.35
DOER = r"\w?(?:er|or|ist|ian|ant|t)"
ANY_WORK = re.compile(r"(?i)years? of (?:full-time |paid )?work experience\W*$")


def judge_years(
    text: str, years: float, needs: Sequence[Need], title: str, record: Record
) -> Finding:
    if needs:
        roles = [role for role in record.roles if _shows(role, needs, record)]
    else:
        roles = list(record.roles) if ANY_WORK.search(text) else roles_like(title, record)
    subject = listed(listed(need, "or") for need in needs) if needs else "this kind of work"
    held = years_in(roles, record)
    if not held:
        return _without_dates(text, needs, subject, title, record)
    lacks_tool = any(
        years_in([role for role in record.roles if _meets(role, need, record)], record) < years
        for need in needs
        if all(map(is_name, need))
    )
    reason = f"Roles that show {subject} cover {_span(held)}; the posting asks for {_span(years)}."
    if held >= years and lacks_tool:
        reason = f"Related roles cover {_span(held)}, but not all of them show {subject}."
    mentions = [mention for role in roles for mention in record.in_entry[role.id]]
    shown = [
        each.mention.fact
        for need in needs[:1]
        for word in need
        for each in by_words(word, mentions)
    ]
    evidence = first_few([*shown[:1], *(record.heading_of(role) for role in roles)])
    is_enough = held >= years and not lacks_tool
    return Finding(
        MatchStatus.STRONG_MATCH if is_enough else MatchStatus.PARTIAL_MATCH, reason, evidence
    )


def years_in(roles: Sequence[Entry], record: Record) -> float:
    return years_covered((role.period for role in roles), record.today)


def _without_dates(
    text: str, needs: Sequence[Need], subject: str, title: str, record: Record
) -> Finding:
    """No dated role shows the subject, but a list of skills or a neighbouring role may."""
    reason = f"No dated role shows {subject}."
    if not needs:
        return missing(reason)
    skills = judge_skills(text, needs[:1], record)
    if skills.status in (MatchStatus.STRONG_MATCH, MatchStatus.PARTIAL_MATCH):
        reason = f"{skills.reason} No dated role shows it, so the years cannot be counted."
        return Finding(MatchStatus.PARTIAL_MATCH, reason, skills.evidence)
    fields = [word for word in needs[0] if len(core_terms(word)) > 1 or not is_name(word)]
    # Years in the job's own field are near to years in a job of the same kind.
    is_own_field = bool(title) and record.nearest(title, fields)[0] >= OWN_FIELD
    for role in record.roles:
        is_same_job = is_own_field and record.similarity(title, role.title) >= NEAR_FIELD
        if is_same_job or record.nearest(role.title, fields)[0] >= NEAR_FIELD:
            reason += f" The work as {role.title} is related."
            return Finding(MatchStatus.TRANSFERABLE, reason, (record.heading_of(role),))
    tools = [need for need in needs[1:] if all(map(is_name, need))]
    if tools and not skills.evidence and (used := judge_skills(text, tools, record)).evidence:
        skills = used._replace(status=MatchStatus.TRANSFERABLE)
    return skills._replace(reason=f"{reason} {skills.reason}" if skills.evidence else reason)


def roles_like(title: str, record: Record) -> list[Entry]:
    """Roles in the occupation that the job's title names; all roles when it has no title."""
    return [role for role in record.roles if not title or is_same_field(title, role.title, record)]


def is_same_field(title: str, other: str, record: Record) -> bool:
    plain = cue("requirement_words", "ranks").sub("", calmed(title))
    return bool(_in_title(keys(plain), other)) or (
        record.similarity(title, other) >= SAME_OCCUPATION
    )


def _shows(role: Entry, needs: Sequence[Need], record: Record) -> bool:
    """The first need is the subject and later ones qualify it; most of them will also do."""
    met = [_meets(role, need, record) for need in needs]
    return met[0] or sum(met) * 2 > len(met)


def _meets(role: Entry, need: Need, record: Record) -> bool:
    mentions = [mention for mention in record.in_entry[role.id] if not mention.is_slight]
    return any(
        _in_its_work(keyword, role, mentions, record)
        or _in_its_title(keyword, role, mentions, record)
        for keyword in need
    )


def _in_its_work(keyword: str, role: Entry, mentions: Sequence[Mention], record: Record) -> bool:
    """One passing "sales" does not turn an engineer's years into years in sales."""
    found = [each for each in by_words(keyword, mentions) if each.strength >= Strength.IMPLIED]
    if len(found) != 1 or is_name(keyword) or len(core_terms(keyword)) > 1:
        return bool(found)
    is_firm = found[0].through or found[0].mention.fact.is_heading or not is_everyday(keyword)
    return (
        bool(is_firm)
        or record.embedder is None
        or record.similarity(keyword, role.title) >= NOT_FOREIGN
    )


def _in_its_title(keyword: str, role: Entry, mentions: Sequence[Mention], record: Record) -> bool:
    """ "Science teaching" is shown by a teacher who mentions science, not by every teacher."""
    if is_other_trade(keyword, keys(calmed(role.title))):
        return False
    core = {term.key for term in core_terms(keyword)}
    in_title = _in_title(core, role.title)
    if len(in_title) > 1:
        # Where the title names most of the subject, the summary may supply the rest.
        summary = (each for each in record.mentions if each.fact.section is SectionKind.SUMMARY)
        mentions = [*mentions, *summary]
    if in_title and not core.difference(in_title, *(mention.keys for mention in mentions)):
        return True
    # A nurse on a telemetry ward has done acute care nursing.
    kinds = narrower_than(frozenset(core - in_title)) if in_title else ()
    if any(find_phrase(kind, mention.text) for kind in kinds for mention in mentions):
        return True
    return not is_name(keyword) and record.similarity(keyword, role.title) >= SAME_FIELD


def _in_title(wanted: Iterable[str], title: str) -> set[str]:
    """Keys that a job title holds, also as the name of who does it: "audit" in "Auditor"."""
    titled = keys(re.sub(r"(?i)\banalyst\b", "analyst analysis", calmed(title)))
    return {
        key
        for key in wanted
        if key in titled
        or (len(key) > 3 and any(re.fullmatch(rf"{re.escape(key)}{DOER}", each) for each in titled))
    }


def _span(years: float) -> str:
    """Rounded down, so that the resume is never credited with more than it has."""
    whole, months = divmod(round(years * 12), 12)
    parts = ((whole, "year"), (months, "month"))
    return (
        " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count) or "none"
    )

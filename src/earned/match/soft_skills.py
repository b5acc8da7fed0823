"""Soft skills, which a resume shows only indirectly and which never make a fit alone."""

from earned.domain.fit import MatchStatus
from earned.ingest.posting.cues import cue
from earned.ingest.posting.keywords import soft_skills_named
from earned.language.wordlists import word_lists
from earned.match.finding import Finding, first_few, missing
from earned.match.record import WORK, Record

EXAMPLES_OF_A_HABIT = 3


def judge_soft_skill(text: str, record: Record) -> Finding:
    names = [
        name for name in soft_skills_named(text) if f"{name}_shown" in word_lists("soft_skills")
    ]
    at_work = [
        mention.fact
        for mention in record.mentions
        if mention.fact.section in WORK and not mention.fact.is_heading
        if any(cue("soft_skills", f"{name}_shown").search(mention.text) for name in names)
    ]
    if at_work:
        reason = "The resume shows work that calls for this."
        is_habit = len(set(at_work)) >= EXAMPLES_OF_A_HABIT
        status = MatchStatus.STRONG_MATCH if is_habit else MatchStatus.PARTIAL_MATCH
        return Finding(status, reason, first_few(at_work))
    claimed = [
        each.fact for each in record.mentions if set(names) & set(soft_skills_named(each.text))
    ]
    if claimed:
        reason = "The resume names this, but gives no example of it."
        return Finding(MatchStatus.TRANSFERABLE, reason, first_few(claimed[:1]))
    return missing("The resume gives no example of this.")

"""Whether the resume shows the tools and subjects that a requirement names."""

import re
from collections.abc import Sequence
from itertools import pairwise

from earned.domain.fit import MatchStatus
from earned.ingest.posting.cues import cue
from earned.language.words import find_phrase
from earned.match.finding import Finding, first_few, listed, missing
from earned.match.lookup import Strength, Support, by_meaning, by_words, core_terms, is_name
from earned.match.needs import Need
from earned.match.record import WORK, Record

OBJECT_GAP = re.compile(r" (?:(?!and |or |in |of |with )[\w-]+ ){0,2}")
NAME_WEIGHT = 2
STRONG_SHARE, PARTIAL_SHARE = 0.8, 0.25
SAME_TOPIC, LIKE_WORK, SAME_WORK = 0.2, 0.45, 0.6


def judge_skills(text: str, needs: Sequence[Need], record: Record) -> Finding:
    supports = {need: supports_for(need, text, record) for need in needs}
    for need, tool in pairwise(needs):
        supports[need] = _done_with(need, tool, text, supports[tool]) + supports[need]
        supports[need].sort(key=lambda support: -support.strength)
    best = [found[0] for found in supports.values() if found]
    weights = {need: NAME_WEIGHT if all(map(is_name, need)) else 1 for need in needs}
    earned = sum(weights[need] * found[0].strength for need, found in supports.items() if found)
    share = earned / max(sum(weights.values()), 1)
    direct = [support for support in best if support.strength > Strength.RELATED]
    lacks_name = any(
        weights[need] == NAME_WEIGHT and not (found and found[0].strength >= Strength.IMPLIED)
        for need, found in supports.items()
    )
    is_slight = any(support.strength is Strength.SLIGHT for support in best)
    # "Managing infrastructure with Terraform" is not half met by the word "infrastructure".
    if lacks_name:
        direct = [each for each in direct if is_name(each.keyword) or " " in each.keyword]
    if share >= STRONG_SHARE and not lacks_name and not is_slight:
        status = MatchStatus.STRONG_MATCH
    elif direct and share >= PARTIAL_SHARE:
        status = MatchStatus.PARTIAL_MATCH
    elif share >= Strength.RELATED / 2 or any(is_name(each.keyword) for each in direct):
        status = MatchStatus.TRANSFERABLE
    else:
        return _like_work(text, needs, record)
    others = [support for found in supports.values() for support in found[1:]]
    as_good = [support for support in others if support.strength >= Strength.IMPLIED]
    ranked = sorted(best, key=lambda support: -support.strength) + as_good
    unmet = [need for need, found in supports.items() if not found]
    return Finding(status, _reason(best, unmet), first_few(each.mention.fact for each in ranked))


def supports_for(need: Need, text: str, record: Record) -> list[Support]:
    """Best first. One everyday word, such as "charge", counts only where the topic is the same."""
    found = [
        support
        for keyword in need
        for support in by_words(keyword, record.mentions)
        if _is_on_topic(support, text, record)
    ] or [support for keyword in need for support in by_meaning(keyword, record)]
    found = [each for each in found if not _lacks_command(each, text)]
    return sorted(found, key=lambda each: (-each.strength, each.mention.fact.section not in WORK))


def not_shown(needs: Sequence[Need]) -> str:
    names = [listed(need, "or") for need in needs] or ["this"]
    return f"The resume does not show {listed(names, 'or')}."


def _done_with(need: Need, tool: Need, text: str, uses: Sequence[Support]) -> list[Support]:
    """ "A Kafka pipeline" shows "event pipelines with Kafka": the same thing, by the same tool."""
    subject = need[-1]
    is_means = re.search(rf"{re.escape(subject)} (?:with|in|using|on) {re.escape(tool[0])}", text)
    if not is_means or is_name(subject) or " " not in subject:
        return []
    return [
        Support(subject, Strength.IMPLIED, use.mention, thing)
        for use in uses
        if is_name(use.keyword) and use.strength >= Strength.IMPLIED
        if find_phrase(thing := f"{use.keyword} {subject.split()[-1]}", use.mention.text)
    ]


def _lacks_command(support: Support, text: str) -> bool:
    """ "Leading a shift" is not shown by working one, nor "supervising aides" by being one."""
    before = text[: max(text.casefold().find(support.keyword.casefold()), 0)]
    verbs = list(cue("requirement_words", "leading").finditer(before))
    is_object = verbs and OBJECT_GAP.fullmatch(before, verbs[-1].end())
    if not is_object or is_name(support.keyword) or len(core_terms(support.keyword)) > 1:
        return False
    shown = f"{support.mention.text} {support.mention.fact.place.partition(',')[0]}"
    return not cue("requirement_words", "in_charge").search(shown)


def _is_on_topic(support: Support, text: str, record: Record) -> bool:
    if record.embedder is None or is_name(support.keyword) or support.through:
        return True
    is_phrase = len(core_terms(support.keyword)) > 1 and support.strength is Strength.NAMED
    return is_phrase or record.similarity(text, support.mention.text) >= SAME_TOPIC


def _like_work(text: str, needs: Sequence[Need], record: Record) -> Finding:
    """Work that means the same in other words. It cannot stand in for a named tool."""
    work = [mention for mention in record.mentions if mention.fact.section in WORK]
    similarity, index = record.nearest(text, [mention.text for mention in work])
    if similarity < LIKE_WORK or any(all(map(is_name, need)) for need in needs):
        # A lone everyday word, out of its sentence, would not say what is missing.
        is_telling = any(is_name(name) or " " in name for need in needs for name in need)
        is_whole = len(text.split()) <= 3
        return missing(not_shown(needs if is_telling or is_whole else ()))
    is_same = similarity >= SAME_WORK and not work[index].is_slight
    status = MatchStatus.PARTIAL_MATCH if is_same else MatchStatus.TRANSFERABLE
    return Finding(status, "The resume shows similar work, in other words.", (work[index].fact,))


def _reason(best: Sequence[Support], unmet: Sequence[Need]) -> str:
    shown = [_shown(each) for each in best if each.strength >= Strength.IMPLIED]
    slight = [each.keyword for each in best if each.strength is Strength.SLIGHT]
    in_part = [each.keyword for each in best if each.strength is Strength.IN_PART]
    related = [each for each in best if each.strength is Strength.RELATED]
    parts = [
        shown and f"The resume shows {listed(shown)}.",
        slight and f"It has {listed(slight)} only at a basic level or from study.",
        in_part and f"It comes close to {listed(in_part)}.",
        *(f"It has {each.through}, which is related to {each.keyword}." for each in related[:2]),
        unmet and not_shown(unmet).replace("The resume", "It"),
    ]
    reason = " ".join(part for part in parts if isinstance(part, str))
    return reason.replace("It", "The resume", 1) if reason.startswith("It") else reason


def _shown(support: Support) -> str:
    return f"{support.keyword} (through {support.through})" if support.through else support.keyword

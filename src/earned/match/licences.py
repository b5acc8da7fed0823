"""Whether the applicant holds a licence, a certificate or a clearance."""

import re
from collections.abc import Sequence

from earned.domain.fit import MatchStatus
from earned.domain.resume import SectionKind
from earned.ingest.posting.cues import cue
from earned.ingest.posting.requirements import names_licence
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase
from earned.match.finding import Finding, all_of, best_of, missing
from earned.match.lookup import core_terms
from earned.match.needs import Need
from earned.match.record import WORK, Mention, Record
from earned.match.years import is_same_field

DRIVING = re.compile(r"\b(?:driver['’]?s?|driving|full(?: UK)?|clean) licen[cs]e|\bCDL\b", re.I)
CLEARANCES = (
    r"clearance|public trust",
    r"\bsecret\b|\bSC\b",
    r"top secret|\bTS\b|\bDV\b",
    r"\bSCI\b",
)
HOLDS = re.compile(r"(?i)\b(?:hold|earned|obtained|passed|completed|gained|achieved|became|am)\b")


def judge_licences(text: str, needs: Sequence[Need], title: str, record: Record) -> Finding:
    """`needs` name the licences; with none, the licence is the one for the job's own trade."""
    specific = [need for need in needs if any(map(_distinctive, need))] or [("licence",)]
    pool = [mention for mention in record.mentions if _is_credential(mention)]
    return all_of(
        [best_of(_judge(name, text, title, pool, record) for name in need) for need in specific]
    )


def judge_clearance(text: str, record: Record) -> Finding:
    named = [mention for mention in record.mentions if _is_clearance(mention.text)]
    level = min(map(_clearance_level, text.split(" or ")), key=lambda level: level or 9)
    matching = [mention for mention in named if _clearance_level(mention.text) >= level]
    return _held(matching, "this clearance")


def _is_clearance(text: str) -> bool:
    return bool(cue("requirement_words", "clearance").search(text))


def _clearance_level(text: str) -> int:
    named = (rank for rank, level in enumerate(CLEARANCES) if re.search(level, text, re.I))
    return max(named, default=0)


def _is_credential(mention: Mention) -> bool:
    """In a role, a licence counts in its title or where it was gained: not "trained 12 RNs"."""
    if mention.fact.section is SectionKind.CERTIFICATIONS:
        return True
    is_own = mention.fact.section not in WORK or mention.fact.is_heading
    return names_licence(mention.text) and (is_own or bool(HOLDS.search(mention.text)))


def _distinctive(name: str) -> frozenset[str]:
    """The keys that tell this licence from others, without its kind and its issuing state."""
    name = cue("places", "regions").sub("", name)
    generic = cue("requirement_words", "licence_kinds")
    return frozenset(term.key for term in core_terms(name) if not generic.fullmatch(term.text))


def _judge(name: str, text: str, title: str, pool: Sequence[Mention], record: Record) -> Finding:
    wanted = _distinctive(name)
    if DRIVING.search(name if wanted else text) and not find_phrase("CDL", name):
        return _held([each for each in pool if DRIVING.search(each.text)], "a driver's license")
    if wanted:
        narrower = word_lists("implied").get(name, ())
        matching = [
            mention
            for mention in pool
            if wanted <= mention.keys or any(find_phrase(each, mention.text) for each in narrower)
        ]
    else:
        licensed = (each for each in pool if names_licence(each.text))
        matching = [each for each in licensed if is_same_field(title, each.text, record)]
    finding = _held(matching, name if wanted else "this license")
    region = cue("places", "regions").search(text)
    if region and finding.evidence and not any(_is_from(region[0], each) for each in matching):
        reason = f"The resume shows the license, but not for {region[0]}."
        return Finding(MatchStatus.PARTIAL_MATCH, reason, finding.evidence)
    return finding


def _is_from(region: str, mention: Mention) -> bool:
    pairs = (pair.split(">") for pair in word_lists("requirement_words")["postal_codes"])
    code = next((code for name, code in pairs if name == region.lower()), region)
    named = re.search(rf"\b(?:{code}|(?i:{region}|compact|multi-?state))\b", mention.fact.quote)
    return bool(named) and mention.fact.section not in WORK


def _held(matching: Sequence[Mention], name: str) -> Finding:
    """A job title suggests a licence only while nothing says that it lapsed or is still to come."""
    pending = [mention for mention in matching if not mention.is_held]
    held = [
        mention
        for mention in matching
        if mention.is_held
        and not (pending and mention.fact.section in (*WORK, SectionKind.SUMMARY))
    ]
    if held:
        best = min(held, key=lambda each: each.fact.section is not SectionKind.CERTIFICATIONS)
        return Finding(MatchStatus.STRONG_MATCH, f"The resume shows {name}.", (best.fact,))
    if pending:
        return missing(
            f"This is not held today, so it does not count: {pending[0].text}", bars=True
        )
    return missing(f"The resume does not show {name}.", bars=True)

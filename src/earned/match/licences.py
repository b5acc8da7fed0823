"""Whether the applicant holds a licence, a certificate or a clearance."""

import re
from collections.abc import Sequence

from earned.domain.fit import MatchStatus
from earned.domain.resume import SectionKind
from earned.ingest.posting.cues import cue
from earned.ingest.posting.qualifications import names_clearance, names_licence
from earned.language.wordlists import word_lists
from earned.language.words import content_terms, find_phrase
from earned.match.finding import Finding, all_of, best_of, missing
from earned.match.lookup import narrower_than
from earned.match.needs import Need
from earned.match.record import WORK, Mention, Record
from earned.match.years import is_same_field, roles_like

DRIVING = re.compile(r"\b(?:driver['’]?s?|driving|full(?: UK)?|clean) licen[cs]e|\bCDL\b", re.I)
DRIVING_CLASS = re.compile(r"(?:\b[Cc]lass[ -]|\bCDL[ -]|(?<=\b[AB]) or )([ABC])\b")
CLEARANCES = (
    r"clearance|public trust",
    r"\bsecret\b|\bSC\b",
    r"top secret|\bTS\b|\bDV\b",
    r"\bSCI\b",
)
BOARD = re.compile(r"\bboard[ -]certif|\bdiplomate\b", re.IGNORECASE)
"""A specialist's standing, which the licence to practise does not bring."""
MULTISTATE = re.compile(r"\b(?:compact|multi-?state|e?NLC)\b", re.IGNORECASE)
SUGGESTIVE = (*WORK, SectionKind.SUMMARY)
HOLDS = re.compile(r"(?i)\b(?:hold|earned|obtained|passed|completed|gained|achieved|became|am)\b")


def judge_licences(text: str, needs: Sequence[Need], title: str, record: Record) -> Finding:
    """`needs` name the licences; with none, the licence is the one for the job's own trade."""
    specific = [need for need in needs if any(map(_distinctive, need))] or [("licence",)]
    pool = [mention for mention in record.mentions if _is_credential(mention)]
    return all_of(
        [best_of(_judge(name, text, title, pool, record) for name in need) for need in specific]
    )


def judge_clearance(text: str, record: Record) -> Finding:
    named = [mention for mention in record.mentions if names_clearance(mention.text)]
    level = min(map(_clearance_level, text.split(" or ")), key=lambda level: level or 9)
    matching = [mention for mention in named if _clearance_level(mention.text) >= level]
    return _held(matching, "this clearance")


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
    return frozenset(term.key for term in content_terms(name) if not generic.fullmatch(term.text))


def _judge(name: str, text: str, title: str, pool: Sequence[Mention], record: Record) -> Finding:
    wanted = _distinctive(name)
    if DRIVING.search(name if wanted else text) and not find_phrase("CDL", name):
        if driving := [each for each in pool if DRIVING.search(each.text)]:
            return _held(driving, "a driver's license")
        if not re.search(r"(?i)commercial|\bCDL\b|\bclass\b", text):
            return missing("Resumes seldom list a driver's license; add yours if you hold one.")
        return _held([], "a commercial driver's license")
    if wanted:
        narrower = narrower_than(wanted)
        matching = [
            mention
            for mention in pool
            if wanted <= mention.keys
            or _abbreviates(name, mention.text)
            or any(find_phrase(each, mention.text) for each in narrower)
        ]
    elif BOARD.search(text):
        matching = [each for each in pool if BOARD.search(each.text)]
    else:
        matching = [each for each in pool if _licenses_the_trade(each, title, record)]
    if asked := _driving_class(text):
        # Class A covers B and C.
        matching = [each for each in matching if _driving_class(each.fact.quote) <= asked]
    kind = "board certification" if BOARD.search(text) else "this license"
    finding = _held(matching, name if wanted else kind)
    region = cue("places", "regions").search(text)
    if not (region and finding.evidence):
        return finding
    portable = [each for each in matching if each.is_held and MULTISTATE.search(each.fact.quote)]
    if portable and MULTISTATE.search(text):
        return finding._replace(evidence=(portable[0].fact,))
    local = _for_region(finding, region[0], matching, record)
    if portable and local.status is not MatchStatus.STRONG_MATCH:
        reason = f"The resume shows a multistate license; check that {region[0]} accepts it."
        return Finding(MatchStatus.PARTIAL_MATCH, reason, (portable[0].fact,))
    return local


def _driving_class(text: str) -> str:
    """The least class of commercial driver's licence named, if any."""
    return max(DRIVING_CLASS.findall(text), default="") if find_phrase("CDL", text) else ""


def _abbreviates(name: str, text: str) -> bool:
    """Either way round, as with "OCN" and "Oncology Certified Nurse"."""
    pairs = ((name, text), (text, name))
    return any(
        "".join(re.findall(r"\b[A-Z]", long)) in re.findall(r"\b[A-Z]{3,}\b", short)
        for short, other in pairs
        for long in re.findall(r"[A-Z][a-z]+(?: (?:in |of )?[A-Z][a-z]+){2,5}", other)
    )


def _licenses_the_trade(mention: Mention, title: str, record: Record) -> bool:
    if DRIVING.search(mention.text) or not names_licence(mention.text):
        return False
    is_licence = re.search(r"(?i)licen[sc]|regist", mention.text)
    return is_same_field(title, mention.text, record) or bool(
        is_licence and roles_like(title, record)
    )


def _for_region(
    finding: Finding, region: str, matching: Sequence[Mention], record: Record
) -> Finding:
    """A licence that names no state is taken to be from the one the applicant lives in."""
    stated = [each for each in matching if each.is_held and each.fact.section not in WORK]
    for mention in stated:
        if _names_region(region, mention.fact.quote):
            return finding._replace(evidence=(mention.fact,))
    is_elsewhere = any(cue("places", "regions").search(mention.text) for mention in stated)
    if not is_elsewhere and _names_region(region, record.home):
        return finding
    reason = f"The resume shows the license, but not for {region}."
    return Finding(MatchStatus.PARTIAL_MATCH, reason, finding.evidence, bars=is_elsewhere)


def _names_region(region: str, text: str) -> bool:
    pairs = (pair.split(">") for pair in word_lists("requirement_words")["postal_codes"])
    code = next((code for name, code in pairs if name == region.lower()), region)
    return bool(re.search(rf"\b(?:{code}|(?i:{region}))\b", text))


def _held(matching: Sequence[Mention], name: str) -> Finding:
    """A job title suggests a licence only while nothing says that it lapsed or is still to come."""
    pending = [mention for mention in matching if not mention.is_held]
    is_denied = any(not re.search(r"(?i)certif", mention.text) for mention in pending)
    held = [
        mention
        for mention in matching
        if mention.is_held and not (is_denied and mention.fact.section in SUGGESTIVE)
    ]
    if held:
        best = min(held, key=lambda each: each.fact.section is not SectionKind.CERTIFICATIONS)
        return Finding(MatchStatus.STRONG_MATCH, f"The resume shows {name}.", (best.fact,))
    if pending:
        reason = f"This is not held today, so it does not count: {pending[0].text.rstrip('.')}."
        return missing(reason, bars=True)
    return missing(f"The resume does not show {name}.", bars=True)

"""Each sentence of a posting, with what it is for."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from earned.ingest.posting.cues import cue, opens_with, says
from earned.ingest.posting.headings import Zone, zone_of
from earned.ingest.posting.lines import Line
from earned.ingest.posting.tenure import tenure_asked
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.sentences import sentences
from earned.language.wordlists import word_set

ENDS_IN_OR = re.compile(r"[;,] ?or:?$|\bor[;:]$|^or$", re.IGNORECASE)
EMPLOYER_SPEAKS = re.compile(r"(?:we|our|they|this|the (?:role|position|company|team))\b", re.I)
ENDS_IN_VERDICT = re.compile(
    r"\b(?<!\bas )(?:required|essential|a must|(?-i:preferred)"
    r"|a plus|pluses|an asset|an advantage)\W?$",
    re.I,
)
NAMES_SKILL = re.compile(
    r"(?:\w+ )?(?:experience|knowledge|familiar|proficien|understanding)", re.I
)
NOT_NEEDED = re.compile(r"no [\w -]{1,50} (?:needed|necessary|required)\W?$", re.IGNORECASE)
HOLDER_WILL = re.compile(
    r"\b(?:incumbent|candidate|[Tt]he(?: [A-Z]\w+){1,4}) will "
    r"(?!have|be|possess|bring|display|need|hold)"
)
LISTED = (Zone.REQUIRED, Zone.PREFERRED)
SUBHEADINGS = ("education", "experience", "skills", "certifications")
SHORTEST_LIST = 2
LONGEST_ROUTES = 2500


class Purpose(Enum):
    REQUIRED = auto()
    PREFERRED = auto()
    DUTY = auto()
    CONDITION = auto()
    DESCRIPTION = auto()
    NONE = auto()


class Statement(NamedTuple):
    text: str
    purpose: Purpose
    is_item: bool


def read_statements(lines: Sequence[Line]) -> list[Statement]:
    zoned = list(_zoned(lines))
    has_list = sum(zone in LISTED for _, zone in zoned) >= SHORTEST_LIST
    found: list[Statement] = []
    for line, zone in zoned:
        for span in sentences(line.text):
            if found and _awaits_another_route(found[-1].text):
                found[-1] = found[-1]._replace(text=f"{found[-1].text} {span.text}")
                continue
            leads = span.start == 0 and (line.is_item or line.opens_row or line.is_label)
            purpose = _set_aside(span.text, zone) or (
                _listed_purpose(span.text, zone, leads=leads, is_item=line.is_item)
                if zone in LISTED
                else _unlisted_purpose(span.text, zone, is_item=line.is_item, has_list=has_list)
            )
            found.append(Statement(span.text, purpose, line.is_item))
    return found


def _awaits_another_route(text: str) -> bool:
    return bool(ENDS_IN_OR.search(text[-6:])) and len(text) < LONGEST_ROUTES


def _zoned(lines: Sequence[Line]) -> Iterator[tuple[Line, Zone]]:
    """A label, such as "Location:", covers only its own paragraph."""
    zone = standing = Zone.OVERVIEW
    for previous, line in zip([Line(""), *lines], lines, strict=False):
        if line.opens_row and not line.is_item:
            zone = standing
        if not line.is_heading:
            yield line._replace(is_label=previous.is_label), zone
            continue
        zone = _zone_under(line.text, zone, follows_heading=previous.is_heading)
        standing = standing if line.is_label else zone


def _zone_under(heading: str, zone: Zone, *, follows_heading: bool) -> Zone:
    named = zone_of(heading)
    is_subheading = follows_heading or heading.lower().rstrip(":") in SUBHEADINGS
    if named is Zone.REQUIRED and zone is Zone.PREFERRED and is_subheading:
        return zone
    inherits = zone is Zone.SKIPPED or heading.endswith(":") or len(heading.split()) <= 2
    return named or (zone if inherits else Zone.OVERVIEW)


def _set_aside(text: str, zone: Zone) -> Purpose | None:
    """Conditions, and everything that says nothing of the work."""
    is_skill = bool(NAMES_SKILL.match(text))
    if says("condition", text) and not is_skill and zone is not Zone.DUTIES:
        return Purpose.CONDITION
    plainly_asks = zone in LISTED and (is_skill or bool(tenure_asked(text)))
    is_work = zone is Zone.DUTIES and _starts_with_verb(text)
    is_boilerplate = says("boilerplate", text) and not plainly_asks and not is_work
    is_small_print = says("small_print", text[:150]) or bool(NOT_NEEDED.match(text))
    if zone is Zone.SKIPPED or text.endswith((":", "?")) or is_boilerplate or is_small_print:
        return Purpose.NONE
    return None


def _listed_purpose(text: str, zone: Zone, *, leads: bool, is_item: bool) -> Purpose:
    """An item counts whatever it says; a later sentence, only if it sounds like an ask."""
    if not _asks(text):
        if opens_with("duty", text) and not is_item:
            return Purpose.DUTY
        if EMPLOYER_SPEAKS.match(text):
            return Purpose.DESCRIPTION
        if not (leads or opens_with("opener", text) or says("hints", text)):
            return Purpose.NONE
    return Purpose.REQUIRED if zone is Zone.REQUIRED else Purpose.PREFERRED


def _unlisted_purpose(text: str, zone: Zone, *, is_item: bool, has_list: bool) -> Purpose:
    """Beside a proper list of requirements, only a licence or a tenure adds to it."""
    if is_item and zone is Zone.OVERVIEW and not has_list and _is_bare_skill(text):
        return Purpose.REQUIRED
    is_task = _starts_with_verb(text) and (is_item or zone is Zone.DUTIES)
    has_verdict = bool(ENDS_IN_VERDICT.search(text[-16:]))
    is_promise = (opens_with("duty", text) or HOLDER_WILL.search(text)) and not says(
        "lead_in", text[:45]
    )
    if (is_promise or (is_task and not opens_with("opener", text))) and not has_verdict:
        return Purpose.DUTY
    is_firm = has_verdict or tenure_asked(text) or cue("requirement_words", "licence").search(text)
    if (_asks(text) or has_verdict) and (is_firm or not has_list):
        return Purpose.REQUIRED
    is_prose = re.match(r"(?i)an? |the |have |current", text)
    is_terse = is_item or (not is_prose and (not has_list or says("hints", text)))
    if is_terse and zone is not Zone.DUTIES and opens_with("opener", text):
        return Purpose.REQUIRED
    if (
        tenure_asked(text)
        and (is_item or says("minimum", text))
        and not EMPLOYER_SPEAKS.match(text)
    ):
        return Purpose.REQUIRED
    is_duty = zone is Zone.DUTIES and not EMPLOYER_SPEAKS.match(text)
    return Purpose.DUTY if is_duty else Purpose.DESCRIPTION


def _is_bare_skill(text: str) -> bool:
    first, *others = text.split()
    is_order = verb_base(first) in word_set("requirement_words", "light_verbs")
    return len(others) < 4 and not is_order and not EMPLOYER_SPEAKS.match(text)


def _asks(text: str) -> bool:
    lead_in = cue("posting_cues", "lead_in").search(text, 0, 45)
    if lead_in and (lead_in.start() == 0 or lead_in[0].lower() not in ("you have", "requires")):
        return not _only_advertises(lead_in[0], text[lead_in.end() :])
    has_cue = says("asks", text) or ENDS_IN_VERDICT.search(text[-16:])
    return bool(has_cue) and not EMPLOYER_SPEAKS.match(text)


def _only_advertises(lead_in: str, rest: str) -> bool:
    """As in "We need a Site Manager for our new depot", which asks for nothing yet."""
    if re.match(r" (?:their|our|every\w*|to) ", rest) and not tenure_asked(rest):
        return "you" not in lead_in.lower()
    names_the_job = cue("posting_names", "occupation").search(rest, 0, 50) or " to " in rest[:25]
    is_employer = re.search(r"(?i)\bwe\b|look|seek", lead_in)
    return bool(
        is_employer
        and names_the_job
        and not re.search(r"\b(?:who|with|experience)\b", rest)
        and not tenure_asked(rest)
    )


def _starts_with_verb(text: str) -> bool:
    first = text.split()[0].strip(",")
    return verb_base(first) is not None and "VERB" in parts_of_speech(first)

"""Each sentence of a posting, with what it is for."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from earned.ingest.posting.cues import cue, opens_with, says
from earned.ingest.posting.duties import holders_duties
from earned.ingest.posting.headings import Zone, zone_of
from earned.ingest.posting.lines import Line
from earned.ingest.posting.qualifications import names_licence
from earned.ingest.posting.tenure import tenure_asked
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.openings import is_surely_verb
from earned.language.sentences import sentences
from earned.language.wordlists import word_set

ENDS_IN_OR = re.compile(r"[;,] ?or:?$|\bor[;:]$|^or$", re.IGNORECASE)
EMPLOYER_SPEAKS = re.compile(
    r"(?:we|our|they|this|the (?:role|position|company|team|school|trust|firm|council))\b", re.I
)
OF_EMPLOYER = re.compile(r"(?i)(?:our|how we|why)\b")
MARK = re.compile(r" ?\((?:(?P<must>essential)|desirable)\)\.?$", re.IGNORECASE)
FIRM_HEADING = re.compile(r"(?i)essential|required|mandatory|must[ -]have")
OFFERS_CHOICE = re.compile(r"(?i)\b(?:one|any|one or more) of (?:the following|these)[\w ]{0,30}:$")
ENDS_IN_VERDICT = re.compile(
    r"\b(?<!\bas )(?:required|essential|a must|(?-i:preferred)"
    r"|pluses|advantageous|be (?:helpful|useful|beneficial|desirable)"
    r"|an? (?:big |huge |strong |real |definite |distinct )?(?:plus|asset|advantage))\W?$",
    re.I,
)
NAMES_SKILL = re.compile(
    r"(?:\w+ )?(?:experience|knowledge|familiar|proficien|understanding)", re.I
)
NOT_NEEDED = re.compile(r"no [\w -]{1,50} (?:needed|necessary|required)\W?$", re.IGNORECASE)
HOLDER_WILL = re.compile(
    r"\b(?:incumbent|candidate|[Tt]he(?: [A-Z]\w+){1,4}|^[A-Z]\w+(?: [A-Z]\w+){1,3}s) will "
    r"(?!have|be|possess|bring|display|need|hold)"
)
PERSON = re.compile(r" (?:someone|people|(?:an? )?(?:[\w-]+,? ){0,3}?(\w+?)s? (?=who|for our))")
LISTED = (Zone.REQUIRED, Zone.PREFERRED)
SUBHEADINGS = ("education", "experience", "skills", "certifications")
SHORTEST_LIST = 2
LONGEST_ROUTES = 2500
MOST_OPTIONS, OPTION_WORDS = 12, 4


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
    zoned = list(_zoned(list(_with_choices_joined(lines))))
    has_list = sum(zone in LISTED for _, zone in zoned) >= SHORTEST_LIST
    found: list[Statement] = []
    for line, zone in zoned:
        for span in sentences(line.text):
            if found and _awaits_another_route(found[-1].text):
                found[-1] = found[-1]._replace(text=f"{found[-1].text} {span.text}")
                continue
            leads = span.start == 0 and (line.is_item or line.opens_row or line.is_label)
            text, under = _without_small_print(span.text), zone
            if mark := MARK.search(text, 1):
                text = text[: mark.start()]
                under = Zone.REQUIRED if mark["must"] else Zone.PREFERRED
            purpose = _set_aside(text, under, is_item=line.is_item) or (
                _listed_purpose(text, under, leads=leads, is_item=line.is_item)
                if under in LISTED
                else _unlisted_purpose(text, under, is_item=line.is_item, has_list=has_list)
            )
            found.append(Statement(text, purpose, line.is_item or bool(mark)))
    return found


def _with_choices_joined(lines: Sequence[Line]) -> Iterator[Line]:
    """ "One of the following:" and the short items under it are a single ask."""
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        below = lines[at : at + MOST_OPTIONS] if OFFERS_CHOICE.search(line.text) else ()
        options = [each.text.rstrip(".,;") for each in takewhile(_is_option, below)]
        if len(options) > 1:
            text = f"{line.text} {', '.join(options[:-1])} or {options[-1]}"
            line = Line(text, is_item=True, opens_row=True)
            at += len(options)
        yield line


def _is_option(line: Line) -> bool:
    is_short = len(line.text.split()) <= OPTION_WORDS and not opens_with("opener", line.text)
    return is_short and not line.is_heading and not tenure_asked(line.text)


def _without_small_print(text: str) -> str:
    """ "A valid licence, which must be maintained" still asks for the licence."""
    small_print = cue("posting_cues", "small_print").search(text)
    head = re.match(r".+(?=[,;(])", text[: small_print.start()]) if small_print else None
    if head and opens_with("opener", text) and (names_licence(head[0]) or tenure_asked(head[0])):
        return head[0].strip()
    return text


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
        return named if FIRM_HEADING.match(heading) else zone
    is_minor = heading.endswith(":") or len(heading.split()) <= 2
    inherits = zone is Zone.SKIPPED or (is_minor and not OF_EMPLOYER.match(heading))
    return named or (zone if inherits else Zone.OVERVIEW)


def _set_aside(text: str, zone: Zone, *, is_item: bool) -> Purpose | None:
    """Conditions, and everything that says nothing of the work."""
    is_skill = bool(NAMES_SKILL.match(text))
    if says("condition", text) and not is_skill and zone is not Zone.DUTIES:
        return Purpose.NONE if text.endswith("?") else Purpose.CONDITION
    plainly_asks = zone in LISTED and (
        is_skill or bool(tenure_asked(text)) or (is_item and _opens_as_an_ask(text))
    )
    is_work = zone is Zone.DUTIES and _starts_with_verb(text)
    is_boilerplate = says("boilerplate", text) and not plainly_asks and not is_work
    is_small_print = says("small_print", text[:150]) or bool(NOT_NEEDED.match(text))
    is_lead_in = text.endswith((":", "?")) and not (is_item and tenure_asked(text))
    if zone is Zone.SKIPPED or is_lead_in or is_boilerplate or is_small_print:
        return Purpose.NONE
    return None


def _opens_as_an_ask(text: str) -> bool:
    """In "Able to run salary reviews", pay is the subject of the work and not an offer."""
    first = text.split()[0].lower()
    is_task = first.endswith("ing") and verb_base(first) in word_set(
        "requirement_words", "light_verbs"
    )
    return is_task or first in ("able", "ability", "skilled", "proven", "demonstrated")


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
    is_task = is_task or (not has_list and (_is_order(text) or bool(holders_duties(text))))
    has_verdict = bool(ENDS_IN_VERDICT.search(text[-24:]))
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
    has_cue = says("asks", text) or ENDS_IN_VERDICT.search(text[-24:])
    return bool(has_cue) and not EMPLOYER_SPEAKS.match(text)


def _only_advertises(lead_in: str, rest: str) -> bool:
    """As in "We need a Site Manager for our new depot", which asks for nothing yet."""
    if re.match(r" (?:their|our|every\w*|to) ", rest) and not tenure_asked(rest):
        return "you" not in lead_in.lower()
    if _is_portrait(rest):
        return True
    names_the_job = cue("posting_names", "occupation").search(rest, 0, 50) or " to " in rest[:25]
    is_employer = re.search(r"(?i)\bwe\b|look|seek", lead_in)
    return bool(
        is_employer
        and names_the_job
        and not re.search(r"\b(?:who|with|experience)\b", rest)
        and not tenure_asked(rest)
    )


def _is_portrait(wanted: str) -> bool:
    """ "A leader who knows people by name" is a character, which no resume can show."""
    person = PERSON.match(wanted)
    kinds = word_set("posting_names", "occupation") | word_set("posting_cues", "persons")
    if not person or (person[1] and person[1].lower() not in kinds):
        return False
    is_able = re.search(r"who (?:can|ha(?:s|ve))\b|\b(?:understand|experience|knowledge)", wanted)
    has_name = re.search(r"(?<!\bin) [A-Z]", wanted)
    return not (is_able or has_name or tenure_asked(wanted) or re.search(r"licen|certif", wanted))


def _is_order(text: str) -> bool:
    """ "Resolve incidents and manage accounts." in a posting that is all prose."""
    first, second, *rest = (*text.lower().replace(",", "").split(), "")
    is_verb = first in word_set("posting_cues", "orders") or is_surely_verb(first)
    invites = first in ("join", "apply", "come", "be", "become", "bring", "enjoy", "see", "call")
    has_own_verb = re.search(r"\b(?:is|are|was|has|will|we|us|your?)\b", text, re.IGNORECASE)
    is_plain = len(rest) > 2 and second not in ("of", "experience") and text.endswith(".")
    return first == verb_base(first) and is_verb and is_plain and not (invites or has_own_verb)


def _starts_with_verb(text: str) -> bool:
    first = text.split()[0].strip(",")
    return verb_base(first) is not None and "VERB" in parts_of_speech(first)

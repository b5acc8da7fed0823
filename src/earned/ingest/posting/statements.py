"""Each sentence of a posting, with what it is for."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from earned.ingest.posting.cues import opens_with, says
from earned.ingest.posting.headings import Zone, zone_of
from earned.ingest.posting.lines import Line
from earned.ingest.posting.tenure import tenure_asked
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.sentences import sentences

ENDS_IN_OR = re.compile(r"[;,] ?or:?$|\bor[;:]$|^or$", re.IGNORECASE)
EMPLOYER_SPEAKS = re.compile(r"(?:we|our|they|this|the (?:role|position|company|team))\b", re.I)
MAX_ROUTES = 8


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
    found: list[Statement] = []
    for line, zone in _zoned(lines):
        for sentence in sentences(line.text):
            text, previous = sentence.text, found[-1] if found else None
            if previous and ENDS_IN_OR.search(previous.text[-6:]) and _has_room(previous):
                found[-1] = previous._replace(text=f"{previous.text} {text}")
            else:
                found.append(Statement(text, _purpose(text, zone, line.is_item), line.is_item))
    return found


def _has_room(statement: Statement) -> bool:
    return statement.text.count("; or") < MAX_ROUTES and len(statement.text) < 4000


def _zoned(lines: Sequence[Line]) -> Iterator[tuple[Line, Zone]]:
    zone, resumed = Zone.OVERVIEW, None
    for line in lines:
        if not line.is_heading:
            yield line, zone
            zone, resumed = resumed or zone, None
            continue
        named = zone_of(line.text)
        # "Location: Leeds" covers its own line only.
        resumed = zone if line.is_label and named is Zone.SKIPPED else None
        if named is Zone.REQUIRED and zone is Zone.PREFERRED and _is_subheading(line.text):
            continue
        if named:
            zone = named
        elif zone is not Zone.SKIPPED and not line.text.endswith(":"):
            zone = Zone.OVERVIEW if len(line.text.split()) > 2 else zone


def _is_subheading(text: str) -> bool:
    return text.lower().rstrip(":") in ("education", "experience", "skills", "certifications")


def _purpose(text: str, zone: Zone, is_item: bool) -> Purpose:
    listed = zone in (Zone.REQUIRED, Zone.PREFERRED)
    plainly_asks = listed and (opens_with("opener", text) or bool(tenure_asked(text)))
    names_skill = bool(re.match(r"(?i)experience|knowledge|familiar|proficien|understanding", text))
    if says("condition", text) and not names_skill and zone is not Zone.DUTIES:
        return Purpose.CONDITION
    if zone is Zone.SKIPPED or text.endswith((":", "?")):
        return Purpose.NONE
    if says("boilerplate", text) and not plainly_asks:
        return Purpose.NONE
    if says("small_print", text) and not (plainly_asks and len(text) > 200):
        return Purpose.NONE
    if listed:
        return _listed_purpose(text, zone, is_item)
    return _unlisted_purpose(text, zone, is_item)


def _listed_purpose(text: str, zone: Zone, is_item: bool) -> Purpose:
    if not says("asks", text) and not says("lead_in", text):
        if opens_with("duty", text) and not is_item:
            return Purpose.DUTY
        if EMPLOYER_SPEAKS.match(text):
            return Purpose.DESCRIPTION
    return Purpose.REQUIRED if zone is Zone.REQUIRED else Purpose.PREFERRED


def _unlisted_purpose(text: str, zone: Zone, is_item: bool) -> Purpose:
    is_task = _starts_with_verb(text) and (is_item or zone is Zone.DUTIES)
    if is_task and not opens_with("opener", text):
        return Purpose.DUTY
    boasts = EMPLOYER_SPEAKS.match(text) and not says("lead_in", text)
    has_tenure = tenure_asked(text) and (is_item or says("lead_in", text))
    ends_in_verdict = re.search(r"(?i)\b(?:required|essential|a must)\W?$", text[-12:])
    if (says("asks", text) and not boasts) or has_tenure or ends_in_verdict:
        is_promise = opens_with("duty", text) and not says("lead_in", text)
        return Purpose.DUTY if is_promise else Purpose.REQUIRED
    if opens_with("duty", text) or (zone is Zone.DUTIES and not boasts):
        return Purpose.DUTY
    if is_item and opens_with("opener", text):
        return Purpose.REQUIRED
    return Purpose.DESCRIPTION


def _starts_with_verb(text: str) -> bool:
    first = text.split()[0].strip(",")
    return verb_base(first) is not None and "VERB" in parts_of_speech(first)

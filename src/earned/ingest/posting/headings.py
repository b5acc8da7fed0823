"""What a heading says about the lines under it."""

import re
from enum import StrEnum

from earned.ingest.posting.cues import cue
from earned.language.wordlists import word_set

MAX_HEADING_WORDS = 10
NAMED_HEADING = re.compile(r"(?:about|life at|why join|why work (?:at|for|with)) \w", re.IGNORECASE)


class Zone(StrEnum):
    """In the order in which a heading's cues are tried."""

    SKIPPED = "skipped"
    PREFERRED = "preferred"
    DUTIES = "duties"
    REQUIRED = "required"
    OVERVIEW = "overview"


def zone_of(heading: str) -> Zone | None:
    zones = [zone for zone in Zone if cue("posting_headings", zone).search(heading)]
    if re.search(r"\brequired (?:and|&) (?:preferred|desired)|skills and duties", heading, re.I):
        return Zone.REQUIRED
    if zones[:1] == [Zone.SKIPPED] and re.search(r"\b(?:skills|qualifications)\b", heading, re.I):
        return zones[1]  # "Legal skills"
    return zones[0] if zones else None


def is_plain_heading(text: str) -> bool:
    """True for "Key Responsibilities", false for "Strong math skills"."""
    if len(text.split()) > MAX_HEADING_WORDS or text.endswith(".") or not zone_of(text):
        return False
    if NAMED_HEADING.match(text):
        return len(text.split()) <= 6 and not re.search(r"\d|: \w", text)
    rest = text
    for zone in Zone:
        rest = cue("posting_headings", zone).sub(" ", rest)
    allowed = word_set("posting_headings", "glue") | word_set("words", "stop")
    return all(word in allowed for word in re.findall(r"[\w']+", rest.lower().replace("’", "'")))

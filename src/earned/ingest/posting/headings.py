"""What a heading says about the lines under it."""

import re
from enum import StrEnum

from earned.ingest.posting.cues import cue, says
from earned.language.wordlists import word_set

MAX_HEADING_WORDS = 10
NAMES_SKILLS = re.compile(r"\b(?:skills|qualifications|experience(?! level))\b", re.IGNORECASE)
QUESTION_HEADING = re.compile(r"(?:What|Why|Who|How) (?i:you|we)\b")
NAMED_HEADING = re.compile(r"(?:about|life at|why join|why work (?:at|for|with)) \w", re.IGNORECASE)


class Zone(StrEnum):
    """In the order in which a heading's cues are tried."""

    SKIPPED = "skipped"
    PREFERRED = "preferred"
    DUTIES = "duties"
    REQUIRED = "required"
    OVERVIEW = "overview"


def zone_of(heading: str) -> Zone | None:
    if re.match(r"(?i:about) (?!(?i:you|your|the)\b)[A-Z]", heading):
        return Zone.OVERVIEW  # Whatever the employer's name may hold.
    if re.match(r"(?i)job description (?:and|&|/) ", heading):
        return Zone.OVERVIEW  # The document's own title.
    if re.search(r"(?i)\b(?:will|you['’]ll)(?: also)?[:.… ]*$", heading):
        return Zone.DUTIES
    zones = [zone for zone in Zone if cue("posting_headings", zone).search(heading)]
    if re.search(r"\brequired (?:and|&) (?:preferred|desired)|skills and duties", heading, re.I):
        return Zone.REQUIRED
    if zones[:1] == [Zone.SKIPPED] and len(zones) > 1 and NAMES_SKILLS.search(heading):
        return zones[1]  # "Legal skills"
    if not zones and re.search(r"(?i)\bif(?: you(?: \w+)?)?[:.… ]*$", heading):
        return Zone.REQUIRED  # "You're our person if…"
    return zones[0] if zones else None


def is_plain_heading(text: str) -> bool:
    """True for "Key Responsibilities", false for "Strong math skills"."""
    if (
        len(text) > 120
        or len(text.split()) > MAX_HEADING_WORDS
        or text.endswith(".")
        or not zone_of(text)
    ):
        return False
    if re.match(r"(?:Benefits|Perks) (?:available|for|and|at|&) ", text) and not says(
        "hints", text
    ):
        return True
    if QUESTION_HEADING.match(text):
        return not re.search(r"\d|: \w", text)
    if NAMED_HEADING.match(text):
        return len(text.split()) <= 6 and not re.search(r"\d|: \w", text)
    rest = text
    for zone in Zone:
        rest = cue("posting_headings", zone).sub(" ", rest)
    allowed = word_set("posting_headings", "glue") | word_set("words", "stop")
    return all(word in allowed for word in re.findall(r"[\w']+", rest.lower().replace("’", "'")))

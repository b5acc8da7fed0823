"""Telling the lines that head an entry from those that describe it."""

import re
from dataclasses import dataclass, field

from earned.ingest.document import Block
from earned.ingest.vocabulary import is_capitalised, mentions, opens_with_verb, plain_words
from earned.language.dates import FoundPeriod, find_period

LONGEST_HEADING_LINE = 220
MOST_HEADING_LINES = 5
TITLE_LABELS = r"(?:job )?title|position(?: held)?|role|designation"
LABELS = (
    rf"(?:{TITLE_LABELS}|location|industry|company|employer|organi[sz]ation|dates?|duration"
    r"|period|degree|institution)"
)
FIELD_LABEL = re.compile(rf"\b{LABELS}:\s|^{LABELS}\t(?!{LABELS}\b)", re.IGNORECASE)
TITLE_LABEL = re.compile(rf"(?:{TITLE_LABELS})[:\t]", re.IGNORECASE)
OTHER_LABEL = re.compile(r"[^\d:,|\t]{2,30}:(?:\s|$)")
UNFILLED = r"(?:month |mm/)?(?:year|yyyy|20xx)"
PLACEHOLDER_DATES = re.compile(
    rf"\b{UNFILLED} ?(?:[-–—]{{1,2}}|to) ?(?:{UNFILLED}|present)\b", re.I
)
MARKS = "\t,|–—-·•:/;"


@dataclass
class Group:
    """An entry's lines. Without a head, they belong to the section itself."""

    head: list[Block] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)

    @property
    def heading(self) -> list[str]:
        return [block.text for block in self.head]


def heading_date(block: Block) -> FoundPeriod | None:
    """The date of a line, if it stands apart as an entry's would, and not inside a sentence."""
    text = block.text
    found = find_period(text) if len(text) <= LONGEST_HEADING_LINE else None
    if found is None or (opens_with_verb(text) and not (found.is_range and "\t" in text)):
        return None
    before, after = text[: found.start].rstrip(" "), text[found.end :].lstrip(" ")
    is_set_off = before[-1:] in MARKS + "([" and after[:1] in MARKS + "()]."
    is_at_edge = not before or not after.strip(".")
    is_names = is_capitalised(f"{before} {after}")
    if found.is_range:
        stands_apart = is_set_off or is_names or (is_at_edge and len(text.split()) < 12)
    else:
        is_object = plain_words(before)[-1:] in (("in",), ("of",), ("the",), ("for",), ("by",))
        stands_apart = not is_object and (is_set_off or (is_at_edge and is_names))
    return found if stands_apart else None


def is_dated(block: Block) -> bool:
    """A template's unfilled "20XX – 20XX" anchors an entry too."""
    return bool(heading_date(block) or PLACEHOLDER_DATES.search(block.text))


def is_role_line(block: Block) -> bool:
    found = heading_date(block)
    return bool(found and found.is_range and mentions(block.text, "titles"))


def is_heading_line(block: Block) -> bool:
    text = block.text
    if block.is_bullet:  # Some resumes list the roles themselves as bullets.
        return is_role_line(block) and (block.style.bold or is_capitalised(text))
    if len(text) > LONGEST_HEADING_LINE:
        return False
    if block.level > 0 or FIELD_LABEL.match(text) or is_dated(block):
        return True
    if OTHER_LABEL.match(text) or opens_with_verb(text):
        return False
    longest = max(len(cell.split()) for cell in re.split(r"[\t|·•,–—(]", text))
    if text.endswith(".") and not is_capitalised(text):
        return block.style.bold and longest <= 6
    return longest <= (9 if is_capitalised(text) or block.style.bold else 6)

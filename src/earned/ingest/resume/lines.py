"""Telling the lines that head an entry from those that describe it."""

import re

from earned.ingest.document import Block
from earned.ingest.vocabulary import is_capitalised, mentions, opens_with_verb, plain_words
from earned.language.dates import FoundPeriod, find_period

LONGEST_HEADING_LINE = 220
FIELD_LABEL = re.compile(
    r"(?:location|industry|company|employer|(?:job )?title|position|role|dates?|duration|period"
    r"|degree|school|institution):\s",
    re.IGNORECASE,
)
OTHER_LABEL = re.compile(r"[^\d:,|\t]{2,30}:(?:\s|$)")
PLACEHOLDER_DATES = re.compile(
    r"\b(?:(?:month |mm/)?(?:year|yyyy|20xx)) ?(?:[-–—]+|to) ?(?:(?:month |mm/)?(?:year|yyyy|20xx)|present)\b",
    re.IGNORECASE,
)


def heading_date(block: Block) -> FoundPeriod | None:
    """The date of a line, if it stands apart as an entry's would, and not inside a sentence."""
    text = block.text
    found = find_period(text) if len(text) <= LONGEST_HEADING_LINE else None
    if found is None:
        return None
    before, after = text[: found.start].rstrip(" "), text[found.end :].lstrip(" ")
    opens = not before or before[-1] in "\t,|(–—-·•:/[;"
    closes = not after or after[0] in "\t,|)–—-·•:(/];."
    if opens_with_verb(text) and not (found.is_range and "\t" in text):
        return None
    if found.is_range:
        is_name = is_capitalised(before + " " + after)
        return (
            found
            if (opens and closes) or is_name or (not before or not after) and len(text.split()) < 12
            else None
        )
    in_sentence = plain_words(before)[-1:] in (("in",), ("of",), ("the",), ("for",), ("by",))
    return (
        found
        if not in_sentence
        and ((opens and closes) or (not after or not before) and is_capitalised(text))
        else None
    )


def is_role_line(block: Block) -> bool:
    found = heading_date(block)
    return bool(found and found.is_range and mentions(block.text, "titles"))


def is_heading_line(block: Block) -> bool:
    text = block.text
    if block.is_bullet:
        # Some resumes list the roles themselves as bullets.
        found = heading_date(block)
        is_dated_role = found and found.is_range and (block.style.bold or is_capitalised(text))
        return bool(is_dated_role) and mentions(text, "titles")
    if len(text) > LONGEST_HEADING_LINE:
        return False
    if (
        block.level > 0
        or FIELD_LABEL.match(text)
        or heading_date(block)
        or PLACEHOLDER_DATES.search(text)
    ):
        return True
    if OTHER_LABEL.match(text) or opens_with_verb(text):
        return False
    longest = max(len(cell.split()) for cell in re.split(r"[\t|·•,–—(]", text))
    if text.endswith(".") and not is_capitalised(text):
        return block.style.bold and longest <= 6
    return longest <= (9 if is_capitalised(text) or block.style.bold else 5)

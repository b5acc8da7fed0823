"""Finding the degrees in a section, each with its school."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from earned.ingest.document import Block
from earned.ingest.resume.fields import study_fields
from earned.ingest.resume.lines import (
    FIELD_LABEL,
    LONGEST_HEADING_LINE,
    MOST_HEADING_LINES,
    OTHER_LABEL,
    Group,
    is_dated,
    is_heading_line,
)
from earned.ingest.resume.pieces import Fields, cut
from earned.ingest.vocabulary import (
    is_capitalised,
    is_degree,
    is_place,
    mentions,
    opens_with_verb,
    plain_words,
)
from earned.language.dates import find_period
from earned.language.sentences import sentences
from earned.language.wordlists import word_set

DEGREE, SCHOOL, DATE = "degree", "school", "date"
NAMES = frozenset({DEGREE, SCHOOL})
AFTER_DATE = re.compile(r"(?<=\b(?:19|20)\d\d)\. (?=[A-Z\d])")
LEARNING = re.compile(
    r"\b(?:course|class|self-study|certifi\w+|licen[cs]e|training|studying|registered)\b", re.I
)


def group_studies(blocks: Sequence[Block]) -> list[Group]:
    """A second degree, school or date opens the next entry."""
    groups, seen = [Group()], set[str]()
    for block, is_aside in chain.from_iterable(map(_one_award_each, blocks)):
        if is_aside:
            groups.append(Group(body=[block]))
            continue
        has, group = _parts(block), groups[-1]
        is_name = is_heading_line(block) and is_capitalised(block.text) and not _is_detail(block)
        is_course = not has & NAMES and _is_course(block)
        if _goes_on(group, seen, block, has, is_name=is_name) and not (is_course and seen >= NAMES):
            group.head.append(block)
            is_other_name = not has & NAMES and cut([block.text])[1] and not is_place(block.text)
            seen |= has | (NAMES if is_other_name and seen & NAMES else set())
        elif is_course:
            groups.append(Group(body=[block]))
        elif (
            has & NAMES
            or _is_date_alone(block, has)
            or (is_name and (has or block.spaced or block.style.bold or not seen))
        ):
            groups.append(Group([block]))
            seen = has
        else:
            group.body.append(block)
    return [group if _is_study(group) else Group(body=group.head + group.body) for group in groups]


def read_studies(groups: Sequence[Group]) -> Iterator[tuple[Group, Fields]]:
    """A school's line serves every degree beneath it that names no other."""
    school: list[Block] = []
    for group in groups:
        fields = study_fields(group.heading)
        if school and not fields.organization:
            group = Group(school + group.head, group.body)
            shared = study_fields([school[0].text])
            fields.organization, fields.location = shared.organization, shared.location
        else:
            school = group.head[:1] if _parts(group.head[0]) - {DATE} == {SCHOOL} else []
            school = school if len(group.head) > 1 else []
        yield group, fields


def names_degree_and_school(block: Block) -> bool:
    return _parts(block) >= NAMES


def _one_award_each(block: Block) -> Iterator[tuple[Block, bool]]:
    """ "BSN, Alder College, 2021. Ohio RN license." is a degree and, beside it, something else."""
    end = AFTER_DATE.search(block.text[:LONGEST_HEADING_LINE])
    if not end or not NAMES & _parts(head := replace(block, text=block.text[: end.start()])):
        yield block, False
        return
    yield head, False
    for span in sentences(block.text[end.end() :]):
        rest = replace(block, text=span.text.removesuffix("."), spaced=False)
        yield rest, not (_is_detail(rest) or _parts(rest) >= {DEGREE, DATE})


def _goes_on(group: Group, seen: set[str], block: Block, has: set[str], *, is_name: bool) -> bool:
    if not 0 < len(group.head) < MOST_HEADING_LINES or has & seen:
        return False
    if _is_date_alone(block, has):
        return True
    is_needed = is_name and (not seen >= NAMES or is_place(block.text))
    return not group.body and (bool(has & NAMES) or is_needed)


def _is_date_alone(block: Block, has: set[str]) -> bool:
    return has == {DATE} and not cut([block.text])[1]


def _is_study(group: Group) -> bool:
    """A lone certificate or short course is a line of the section, and no degree."""
    has = set[str]().union(*map(_parts, group.head))
    is_award = any(is_degree(line) and not LEARNING.search(line) for line in group.heading)
    is_laid_out = len(group.head) > 1 or any(line.style.bold or line.level for line in group.head)
    is_certificate = has >= {DEGREE, DATE} and "course" not in " ".join(group.heading).lower()
    return SCHOOL in has or is_award or is_laid_out or is_certificate


def _parts(block: Block) -> set[str]:
    text = block.text
    if len(text) > LONGEST_HEADING_LINE or _is_detail(block) or opens_with_verb(text):
        return set()
    names = [piece.text for piece in cut([text])[1]]
    parts = {DATE} if is_dated(block) else set()
    if any(map(is_degree, names)):
        parts.add(DEGREE)
    if any(mentions(name, "schools") and not is_degree(name) for name in names):
        parts.add(SCHOOL)
    is_aside = block.is_bullet or (OTHER_LABEL.match(text) and not FIELD_LABEL.match(text))
    is_entry = (SCHOOL in parts and len(parts) > 1) or not names or is_degree(text[:12])
    return parts if is_entry or not is_aside else set()


def _is_detail(block: Block) -> bool:
    """ "Coursework: ...", "GPA 3.8", "Thesis on ..."."""
    first, second = (*plain_words(block.text[:60]), "", "")[:2]
    found = find_period(block.text[:60])
    is_date = found and found.start == 0
    return first in word_set("roles", "study_details") and not (is_date or is_degree(second))


def _is_course(block: Block) -> bool:
    """A line of learning that is neither a degree nor about the one above it."""
    if block.is_bullet or _is_detail(block):
        return False
    fields, pieces = cut([block.text[:LONGEST_HEADING_LINE]])
    rest = " ".join(piece.text for piece in pieces)
    is_laid_out = block.style.bold or "\t" in block.text
    return not is_laid_out and bool(LEARNING.search(rest) or (fields.period.text and " " in rest))

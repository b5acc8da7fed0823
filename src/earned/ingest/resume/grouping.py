"""Dividing a section's lines among its entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from earned.ingest.document import Block
from earned.ingest.resume.lines import (
    FIELD_LABEL,
    OTHER_LABEL,
    PLACEHOLDER_DATES,
    heading_date,
    is_heading_line,
)
from earned.ingest.vocabulary import (
    is_capitalised,
    is_degree,
    is_place,
    mentions,
    opens_with_verb,
    plain_words,
)
from earned.language.dates import DURATION, find_period
from earned.language.wordlists import word_set

MOST_HEADING_LINES = 5


@dataclass
class Group:
    """An entry's lines. Without a head, they belong to the section itself."""

    head: list[Block] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)


def group_roles(blocks: Sequence[Block]) -> list[Group]:
    """Each date anchors an entry, which takes the heading lines around it."""
    groups, lead = [Group()], None
    blocks = [line for block in blocks for line in _heading_and_prose(block)]
    runs = [(is_head, list(run)) for is_head, run in groupby(blocks, key=is_heading_line)]
    for number, (is_head, run) in enumerate(runs):
        anchors = [index for index, block in enumerate(run) if is_head and _is_dated(block)]
        if not is_head:
            groups[-1].body += run
        elif anchors:
            lead = min(anchors[0], 3) if lead is None else lead
            starts = [_first_start(run, anchors[0], lead)]
            starts += [_start_between(run, *pair, lead) for pair in pairwise(anchors)]
            _add_undated(groups, run[: starts[0]], has_body=False)
            for start, anchor, stop in zip(starts, anchors, [*starts[1:], len(run)], strict=True):
                end = _head_end(run, start, anchor, stop)
                groups.append(Group(run[start:end]))
                _add_undated(
                    groups, run[end:stop], has_body=stop == len(run) and number + 1 < len(runs)
                )
        else:
            _add_undated(groups, run, has_body=number + 1 < len(runs))
    return groups


def _is_dated(block: Block) -> bool:
    return bool(heading_date(block) or PLACEHOLDER_DATES.search(block.text))


def _heading_and_prose(block: Block) -> list[Block]:
    """Part "Cook, The Anchor (2019–2021): Ran the grill..." into a heading and its text."""
    found = find_period(block.text[:160])
    if found and found.is_range and found.start:
        mark = re.match(r"\)?(?:[.:]| [-–—]) (?=\w)", block.text[found.end :])
        head, rest = block.text[: found.end], block.text[found.end + (mark.end() if mark else 0) :]
        if (
            mark
            and mentions(head, "titles")
            and not opens_with_verb(head)
            and not is_capitalised(rest)
        ):
            head += ")" * mark[0].startswith(")")
            return [replace(block, text=head, is_bullet=False), Block(rest)]
    return [block]


def _first_start(run: list[Block], anchor: int, lead: int) -> int:
    start = max(0, anchor - 3)
    spaced = [
        index for index in range(start, anchor + 1) if run[index].spaced or run[index].level > 0
    ]
    if len(spaced) == 1 and (spaced[0] < anchor or not lead):
        return (
            spaced[0]
            if spaced[0] == anchor and _names(run[anchor]) > 1 or spaced[0] < anchor
            else start
        )
    while start < anchor - lead and not (
        is_capitalised(run[start].text) and _names(run[anchor]) < 2
    ):
        start += 1
    return start


def _start_between(run: list[Block], previous: int, anchor: int, lead: int) -> int:
    between = range(previous + 1, anchor + 1)
    marked = [index for index in between if run[index].level > 0] or [
        index for index in between if run[index].spaced
    ]
    if len(marked) == 1:
        return marked[0]
    start = max(previous + 1, anchor - lead)
    return start + (start < anchor and is_place(run[start].text))


def _head_end(run: list[Block], start: int, anchor: int, stop: int) -> int:
    """Lines under the date belong to the heading while it lacks a name, or if they are a place."""
    names = sum(map(_names, run[start : anchor + 1]))
    for index in range(anchor + 1, min(stop, start + MOST_HEADING_LINES)):
        block = run[index]
        is_extra = not _names(block) or FIELD_LABEL.match(block.text)
        is_employer = (
            names == 2
            and index == start + 1
            and not block.spaced
            and is_capitalised(block.text)
            and _names(block) == 1
            and (block.style != run[start].style or mentions(block.text, "employers"))
        )
        if names >= 2 and not is_extra and not is_employer:
            return index
        names += _names(block)
    return max(anchor + 1, min(stop, start + MOST_HEADING_LINES))


def _names(block: Block) -> int:
    """How many titles and employers a line may hold."""
    from earned.ingest.resume.fields import role_fields

    if is_place(block.text) or DURATION.fullmatch(block.text):
        return 0
    fields = role_fields([block.text])
    return bool(fields.title) + bool(fields.organization)


def _add_undated(groups: list[Group], run: list[Block], *, has_body: bool) -> None:
    """Heading-like lines with no date are an entry if they name a job or look like the others."""
    model = next((group.head[0] for group in groups[:2] if group.head), None)
    for _, lines in _paragraphs(run):
        first = lines[0]
        is_alike = (
            model is not None
            and (first.style, first.level) == (model.style, model.level)
            and (first.style.bold or first.level > 0)
        )
        is_job = any(
            mentions(line.text, "titles") and (is_capitalised(line.text) or line.text.islower())
            for line in lines[:2]
        )
        is_whole = sum(map(_names, lines[:3])) >= 2
        is_last = lines[-1] is run[-1] and has_body
        if (
            (is_job and (is_whole or is_last))
            or (is_alike and is_whole)
            or (model is None and is_last)
        ):
            end = _head_end(lines, 0, 0, len(lines))
            groups.append(Group(lines[:end]))
            if len(lines) > end:
                groups[-1].body += lines[end:]
        else:
            groups[-1].body += lines


def _paragraphs(run: list[Block]) -> list[tuple[int, list[Block]]]:
    """The lines cut at each space, and before each further line that is a whole heading."""
    starts = [
        index for index, block in enumerate(run)
        if index == 0 or (block.spaced and not run[index - 1].level) or block.level > 0 or _names(block) > 1 and _names(run[index - 1]) > 1
    ]  # fmt: skip
    return [(start, run[start:stop]) for start, stop in pairwise([*starts, len(run)])]


def group_studies(blocks: Sequence[Block]) -> list[Group]:
    """A second degree, school or date opens the next entry."""
    groups, seen = [Group()], set[str]()
    for block in blocks:
        has, group = _study_parts(block), groups[-1]
        is_open = bool(group.head) and not has & seen and len(group.head) < MOST_HEADING_LINES
        is_name = (
            is_heading_line(block) and not _is_study_detail(block) and is_capitalised(block.text)
        )
        if is_open and (
            has == {"date"}
            and not _is_course(block)
            or not group.body
            and (
                has - {"date"}
                or is_name
                and (is_place(block.text) or not {"school", "degree"} <= seen)
            )
        ):
            group.head.append(block)
            seen |= has or {"school", "degree"} - seen if not is_place(block.text) else set()
        elif (
            has - {"date"}
            or (
                is_name
                and not _is_course(block)
                and (block.spaced or not group.head or block.style.bold)
            )
            or (has and not _is_course(block) and len(block.text.split()) <= 5)
        ):
            groups.append(Group([block]))
            seen = has
        elif _is_course(block) and not block.is_bullet:
            groups.append(Group(body=[block]))
        else:
            group.body.append(block)
    return groups


def names_degree_and_school(block: Block) -> bool:
    return _study_parts(block) >= {"degree", "school"}


def _study_parts(block: Block) -> set[str]:
    text = block.text
    if (
        len(text) > 220
        or (_is_study_detail(block) and not find_period(text[:30]))
        or opens_with_verb(text)
    ):
        return set()
    cells = [cell.strip() for cell in re.split(r"[\t|,·•]| [-–—] ", text)]
    parts = {
        "degree": any(
            is_degree(cell)
            and (
                index == 0
                or len(cell) > 2
                or "\t" in text
                and not is_place(", ".join(cells[index - 1 : index + 1]))
            )
            for index, cell in enumerate(cells)
        ),
        "school": any(
            mentions(cell, "schools") and (not is_degree(cell) or re.search(r" (?:at|from) ", cell))
            for cell in cells
        ),
        "date": heading_date(block) or PLACEHOLDER_DATES.search(text),
    }
    found = {name for name, is_there in parts.items() if is_there}
    is_entry = len(found) > 1 and "school" in found
    return (
        found
        if is_entry
        or not (
            block.is_bullet
            or OTHER_LABEL.match(text)
            and not FIELD_LABEL.match(text)
            and not is_degree(text)
            and not text.lower().startswith(("grad", "expected"))
        )
        else set()
    )


def _is_study_detail(block: Block) -> bool:
    words = plain_words(block.text)
    return (
        bool(words)
        and words[0] in word_set("roles", "study_details")
        and not (len(words) > 1 and mentions(words[1], "schools"))
    )


def _is_course(block: Block) -> bool:
    """A line of learning that is neither a degree nor about the one above it."""
    found = find_period(block.text)
    rest = block.text.replace(found.period.text, "") if found else block.text
    is_learning = re.search(
        r"(?i)\b(?:course|class|self-study|certifi\w+|licen[cs]e|training|studying)\b", rest
    )
    return not _is_study_detail(block) and bool(
        is_learning or (found and len(rest.split()) > 3 and not is_place(rest.strip(" \t|,")))
    )


def group_projects(blocks: Sequence[Block]) -> list[Group]:
    """A project needs no date: any short line with text beneath it names one."""
    groups = [Group()]
    for block, following in pairwise([*blocks, None]):
        assert block is not None
        group = groups[-1]
        is_name = not block.is_bullet and (
            is_heading_line(block)
            or (following is not None and following.is_bullet and not group.head)
            and len(block.text) < 120
        )
        is_subtitle = (
            group.head
            and not group.body
            and len(group.head) < 3
            and not block.level
            and not (block.spaced and block.style == group.head[0].style)
        )
        if is_name and is_subtitle and not (_is_dated(block) and any(map(_is_dated, group.head))):
            group.head.append(block)
        elif is_name and (following is not None or _is_dated(block)):
            groups.append(Group([block]))
        elif (
            not block.is_bullet
            and following is not None
            and following.is_bullet
            and group.body
            and group.body[-1].is_bullet
            and not block.text.endswith((":", "."))
        ):
            groups.append(Group([block]))
        else:
            group.body.append(block)
    return groups

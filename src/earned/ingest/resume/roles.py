"""Finding the roles in a section, each with its own employer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from earned.ingest.document import Block
from earned.ingest.resume.fields import employer_fields, role_fields
from earned.ingest.resume.lines import (
    FIELD_LABEL,
    MOST_HEADING_LINES,
    Group,
    is_dated,
    is_heading_line,
)
from earned.ingest.resume.pieces import Fields
from earned.ingest.vocabulary import (
    is_capitalised,
    is_department,
    is_place,
    mentions,
    opens_with_verb,
    title_score,
)
from earned.language.dates import find_period

MOST_LINES_ABOVE_DATE = 3


def group_roles(blocks: Sequence[Block]) -> list[Group]:
    """Each date anchors an entry, which takes the heading lines around it."""
    groups, lead = [Group()], None
    lines = [line for block in blocks for line in _heading_and_prose(block)]
    runs = [(is_head, list(run)) for is_head, run in groupby(lines, key=is_heading_line)]
    for number, (is_head, run) in enumerate(runs, 1):
        anchors = [index for index, block in enumerate(run) if is_head and is_dated(block)]
        has_body = number < len(runs)
        if not is_head:
            groups[-1].body += run
        elif not anchors:
            _add_undated(groups, run, has_body=has_body)
        else:
            # How many lines stand above the date is the same from one role to the next.
            lead = min(anchors[0], MOST_LINES_ABOVE_DATE) if lead is None else lead
            starts = [_first_start(run, anchors[0], lead)]
            starts += [_start_between(run, *pair, lead) for pair in pairwise(anchors)]
            _add_undated(groups, run[: starts[0]], has_body=False)
            for start, anchor, stop in zip(starts, anchors, [*starts[1:], len(run)], strict=True):
                end = start + _head_length(run[start:stop], anchor - start)
                groups.append(Group(run[start:end]))
                _add_undated(groups, run[end:stop], has_body=has_body and stop == len(run))
    return groups


def _heading_and_prose(block: Block) -> list[Block]:
    """Part "Cook, The Anchor (2019–2021): Ran the grill..." into a heading and its text."""
    found = find_period(block.text[:160])
    mark = found and re.match(r"(\)?)(?:[.:]| [-–—]) (?=\w)", block.text[found.end :])
    if block.is_bullet or not (found and found.is_range and mark):
        return [block]
    head, rest = block.text[: found.end] + mark[1], block.text[found.end + mark.end() :]
    is_prose = opens_with_verb(rest) or (len(rest.split()) > 5 and not is_capitalised(rest))
    if is_prose and mentions(head, "titles") and not opens_with_verb(head):
        return [replace(block, text=head), Block(rest)]
    return [block]


def _count_names(block: Block) -> int:
    """2 for a line that could hold both title and employer; 0 for a place or a date alone."""
    if is_place(block.text):
        return 0
    fields = role_fields([block.text])
    is_employer_only = not title_score(fields.title) and not is_dated(block)
    count = bool(fields.title) + (
        bool(fields.organization) and not is_department(fields.organization)
    )
    return min(count, 1) if is_employer_only else count


def _breaks(run: list[Block], among: range) -> list[int]:
    marked = [index for index in among if run[index].level > 0]
    return marked or [index for index in among if run[index].spaced]


def _first_start(run: list[Block], anchor: int, lead: int) -> int:
    """Short lines above a role may be its heading, or the end of the role before."""
    start = max(0, anchor - MOST_LINES_ABOVE_DATE)
    is_whole = _count_names(run[anchor]) > 1
    breaks = _breaks(run, range(start, anchor + 1))
    if len(breaks) == 1 and (breaks[0] < anchor or is_whole):
        return breaks[0]
    while start < anchor - lead and (is_whole or not is_capitalised(run[start].text)):
        start += 1
    return start


def _start_between(run: list[Block], previous: int, anchor: int, lead: int) -> int:
    breaks = _breaks(run, range(previous + 1, anchor + 1))
    if len(breaks) == 1:
        return breaks[0]
    start = max(previous + 1, anchor - lead)
    return start + (start < anchor and is_place(run[start].text))


def _head_length(lines: list[Block], anchor: int) -> int:
    """Lines under the date belong to the heading while it lacks a name, or if they are a place."""
    names = sum(map(_count_names, lines[: anchor + 1]))
    for index, block in enumerate(lines[anchor + 1 : MOST_HEADING_LINES], anchor + 1):
        count = _count_names(block)
        # Under "Manager, Payments", a line in another style may yet be the employer.
        is_marked = block.style != lines[0].style or mentions(block.text, "employers")
        is_employer = index == count == 1 and is_marked and is_capitalised(block.text)
        is_employer = is_employer and not block.spaced
        if names > 1 and count and not is_employer and not FIELD_LABEL.match(block.text):
            return index
        names += count
    return min(len(lines), MOST_HEADING_LINES)


def _add_undated(groups: list[Group], run: list[Block], *, has_body: bool) -> None:
    """Heading lines with no date are an entry if they name a job or look like the others."""
    model = next((group.head[0] for group in groups[:2] if group.head), None)
    for lines in _paragraphs(run):
        first = lines[0]
        is_job = any(map(_names_a_job, lines[:2]))
        is_alike = model and (first.style, first.level) == (model.style, model.level)
        is_marked = is_alike and (first.style.bold or first.level > 0)
        is_whole = sum(map(_count_names, lines[:3])) > 1
        leads_body = has_body and lines[-1] is run[-1]
        if ((is_job or is_marked) and is_whole) or ((is_job or not model) and leads_body):
            length = _head_length(lines, 0)
            groups.append(Group(lines[:length], lines[length:]))
        else:
            groups[-1].body += lines


def _names_a_job(block: Block) -> bool:
    is_name = is_capitalised(block.text) or block.text.islower()
    return is_name and title_score(role_fields([block.text]).title.partition(",")[0]) > 1


def _paragraphs(run: list[Block]) -> list[list[Block]]:
    """The lines, cut at each space and between two lines that are each a whole heading."""
    starts = [
        index
        for index, (above, block) in enumerate(pairwise(run), 1)
        if block.level > 0
        or (block.spaced and not above.level)
        or min(_count_names(above), _count_names(block)) > 1
    ]
    return [run[start:stop] for start, stop in pairwise([0, *starts, len(run)]) if run]


def read_roles(groups: Sequence[Group]) -> Iterator[tuple[Group, Fields]]:
    """An employer's line serves every role beneath it that names no other."""
    title_first = _is_title_usually_first(groups)
    read = [role_fields(group.heading, title_first=title_first) for group in groups]
    employer = Group()
    for group, fields, following in zip(groups, read, [*read[1:], None], strict=False):
        if following and _is_employer_alone(group, fields) and _lacks_employer(following):
            employer = group
            continue
        if employer.head and _lacks_employer(fields):
            shared = employer_fields(employer.heading)
            fields.title = ", ".join(filter(None, (fields.title, fields.organization)))
            fields.organization = shared.organization
            fields.location = fields.location or shared.location
            fields.details += shared.details
            if shared.period.text and not fields.period.text:
                fields.period = shared.period
            group = Group(employer.head + group.head, employer.body + group.body)
            employer = Group(employer.head)
        else:
            is_on_top = fields.organization and fields.organization_line < fields.title_line
            employer = Group(group.head[: fields.title_line] if is_on_top else [])
        yield group, fields


def _is_title_usually_first(groups: Sequence[Group]) -> bool:
    votes = 0
    for group in groups:
        fields, text = role_fields(group.heading), " ".join(group.heading)
        if title_score(fields.title.partition(",")[0]) == 3 and fields.organization:
            votes += 1 if text.find(fields.title[:12]) < text.find(fields.organization[:12]) else -1
    return votes >= 0


def _lacks_employer(fields: Fields) -> bool:
    is_subject = fields.organization.islower() and not fields.title.islower()
    names_none = not fields.organization or is_subject or is_department(fields.organization)
    return names_none and bool(fields.title) and not mentions(fields.title, "independent")


def _is_employer_alone(group: Group, fields: Fields) -> bool:
    names_no_job = max(map(title_score, fields.title.split(","))) < 2
    names_no_job = names_no_job and not mentions(fields.title, "independent")
    is_bare = len(group.head) <= 2 and len(group.body) <= 1
    is_bare = is_bare and not any(
        line.is_bullet or opens_with_verb(line.text) for line in group.body
    )
    return names_no_job and is_bare and bool(fields.title or fields.organization)

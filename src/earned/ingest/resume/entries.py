"""Turning a section's lines into entries and loose lines."""

import re
from collections.abc import Iterator, Sequence

from earned.domain.ids import Ids
from earned.domain.resume import Entry, Section, SectionKind
from earned.ingest.document import BULLET_SHAPES, Block
from earned.ingest.resume.fields import Fields, project_fields, role_fields, study_fields
from earned.ingest.resume.grouping import Group, group_projects, group_roles, group_studies
from earned.ingest.resume.lines import OTHER_LABEL, is_role_line
from earned.ingest.vocabulary import mentions, opens_with_verb, title_score
from earned.language.dates import find_period
from earned.language.sentences import sentences

Headed = tuple[Group, Fields]


def build_section(kind: SectionKind, heading: str, blocks: Sequence[Block], ids: Ids) -> Section:
    section_id = ids.new("section", kind, heading)
    groups = _groups(kind, blocks)
    headed = [group for group in groups if group.head]
    entries: Iterator[Headed]
    if kind is SectionKind.EDUCATION:
        entries = _studies(headed)
    elif kind is SectionKind.PROJECTS and not any(map(is_role_line, blocks)):
        entries = ((group, project_fields(_texts(group))) for group in headed)
    else:
        entries = _roles(headed)
    loose = [block for group in groups if not group.head for block in group.body]
    return Section(
        id=section_id,
        kind=kind,
        heading=heading,
        lines=tuple(ids.passage(section_id, text) for text in _loose_lines(kind, loose)),
        entries=tuple(_entry(kind, group, fields, ids) for group, fields in entries),
    )


def _groups(kind: SectionKind, blocks: Sequence[Block]) -> list[Group]:
    if kind is SectionKind.EXPERIENCE:
        return group_roles(blocks)
    if kind is SectionKind.EDUCATION:
        return group_studies(blocks)
    if kind is SectionKind.PROJECTS:
        return group_projects(blocks)
    if kind in (SectionKind.VOLUNTEERING, SectionKind.OTHER):
        groups = group_roles(blocks)
        if any(
            any(line.is_bullet for line in group.body)
            or len(group.head) > 1
            or any(map(is_role_line, group.head))
            for group in groups
            if group.head
        ):
            return groups
    return [Group(body=list(blocks))]


def _texts(group: Group) -> list[str]:
    return [block.text for block in group.head]


def _loose_lines(kind: SectionKind, blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        cells = block.text.split("\t")
        is_grid = kind in (SectionKind.SKILLS, SectionKind.INTERESTS) and not cells[0].endswith(":")
        if is_grid and not find_period(block.text) and not any("," in cell for cell in cells):
            yield from filter(None, (cell.strip(BULLET_SHAPES + " ") for cell in cells))
        else:
            yield block.text


def _roles(groups: Sequence[Group]) -> Iterator[Headed]:
    """Roles, each with its employer even where one employer line serves several."""
    read = [role_fields(_texts(group)) for group in groups]
    orders = [
        " ".join(_texts(group)).find(fields.title) < " ".join(_texts(group)).find(fields.organization)
        for group, fields in zip(groups, read, strict=True)
        if title_score(fields.title) == 3 and fields.organization and not title_score(fields.organization)
    ]  # fmt: skip
    title_first = 2 * sum(orders) >= len(orders)
    employer: list[Block] = []
    for index, group in enumerate(groups):
        fields = role_fields(_texts(group), title_first=title_first)
        if index + 1 < len(groups) and _is_employer_line(group, fields, read[index + 1]):
            employer = group.head
            groups[index + 1].body[:0] = group.body
            continue
        if employer and _lacks_employer(fields):
            shared = role_fields([block.text for block in employer])
            fields.title = ", ".join(filter(None, (fields.title, fields.organization)))
            fields.organization = shared.organization or shared.title
            fields.location = fields.location or shared.location
            fields.period = fields.period if fields.period.text else shared.period
            fields.details = shared.details + fields.details
            group = Group(employer + group.head, group.body)
        elif fields.organization and fields.organization_line < fields.title_line:
            employer = group.head[: fields.title_line]
        else:
            employer = []
        yield group, fields


def _lacks_employer(fields: Fields) -> bool:
    from earned.ingest.resume.fields import Piece, _is_department

    is_team = fields.organization and _is_department(Piece(fields.organization, 0, 0))
    return (
        bool(fields.title)
        and (not fields.organization or bool(is_team))
        and not mentions(fields.title, "independent")
    )


def _is_employer_line(group: Group, fields: Fields, following: Fields) -> bool:
    """An employer with dates of its own, above the roles held there."""
    is_one_name = not (fields.title and fields.organization) and title_score(fields.title) < 2
    is_bare = not any(block.is_bullet for block in group.body) and not mentions(
        fields.title, "independent"
    )
    return (
        is_one_name
        and is_bare
        and bool(fields.title or fields.organization)
        and _lacks_employer(following)
    )


def _studies(groups: Sequence[Group]) -> Iterator[Headed]:
    school: Headed | None = None
    for group in groups:
        fields = study_fields(_texts(group))
        if school and not fields.organization and fields.title:
            fields.organization, fields.location = school[1].organization, school[1].location
            group = Group(school[0].head[:1] + group.head, group.body)
        else:
            is_on_top = (
                len(group.head) > 1
                and fields.organization
                and not study_fields(_texts(group)[:1]).title
            )
            school = (group, fields) if is_on_top else None
        yield group, fields


def _entry(kind: SectionKind, group: Group, fields: Fields, ids: Ids) -> Entry:
    heading = "\n".join(_texts(group))
    entry_id = ids.new("entry", kind, heading)
    is_bullet = _bullet_flags(kind, group.body)
    passages = [ids.passage(entry_id, block.text) for block in group.body]
    return Entry(
        id=entry_id,
        title=fields.title,
        organization=fields.organization,
        location=fields.location,
        url=fields.url,
        detail="; ".join(fields.details),
        period=fields.period,
        heading=heading,
        description=tuple(p for p, flag in zip(passages, is_bullet, strict=True) if not flag),
        bullets=tuple(p for p, flag in zip(passages, is_bullet, strict=True) if flag),
    )


def _bullet_flags(kind: SectionKind, body: Sequence[Block]) -> list[bool]:
    """Pasting loses list markers; several one-sentence lines of work are still a list."""
    if kind is SectionKind.EDUCATION or any(block.is_bullet for block in body):
        return [block.is_bullet for block in body]
    items = [
        len(sentences(block.text)) == 1 and not OTHER_LABEL.match(block.text) for block in body
    ]
    is_list = sum(items) > 1 and any(
        opens_with_verb(block.text) or not re.search(r"\.$", block.text) for block in body
    )
    return [is_list and item for item in items]

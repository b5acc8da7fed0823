"""Turning a section's lines into entries and loose lines."""

from collections.abc import Iterator, Sequence

from earned.domain.ids import Ids
from earned.domain.resume import Entry, Section, SectionKind
from earned.ingest.document import Block
from earned.ingest.resume.fields import project_fields
from earned.ingest.resume.lines import OTHER_LABEL, Group, is_dated, is_role_line
from earned.ingest.resume.pieces import Fields
from earned.ingest.resume.projects import group_projects
from earned.ingest.resume.roles import group_roles, read_roles
from earned.ingest.resume.studies import group_studies, read_studies
from earned.ingest.vocabulary import opens_with_verb
from earned.language.dates import find_period
from earned.language.sentences import sentences


def build_section(kind: SectionKind, heading: str, blocks: Sequence[Block], ids: Ids) -> Section:
    section_id = ids.new("section", kind, heading)
    groups = _groups(kind, blocks)
    headed = [group for group in groups if group.head]
    if kind is SectionKind.EDUCATION:
        entries = read_studies(headed)
    elif kind is SectionKind.PROJECTS and not any(map(is_role_line, blocks)):
        entries = ((group, project_fields(group.heading)) for group in headed)
    else:
        entries = read_roles(headed)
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
        if any(map(_is_laid_out_as_entry, groups)):
            return groups
    return [Group(body=list(blocks))]


def _is_laid_out_as_entry(group: Group) -> bool:
    """As against a plain list in which some lines happen to have a date."""
    is_marked = any(line.style.bold or line.level or "\t" in line.text for line in group.head)
    has_list = bool(group.head) and any(line.is_bullet for line in group.body)
    return has_list or (is_marked and any(map(is_dated, group.head)))


def _loose_lines(kind: SectionKind, blocks: Sequence[Block]) -> Iterator[str]:
    """Skills set side by side are separate lines."""
    for block in blocks:
        is_labelled = ":" in block.text or "," in block.text or find_period(block.text)
        is_grid = kind in (SectionKind.SKILLS, SectionKind.INTERESTS) and not is_labelled
        yield from block.text.split("\t") if is_grid else [block.text]


def _entry(kind: SectionKind, group: Group, fields: Fields, ids: Ids) -> Entry:
    heading = "\n".join(group.heading)
    entry_id = ids.new("entry", kind, heading)
    passages = [
        (is_bullet, ids.passage(entry_id, block.text))
        for is_bullet, block in zip(_bullet_flags(kind, group.body), group.body, strict=True)
    ]
    return Entry(
        id=entry_id,
        title=fields.title,
        organization=fields.organization,
        location=fields.location,
        url=fields.url,
        detail="; ".join(fields.details),
        period=fields.period,
        heading=heading,
        description=tuple(passage for is_bullet, passage in passages if not is_bullet),
        bullets=tuple(passage for is_bullet, passage in passages if is_bullet),
    )


def _bullet_flags(kind: SectionKind, body: Sequence[Block]) -> list[bool]:
    """Pasting loses list markers; several one-sentence lines of work are still a list."""
    if kind is SectionKind.EDUCATION or any(block.is_bullet for block in body):
        return [block.is_bullet for block in body]
    items = [len(sentences(line.text)) == 1 and not OTHER_LABEL.match(line.text) for line in body]
    is_list = sum(items) > 1 and any(opens_with_verb(line.text) for line in body)
    is_lone_item = len(body) == 1 and opens_with_verb(body[0].text) and body[0].text[-1] != "."
    return [bool(is_list or is_lone_item) and item for item in items]

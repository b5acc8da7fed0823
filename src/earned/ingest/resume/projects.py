"""Finding the projects in a section."""

from collections.abc import Sequence

from earned.ingest.document import Block
from earned.ingest.resume.lines import Group, is_dated, is_heading_line
from earned.ingest.vocabulary import is_capitalised

MOST_HEADING_LINES = 3
LONGEST_NAME_LINE = 120


def group_projects(blocks: Sequence[Block]) -> list[Group]:
    """A project needs no date: any short line with text beneath it names one."""
    groups = [Group()]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        group = groups[-1]
        is_name = not block.is_bullet and is_heading_line(block) and not _is_blurb(block, group)
        is_marked = is_dated(block) or block.style.bold or block.level
        if is_name and _is_subtitle(block, group):
            group.head.append(block)
        elif (is_name and (following or is_marked)) or _leads_a_list(block, following, group):
            groups.append(Group([block]))
        else:
            group.body.append(block)
    return groups


def _is_blurb(block: Block, group: Group) -> bool:
    is_phrase = len(block.text.split()) > 3 and not is_capitalised(block.text)
    return is_phrase and bool(group.head) and not group.body and not is_dated(block)


def _is_subtitle(block: Block, group: Group) -> bool:
    if not 0 < len(group.head) < MOST_HEADING_LINES or group.body or block.level:
        return False
    is_next_name = block.style == group.head[0].style and (block.spaced or block.style.bold)
    return not is_next_name and not (is_dated(block) and any(map(is_dated, group.head)))


def _leads_a_list(block: Block, following: Block | None, group: Group) -> bool:
    if block.is_bullet or not following or not following.is_bullet:
        return False
    is_after_list = not group.head or (bool(group.body) and group.body[-1].is_bullet)
    is_short = len(block.text) < LONGEST_NAME_LINE and not block.text.endswith((":", "."))
    return is_after_list and is_short

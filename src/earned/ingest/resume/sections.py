"""Cutting a resume at its section headings, which are known by their words and their look."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from earned.domain.resume import SectionKind
from earned.ingest.document import Block, Style, split_marker
from earned.ingest.resume.fields import role_fields
from earned.ingest.resume.lines import is_dated, is_role_line
from earned.ingest.vocabulary import CONTACT, heading_kind, is_listed, mentions, plain_words

TOP = "top"
"""The kind of the part above the first heading."""
SET_APART = -1
"""The level of a heading that shared its line with the section's text."""
DATED_KINDS = (SectionKind.EXPERIENCE, SectionKind.EDUCATION, SectionKind.VOLUNTEERING)
LOOK_AHEAD = 12


@dataclass
class Part:
    kind: str
    heading: str = ""
    blocks: list[Block] = field(default_factory=list)


class Look(NamedTuple):
    style: Style
    level: int
    is_upper: bool
    has_colon: bool

    @classmethod
    def of(cls, block: Block) -> "Look":
        return cls(block.style, block.level, block.text.isupper(), block.text.endswith(":"))

    def is_weaker_than(self, other: "Look") -> bool:
        return (
            self.style.size < other.style.size - 0.6
            or self.level > other.level > 0
            or self.is_upper < other.is_upper
            or self.style.bold < other.style.bold
            or self.has_colon > other.has_colon
        )


def split_sections(blocks: Sequence[Block]) -> list[Part]:
    """The first part is always TOP, though it may be empty."""
    blocks = _with_whole_headings(blocks)
    headings = _Headings(blocks)
    blocks = list(headings.set_apart(blocks))
    parts = [current := Part(TOP)]
    for index, block in enumerate(blocks, 1):
        if block.opens_column:
            current = parts[0]
        if kind := headings.kind(block, current, blocks[index : index + LOOK_AHEAD]):
            parts.append(current := Part(kind, block.text.rstrip(": ")))
        else:
            current.blocks.append(block)
    return parts


def _with_whole_headings(blocks: Sequence[Block]) -> list[Block]:
    """Undo two disguises: a heading's number, and its wrapping onto a second line."""
    named = [block for block in blocks if heading_kind(block.text) in DATED_KINDS]
    numbered = {Look.of(block) for block in named} if all(b.is_bullet for b in named) else set()
    whole: list[Block] = []
    for block in blocks:
        is_marked = block.style.bold or block.text.isupper()
        if is_marked and Look.of(block) in numbered and heading_kind(block.text, loosely=True):
            block = replace(block, is_bullet=False)
        above = whole[-1].text if whole else ""
        is_half = above.lower().endswith((" and", " &")) or is_listed(above, "headings", "halves")
        if is_half and not block.spaced and heading_kind(both := f"{above} {block.text}"):
            whole[-1] = replace(whole[-1], text=both)
        else:
            whole.append(block)
    return whole


class _Headings:
    """Learns how this resume's headings look from those whose words leave no doubt."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        cells = [replace(block, text=block.text.partition("\t")[0]) for block in blocks]
        sure = list(filter(_is_sure, cells))
        counts = Counter(map(Look.of, sure))
        main = [Look.of(cell) for cell in sure if heading_kind(cell.text) in DATED_KINDS]
        self.look = max(
            main or counts,
            key=lambda look: (look.style.size, counts[look]),
            default=Look(Style(), 0, False, False),
        )
        self.are_spaced = sum(cell.spaced for cell in sure) >= 0.75 * len(sure)
        self.are_inline = len(sure) < 2
        is_marked = self.look.level > 0 or self.look.style != Style()
        same_type = [cell for cell in cells[1:] if Look.of(cell)[:2] == self.look[:2]]
        alike = [cell for cell in same_type if Look.of(cell) == self.look]
        self.stand_out = is_marked and _are_all_headings(alike, len(sure))
        self._type_decides = is_marked and _are_all_headings(same_type, len(sure))

    def _is_alike(self, block: Block) -> bool:
        look = Look.of(block)
        return look[:2] == self.look[:2] if self._type_decides else look == self.look

    def set_apart(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """Give a line of its own to a heading in the margin, or before a colon."""
        within: str | None = None
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            label, mark, rest = (*re.split(r"(:\s|\t)", block.text, maxsplit=1), "", "")[:3]
            head = replace(block, text=label)
            # "Skills: …" below the last degree is a section, where between two it is a label.
            is_last = following is None or heading_kind(following.text.partition(":")[0])
            is_tail = is_last and within == SectionKind.EDUCATION and _is_skills(head)
            if rest and (is_tail or self._heads_its_line(head, within, in_margin=mark == "\t")):
                within = heading_kind(label, loosely=True)
                yield replace(head, level=SET_APART)
                is_bullet, rest = split_marker(rest)
                yield Block(rest, block.second_style or Style(), is_bullet)
            else:
                within = heading_kind(block.text) or within
                yield block

    def _heads_its_line(self, head: Block, within: str | None, *, in_margin: bool) -> bool:
        is_alike, kind = self._is_alike(head), heading_kind(head.text)
        if not _is_sure(head) or (kind == CONTACT and not in_margin):
            return in_margin and is_alike and self.stand_out and _could_be_heading(head)
        if within is None or (is_alike and (in_margin or head.text.isupper())):
            return True
        takes_labels = within in (kind, SectionKind.SKILLS, SectionKind.OTHER)
        is_new_topic = head.spaced and head.style == Style() and within != SectionKind.EXPERIENCE
        return self.are_inline or (is_new_topic and not takes_labels)

    def kind(self, block: Block, within: Part, after: Sequence[Block]) -> str | None:
        guess = heading_kind(block.text, loosely=True) or SectionKind.OTHER
        if block.level == SET_APART:
            return guess
        if not _could_be_heading(block):
            return None
        is_alike = self._is_alike(block)
        is_below_name = within.kind != TOP or len(within.blocks) > 1
        if known := heading_kind(block.text):
            is_plain = is_alike and self.stand_out
            return known if is_plain or not self._is_label(block, within, after) else None
        if is_alike and is_below_name and (self.stand_out or self._fits(block, within, after)):
            return guess
        return None

    def _is_label(self, block: Block, within: Part, after: Sequence[Block]) -> bool:
        """Whether a heading's words here only label a list, inside a role or among skills."""
        look, kind = Look.of(block), heading_kind(block.text)
        could_be_label = is_listed(block.text, "headings", "also_labels")
        if within.kind == TOP:
            return False
        if not look.is_weaker_than(self.look):
            is_inside_role = within.kind == SectionKind.EXPERIENCE and _roles_go_on(after)
            return could_be_label and (is_inside_role or self.are_spaced > block.spaced)
        is_among_skills = (within.kind, kind) == (SectionKind.SKILLS, SectionKind.LANGUAGES)
        if could_be_label or kind == within.kind or (is_among_skills and not look.is_upper):
            return True
        above = within.blocks[-1].style if within.blocks else None
        if look.style.bold and look.style == above and not block.spaced:
            return True  # The last word of a bold line that wrapped.
        # A sidebar has headings of its own, smaller than the main column's.
        is_larger = bool(after) and look.style.size > after[0].style.size + 1
        is_marked = is_larger or look.is_upper or look.style.bold
        is_marked = is_marked or (block.spaced and look.style == Style())
        is_inner = look.level > self.look.level > 0 or look.has_colon > self.look.has_colon
        return kind not in DATED_KINDS and (is_inner or not is_marked)

    def _fits(self, block: Block, within: Part, after: Sequence[Block]) -> bool:
        """For unknown words that look like the headings, where employers and projects may too."""
        if not after or heading_kind(after[0].text) or self.are_spaced > block.spaced:
            return False
        words = plain_words(block.text)
        is_first_work = words[1:] == ("work",) and within.kind not in DATED_KINDS
        if is_first_work or words[-1] in ("experience", "history", "skills", "projects"):
            return True
        is_named = any(mentions(block.text, key) for key in ("titles", "employers", "schools"))
        if heading_kind(block.text.partition(",")[0]):  # "Military Service, U.S. Army"
            return True
        is_set_off = self.are_spaced or self.look.is_upper
        if is_named or not within.blocks or not is_set_off or len(words) > 4:
            return False
        names_a_kind = heading_kind(words[0]) not in (None, within.kind)
        leads_entry = any(is_dated(line) for line in after[:3] if not line.is_bullet)
        if is_dated(within.blocks[0]) and is_role_line(after[0]):
            leads_entry = not role_fields([after[0].text]).organization
        could_be_entry = within.kind == SectionKind.PROJECTS or (
            leads_entry and within.kind in DATED_KINDS
        )
        return names_a_kind or not (could_be_entry or "," in block.text)


def _are_all_headings(blocks: Sequence[Block], sure: int) -> bool:
    """Whether a look is kept for section headings, and not shared with job titles."""
    return len(blocks) <= 2 * sure and not any(mentions(block.text, "titles") for block in blocks)


def _could_be_heading(block: Block) -> bool:
    is_short = 0 < len(plain_words(block.text[:80])) <= 6
    return is_short and not block.is_bullet and not re.search(r"[\d@\t]|\.$|: ", block.text)


def _is_sure(block: Block) -> bool:
    is_known = not block.is_bullet and heading_kind(block.text) is not None
    return is_known and not is_listed(block.text, "headings", "also_labels")


def _is_skills(block: Block) -> bool:
    return _is_sure(block) and heading_kind(block.text) == SectionKind.SKILLS


def _roles_go_on(after: Sequence[Block]) -> bool:
    for block in after:
        if _is_sure(block):
            return False
        if is_role_line(block):
            return after[0].is_bullet
    return False

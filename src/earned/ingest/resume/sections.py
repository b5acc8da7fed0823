"""Cutting a resume at its section headings, which are known by their words and their look."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from earned.domain.resume import SectionKind
from earned.ingest.document import Block, Style, split_marker
from earned.ingest.resume.lines import is_role_line
from earned.ingest.vocabulary import CONTACT, heading_kind, is_listed, mentions, plain_words
from earned.language.dates import find_period

TOP = "top"
"""The kind of the part above the first heading."""
DATED_KINDS = (SectionKind.EXPERIENCE, SectionKind.EDUCATION, SectionKind.VOLUNTEERING)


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


def split_sections(blocks: Sequence[Block]) -> list[Part]:
    """The first part is always TOP, though it may be empty."""
    headings = _Headings(blocks)
    blocks = list(headings.set_apart(blocks))
    parts = [current := Part(TOP)]
    for index, block in enumerate(blocks):
        if block.opens_column:
            current = parts[0]
        if kind := headings.kind(block, current, blocks[index + 1 : index + 12]):
            parts.append(current := Part(kind, block.text.rstrip(": ")))
        else:
            current.blocks.append(block)
    return parts


class _Headings:
    """Learns how this resume's headings look from those whose words leave no doubt."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        cells = (replace(block, text=block.text.partition("\t")[0]) for block in blocks)
        sure = [cell for cell in cells if _is_sure(cell)]
        looks = Counter(map(Look.of, sure))
        main = [Look.of(cell) for cell in sure if heading_kind(cell.text) in DATED_KINDS]
        self.look = max(
            main or looks, key=lambda look: (look.style.size, looks[look]), default=None
        )
        self.are_spaced = sum(cell.spaced for cell in sure) >= 0.75 * len(sure)
        sizes = Counter(block.style.size for block in blocks for _ in block.text[::20])
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)
        alike = [block for block in blocks if Look.of(block) == self.look]
        is_marked = self.look and (self.look.level or self.look.style != Style())
        self.stand_out = bool(is_marked) and len(alike) <= 2 * len(sure) and not any(
            find_period(block.text) for block in alike
        )  # fmt: skip
        self.are_inline = len(sure) < 2

    def set_apart(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """Give a line of its own to a heading in the margin, or before a colon."""
        kind: str | None = None
        for block in blocks:
            label, mark, rest = (*re.split(r"(:\s|\t)", block.text, maxsplit=1), "", "")[:3]
            head = replace(block, text=label)
            if rest and self._heads_its_line(head, mark, kind):
                kind = heading_kind(label, loosely=True)
                yield replace(head, level=-1)
                is_bullet, rest = split_marker(rest)
                yield Block(rest, is_bullet=is_bullet)
            else:
                kind = heading_kind(block.text) or kind
                yield block

    def _heads_its_line(self, head: Block, mark: str, within: str | None) -> bool:
        is_alike = Look.of(head) == self.look
        if not _is_sure(head):
            return mark == "\t" and is_alike and self.stand_out and _could_be_heading(head)
        kind = heading_kind(head.text)
        if kind == CONTACT and mark != "\t":
            return False
        if (
            within is None
            or self.are_inline
            or (is_alike and (mark == "\t" or head.text.isupper()))
        ):
            return True
        is_new_topic = within not in (kind, SectionKind.SKILLS, SectionKind.OTHER)
        return (
            head.spaced
            and is_new_topic
            and head.style == Style()
            and within != SectionKind.EXPERIENCE
        )

    def kind(self, block: Block, within: Part, after: Sequence[Block]) -> str | None:
        if block.level < 0:
            return heading_kind(block.text, loosely=True) or SectionKind.OTHER
        if not _could_be_heading(block):
            return None
        is_alike = Look.of(block) == self.look
        if known := heading_kind(block.text):
            return (
                known
                if (is_alike and self.stand_out) or self._is_no_label(block, within, after)
                else None
            )
        guess = heading_kind(block.text, loosely=True)
        if not is_alike or (
            within.kind == TOP and not (guess or self.stand_out and len(within.blocks) > 1)
        ):
            return None
        if self.stand_out or self._reads_as_heading(block, guess, within, after):
            return guess or SectionKind.OTHER
        return None

    def _is_no_label(self, block: Block, within: Part, after: Sequence[Block]) -> bool:
        """Whether known words head a section, and not a list inside a role or among skills."""
        look, usual, kind = Look.of(block), self.look or Look.of(block), heading_kind(block.text)
        is_lesser = look.style.size < usual.style.size - 0.6 or look.level > usual.level > 0
        is_plainer = (
            usual.is_upper > look.is_upper
            or usual.style.bold > look.style.bold
            or look.has_colon > usual.has_colon
        )
        is_label = is_listed(block.text, "headings", "also_labels")
        if within.kind == TOP:
            return not (is_label and is_lesser)
        if is_lesser or is_plainer:
            # A sidebar has headings of its own, smaller than the main column's.
            is_marked = look.is_upper or (
                look.style.bold and look.is_upper == usual.is_upper and not look.level
            )
            is_inner = (
                is_label
                or kind == within.kind
                or (within.kind, kind) == (SectionKind.SKILLS, SectionKind.LANGUAGES)
                and not look.is_upper
            )
            if is_inner or look.has_colon > usual.has_colon:
                return False
            if not is_marked and not (block.spaced and look.style == Style()):
                return kind in DATED_KINDS
        elif is_label and self.are_spaced and not block.spaced:
            return False
        return not (is_label and within.kind == SectionKind.EXPERIENCE and _roles_go_on(after))

    def _reads_as_heading(
        self, block: Block, guess: str | None, within: Part, after: Sequence[Block]
    ) -> bool:
        """For a line that looks like the headings, where employers and projects may too."""
        if not after or (self.are_spaced and not block.spaced) or heading_kind(after[0].text):
            return False
        words = plain_words(block.text)
        if words[-1] in ("experience", "history", "skills", "projects") and len(words) <= 4:
            return not is_role_line(block)
        is_named = any(mentions(block.text, key) for key in ("titles", "employers", "schools"))
        is_dated = any(find_period(line.text) for line in after[:3] if not line.is_bullet)
        if is_named or "," in block.text or not within.blocks or within.kind == TOP:
            return False
        if within.kind == SectionKind.PROJECTS or (is_dated and within.kind in DATED_KINDS):
            return False
        return block.spaced and self.are_spaced and len(words) <= (4 if guess else 3)


def _could_be_heading(block: Block) -> bool:
    text = block.text
    is_short = 0 < len(plain_words(text[:80])) <= 6
    return is_short and not block.is_bullet and not re.search(r"[\d@\t]|\.$|: ", text)


def _is_sure(block: Block) -> bool:
    is_known = not block.is_bullet and heading_kind(block.text) is not None
    return is_known and not is_listed(block.text, "headings", "also_labels")


def _roles_go_on(after: Sequence[Block]) -> bool:
    for block in after:
        if _is_sure(block):
            return False
        if is_role_line(block):
            return after[0].is_bullet
    return False

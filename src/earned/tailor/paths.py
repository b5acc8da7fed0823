"""The passages that tailoring may touch. A path to anything else does not resolve."""

from collections.abc import Iterator
from typing import NamedTuple

from earned.domain.resume import Entry, Passage, Resume, SectionKind

ENTRY_KINDS = (SectionKind.EXPERIENCE, SectionKind.PROJECTS)


class Slot(NamedTuple):
    path: str
    place: str
    passage: Passage
    entry: Entry | None
    """None in the summary."""


def editable_slots(resume: Resume) -> dict[str, Slot]:
    """By path, in the resume's order."""
    return {slot.path: slot for slot in _slots(resume)}


def _slots(resume: Resume) -> Iterator[Slot]:
    for section in resume.sections:
        if section.kind is SectionKind.SUMMARY:
            yield from (Slot(f"summary/{line.id}", "Summary", line, None) for line in section.lines)
        elif section.kind in ENTRY_KINDS:
            for entry in section.entries:
                place = entry.label or section.kind.title()
                for passage in entry.passages:
                    yield Slot(f"{section.kind}/{entry.id}/{passage.id}", place, passage, entry)

"""A resume: sections in the user's order, holding entries and loose lines.

Ids are given once, when a file is read, and then stay with their item through every edit.
The same content always gets the same ids, and two identical items get different ones.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from earned.domain.base import Model
from earned.domain.period import Period


class SectionKind(StrEnum):
    SUMMARY = "summary"
    OBJECTIVE = "objective"
    EXPERIENCE = "experience"
    PROJECTS = "projects"
    VOLUNTEERING = "volunteering"
    EDUCATION = "education"
    SKILLS = "skills"
    CERTIFICATIONS = "certifications"
    LANGUAGES = "languages"
    AWARDS = "awards"
    PUBLICATIONS = "publications"
    INTERESTS = "interests"
    REFERENCES = "references"
    OTHER = "other"


class Passage(Model):
    """A bullet, paragraph or line, verbatim but for its list marker and line wrapping."""

    id: str
    text: str


class Entry(Model):
    """A role, project, degree or anything else that has a heading."""

    id: str
    title: str = ""
    """The job title, degree or project name."""
    organization: str = ""
    location: str = ""
    url: str = ""
    detail: str = ""
    """What else the heading says: "invoicing software", "part-time", "GPA 3.8"."""
    period: Period = Period()
    heading: str = ""
    """The entry's heading lines verbatim, joined by newlines: what a citation quotes."""
    description: tuple[Passage, ...] = ()
    bullets: tuple[Passage, ...] = ()

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self.description + self.bullets

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.title, self.organization)))


class Section(Model):
    id: str
    kind: SectionKind
    heading: str = ""
    lines: tuple[Passage, ...] = ()
    """Text under no entry: a summary's paragraphs, skill lines, one certificate a line."""
    entries: tuple[Entry, ...] = ()


class Link(Model):
    url: str
    label: str = ""


class Contact(Model):
    name: str = ""
    email: str = ""
    phone: str = ""
    location: str = ""
    links: tuple[Link, ...] = ()


class Resume(Model):
    contact: Contact = Contact()
    headline: str = ""
    """What the applicant calls themselves under their name. It is never evidence."""
    sections: tuple[Section, ...] = ()
    notices: tuple[str, ...] = ()
    """What the user should know about the reading, such as invisible text that was left out."""
    imported_json: str = ""
    """The JSON Resume document this came from, so that exporting it again loses no field."""

    def entries(self, *kinds: SectionKind) -> tuple[Entry, ...]:
        return tuple(entry for section in self._sections(kinds) for entry in section.entries)

    def lines(self, *kinds: SectionKind) -> tuple[Passage, ...]:
        return tuple(line for section in self._sections(kinds) for line in section.lines)

    @property
    def roles(self) -> tuple[Entry, ...]:
        return self.entries(SectionKind.EXPERIENCE)

    def to_json_resume(self) -> dict[str, Any]:
        from earned.domain.json_resume import to_json_resume

        return to_json_resume(self)

    def _sections(self, kinds: tuple[SectionKind, ...]) -> Iterator[Section]:
        return (section for section in self.sections if not kinds or section.kind in kinds)

"""What the store keeps: versions of a resume, applications and the log of what was written."""

import re
from datetime import datetime
from enum import StrEnum
from hashlib import sha256
from typing import Literal

from pydantic import computed_field

from earned.domain.base import Model
from earned.domain.edits import Change, Impact, Tailoring
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.resume import Resume
from earned.domain.word_diff import Piece, word_diff

BYTES = "application/octet-stream"
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "txt": "text/plain; charset=utf-8",
    "json": "application/json",
}
"""HTML is left out: an upload must not run as our page."""


def media_type(name: str) -> str:
    return MEDIA_TYPES.get(name.rpartition(".")[2].lower(), BYTES)


class File(Model):
    name: str
    data: bytes

    @property
    def sha256(self) -> str:
        return sha256(self.data).hexdigest()


class Version(Model):
    id: str
    resume_id: str
    application_id: str | None
    """None for a version of the master, which is what the user wrote."""
    name: str
    created_at: datetime
    content: Resume


class Difference(Model):
    kind: Literal["reworded", "added", "removed", "reordered"]
    place: str
    before: str = ""
    after: str = ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def diff(self) -> tuple[Piece, ...]:
        return word_diff(self.before, self.after)


class TailoringReport(Tailoring):
    """What was offered in one run, and where the application's resume stands after it."""

    application_id: str
    version_id: str
    applied: tuple[Change, ...]
    differences: tuple[Difference, ...]
    """From the master, over every run so far."""
    impacts: tuple[Impact, ...]


class Status(StrEnum):
    DRAFT = "draft"
    SENT = "sent"
    INTERVIEW = "interview"
    OFFER = "offer"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


class Application(Model):
    id: str
    resume_id: str
    master_id: str
    """The version of the master that all of its text is checked against."""
    job: Job
    sources: tuple[str, ...]
    letter: Letter | None
    status: Status
    notes: str
    created_at: datetime


class BlockedText(Model):
    text: str
    bucket: str
    """The guard or rule that stopped it."""
    reasons: tuple[str, ...]


class Generation(Model):
    """One run of a writer."""

    kind: Literal["letter", "tailoring"]
    writer: str
    passed: tuple[str, ...] = ()
    blocked: tuple[BlockedText, ...] = ()


class LoggedGeneration(Model):
    created_at: datetime
    generation: Generation


def content_digest(resume: Resume) -> str:
    """The same for two files that read the same, however they were saved."""
    content = resume.model_dump_json(exclude={"notices"}, exclude_defaults=True)
    return sha256(content.encode()).hexdigest()


def wording_digest(resume: Resume) -> str:
    """The same after copying and pasting, which loses the layout and the addresses of links."""
    contact = resume.contact
    parts = [contact.name, resume.headline, contact.email, contact.phone, contact.location]
    for section in resume.sections:
        parts += (line.text for line in section.lines)
        for entry in section.entries:
            parts += (*sorted(re.findall(r"\w+", entry.heading)), *(p.text for p in entry.passages))
    return sha256(re.sub(r"\W", "", "".join(parts)).casefold().encode()).hexdigest()

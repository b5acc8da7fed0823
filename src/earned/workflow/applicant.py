"""Whose resume this is: its master, if it is one of our exports, and their confirmed facts."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from earned.domain.fact import ConfirmedFact
from earned.domain.history import File, Version
from earned.domain.identity import Person
from earned.domain.resume import Resume
from earned.ingest.files import read_bytes
from earned.ingest.resume import resume_from_bytes
from earned.telemetry import traced
from earned.workflow.context import Context

if TYPE_CHECKING:
    from earned.store.records import Records

KEPT_FACT = "kept-"
"""Starts the id of a confirmed fact that came from the store."""


@dataclass(frozen=True)
class Applicant:
    upload: File
    """Only its name, if the applicant came from the store."""
    resume: Resume
    """What counts as evidence: never a tailored version."""
    notices: tuple[str, ...]
    confirmed: tuple[ConfirmedFact, ...] = ()
    master: Version | None = None
    """Set when the upload is one of our exports, or was stored already."""


async def read_applicant(context: Context, path: Path) -> Applicant:
    """Stores nothing."""
    name = path.name.encode(errors="replace").decode()
    return await uploaded_applicant(context, File(name=name, data=read_bytes(path, "resume")))


@traced("resume")
async def uploaded_applicant(context: Context, upload: File) -> Applicant:
    """Stores nothing."""
    resume = await context.parse(resume_from_bytes, upload.data)
    applicant = Applicant(upload, resume, resume.notices)
    return await context.read(_recognise, applicant) if context.has_store else applicant


def stored_applicant(records: "Records", master_id: str) -> Applicant:
    from earned.store import tables
    from earned.store.versions import get_version

    master = get_version(records, master_id)
    upload = File(name=records.value(tables.resumes.c.file_name, master.resume_id), data=b"")
    resume = master.content
    return _with_facts(records, Applicant(upload, resume, resume.notices, master=master))


def _recognise(records: "Records", applicant: Applicant) -> Applicant:
    from earned.store.masters import corrected_reading, master_of_export

    upload = applicant.upload
    if master := master_of_export(records, upload, applicant.resume):
        notice = (
            f"{upload.name} was exported by Earned, so the resume that it came from "
            f"({master.name}) is used instead."
        )
        applicant = Applicant(upload, master.content, (notice,), master=master)
    elif resume := corrected_reading(records, upload, applicant.resume):
        applicant = Applicant(upload, resume, (f"Your corrections to {upload.name} are used.",))
    return _with_facts(records, applicant)


def _with_facts(records: "Records", applicant: Applicant) -> Applicant:
    from earned.store.facts import list_facts

    resume, notices, confirmed = applicant.resume, list(applicant.notices), []
    for fact in list_facts(records, Person.of(resume)):
        entry = fact.role.find(resume) if fact.role else None
        if fact.role and entry is None:
            # Left untied, it would support a claim about any role.
            notices.append(
                f"Your fact {fact.id} is not used, as this resume has no role like "
                f"“{fact.role.label}”; add it again under the right role."
            )
        else:
            entry_id = entry.id if entry else None
            confirmed.append(
                ConfirmedFact(id=KEPT_FACT + fact.id, text=fact.text, entry_id=entry_id)
            )
    return replace(applicant, notices=tuple(notices), confirmed=tuple(confirmed))

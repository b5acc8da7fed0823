"""Applications: one resume for one posting, with all that was written for it."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from hashlib import sha256

from sqlalchemy import RowMapping

from earned.domain.errors import NotFoundError
from earned.domain.history import (
    Application,
    File,
    Generation,
    LoggedGeneration,
    Status,
    Version,
    content_digest,
)
from earned.domain.identity import Person
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.store import tables
from earned.store.records import Records
from earned.store.versions import add_version, current_version, get_version

RESTARTED = "Started again from the changed resume"


def open_application(records: Records, master: Version, job: Job) -> Application:
    """Finds or starts it. If the master has changed since, tailoring starts again from that."""
    key = {"resume_id": master.resume_id, "posting_sha256": posting_digest(job)}
    row = records.newest(tables.applications, **key)
    if row is None:
        blank = {"sources": (), "status": Status.DRAFT, "notes": ""}
        new_id = records.add(tables.applications, **key, **blank, master_id=master.id, job=job)
        return get_application(records, new_id)
    known = _as_application(row)
    if known.master_id != master.id:
        earlier = get_version(records, known.master_id).content
        has_changed = content_digest(earlier) != content_digest(master.content)
        if has_changed and current_version(records, known).application_id:
            add_version(records, known, RESTARTED, master.content)
        records.change(tables.applications, known.id, master_id=master.id)
    return get_application(records, known.id)


def get_application(records: Records, application_id: str) -> Application:
    if row := records.newest(tables.applications, id=application_id):
        return _as_application(row)
    raise NotFoundError(
        f'There is no application "{application_id}"; `earned applications list` shows them.'
    )


def list_applications(records: Records) -> list[Application]:
    return [_as_application(row) for row in records.find(tables.applications)]


def save_letter(
    records: Records, application_id: str, job: Job, sources: Sequence[str], letter: Letter
) -> None:
    records.change(
        tables.applications, application_id, job=job, sources=tuple(sources), letter=letter
    )


def track(
    records: Records, application_id: str, status: Status | None, notes: str | None
) -> Application:
    """None leaves a value as it is."""
    known = get_application(records, application_id)
    notes = known.notes if notes is None else notes
    records.change(tables.applications, known.id, status=status or known.status, notes=notes)
    return get_application(records, known.id)


def keep_files(records: Records, application_id: str, files: Iterable[File]) -> None:
    """Earlier sets stay: any of them may be the one that was sent."""
    together = {"application_id": application_id, "created_at": records.next_moment(tables.files)}
    for file in files:
        records.add_once(tables.blobs, id=file.sha256, data=file.data)
        records.add(tables.files, **together, name=file.name, blob_id=file.sha256)


def file_runs(records: Records, application_id: str) -> dict[datetime, dict[str, str]]:
    """Each run's blob ids by file name, oldest run first."""
    runs: dict[datetime, dict[str, str]] = {}
    for row in reversed(records.find(tables.files, application_id=application_id)):
        runs.setdefault(row["created_at"], {})[row["name"]] = row["blob_id"]
    return runs


def stored_files(
    records: Records, application_id: str, run: int | None, only: str = ""
) -> dict[str, bytes]:
    """The newest of each name as of a run, counted from 1; by default the last."""
    runs = list(file_runs(records, application_id).values())
    if run and run > len(runs):
        return {}
    newest = {name: files[name] for files in runs[:run] for name in sorted(files)}
    return {
        name: records.value(tables.blobs.c.data, blob_id)
        for name, blob_id in newest.items()
        if only in ("", name)
    }


def file_digests(records: Records, person: Person, job: Job, names: Collection[str]) -> set[str]:
    """Of the files so named that were written for this person and posting."""
    theirs = {row["id"] for row in records.find(tables.resumes) if person.is_same(row["person"])}
    return {
        file["blob_id"]
        for application in records.find(tables.applications, posting_sha256=posting_digest(job))
        if application["resume_id"] in theirs
        for file in records.find(tables.files, application_id=application["id"])
        if file["name"] in names
    }


def log_generation(records: Records, application_id: str, generation: Generation) -> None:
    records.add(tables.generations, application_id=application_id, generation=generation)


def generation_log(records: Records, application_id: str | None = None) -> list[LoggedGeneration]:
    """Of one application or of all, oldest first."""
    equal = {"application_id": application_id} if application_id else {}
    return [
        LoggedGeneration(created_at=row["created_at"], generation=row["generation"])
        for row in reversed(records.find(tables.generations, limit=None, only=(), **equal))
    ]


def _as_application(row: RowMapping) -> Application:
    return Application.model_validate({field: row[field] for field in Application.model_fields})


def posting_digest(job: Job) -> str:
    return sha256(" ".join(job.text.split()).encode()).hexdigest()

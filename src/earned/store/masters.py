"""Resumes as their owners wrote them, and the way back to one from a file that we exported."""

from collections.abc import Iterable
from pathlib import PurePath

from earned.domain.errors import NotFoundError
from earned.domain.history import File, Version, content_digest, wording_digest
from earned.domain.identity import Person
from earned.domain.resume import Resume
from earned.store import tables
from earned.store.records import Records
from earned.store.versions import as_version, get_version


def keep_master(records: Records, upload: File, resume: Resume) -> Version:
    """The same person's file of the same name, once changed, is a new version of that resume."""
    for row in records.find(tables.masters, blob_id=upload.sha256):
        if row["content"] == resume:
            return as_version(row)
    person = Person.of(resume)
    namesakes = records.find(tables.resumes, file_name=upload.name)
    resume_id = next((row["id"] for row in namesakes if person.is_same(row["person"])), None)
    if resume_id:
        records.change(tables.resumes, resume_id, person=person)
    else:
        resume_id = records.add(tables.resumes, file_name=upload.name, person=person)
    records.add_once(tables.blobs, id=upload.sha256, data=upload.data)
    master_id = records.add(
        tables.masters, resume_id=resume_id, blob_id=upload.sha256, name=upload.name, content=resume
    )
    return get_version(records, master_id)


def newest_master(records: Records, resume_id: str) -> Version:
    if row := records.newest(tables.masters, resume_id=resume_id):
        return as_version(row)
    raise NotFoundError(f'There is no resume "{resume_id}"; add it, or choose another.')


def add_master(records: Records, old: Version, name: str, content: Resume) -> Version:
    """Another reading of the same file."""
    same_file = {
        "resume_id": old.resume_id,
        "blob_id": records.value(tables.masters.c.blob_id, old.id),
    }
    return get_version(
        records, records.add(tables.masters, **same_file, name=name, content=content)
    )


def corrected_reading(records: Records, upload: File, resume: Resume) -> Resume | None:
    """What the user made of this very reading of this very file, if they changed it."""
    readings = [row["content"] for row in records.find(tables.masters, blob_id=upload.sha256)]
    newest: Resume | None = readings[0] if resume in readings else None
    return None if newest == resume else newest


def original_file(records: Records, master_id: str) -> File:
    [master] = records.find(tables.masters, id=master_id)
    [blob] = records.find(tables.blobs, id=master["blob_id"])
    [resume] = records.find(tables.resumes, id=master["resume_id"])
    return File(name=PurePath(resume["file_name"]).name, data=blob["data"])


def remember_exports(records: Records, master_id: str, fingerprints: Iterable[str]) -> None:
    for fingerprint in fingerprints:
        if not records.add_once(tables.fingerprints, id=fingerprint, master_id=master_id):
            records.change(tables.fingerprints, fingerprint, master_id=master_id)


def master_of_export(records: Records, upload: File, resume: Resume) -> Version | None:
    """The master behind one of our exports, even one that was saved again or pasted."""
    if records.newest(tables.masters, blob_id=upload.sha256):
        return None
    for fingerprint in (upload.sha256, content_digest(resume), wording_digest(resume)):
        if row := records.newest(tables.fingerprints, id=fingerprint):
            return get_version(records, row["master_id"])
    return None

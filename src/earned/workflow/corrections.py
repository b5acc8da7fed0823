"""Changing a master. Confirmed facts and applications still in draft follow it; sent ones stay."""

from contextlib import suppress

from earned.domain.correction import Correction
from earned.domain.errors import ConflictError, NotFoundError
from earned.domain.history import Status, Version
from earned.domain.identity import Person, RoleMark
from earned.ingest.resume.corrections import corrected
from earned.store import masters, tables, versions
from earned.store.applications import get_application, open_application
from earned.store.facts import list_facts
from earned.store.records import Records
from earned.workflow.facts import require_own_words

CORRECTED = "Corrected by you"


def correct_master(
    records: Records, resume_id: str, version_id: str, correction: Correction
) -> None:
    """A tailored resume keeps its edits, and gets the same correction."""
    old = masters.newest_master(records, resume_id)
    if old.id != version_id:
        raise ConflictError("This resume was changed in another tab; reload, and correct it again.")
    if (content := corrected(old.content, correction, old.id)) == old.content:
        return
    require_own_words(records, correction.value)
    new = masters.add_master(records, old, CORRECTED, content)
    _carry_person(records, old, new)
    for application_id in _drafts(records, old):
        records.change(tables.applications, application_id, master_id=new.id)
        if row := records.newest(tables.versions, application_id=application_id):
            with suppress(NotFoundError):  # A bullet that this application hides.
                tailored = corrected(row["content"], correction, old.id)
                application = get_application(records, application_id)
                versions.add_version(records, application, CORRECTED, tailored)


def restore(records: Records, version_id: str) -> Version:
    """Of a master or a tailored resume. A correction that is undone stops being evidence."""
    old = masters.newest_master(records, versions.get_version(records, version_id).resume_id)
    new = versions.restore_version(records, version_id)
    if new.application_id is None:
        _carry_person(records, old, new)
        for application_id in _drafts(records, old):
            open_application(records, new, get_application(records, application_id).job)
    return new


def _drafts(records: Records, master: Version) -> list[str]:
    return records.ids(tables.applications, master_id=master.id, status=Status.DRAFT)


def _carry_person(records: Records, old: Version, new: Version) -> None:
    """Facts are tied to a name and a role's heading, either of which may just have changed."""
    person, entries = Person.of(new.content), {entry.id: entry for entry in new.content.entries()}
    records.change(tables.resumes, new.resume_id, person=person)
    for fact in list_facts(records, Person.of(old.content)):
        entry = fact.role.find(old.content) if fact.role else None
        role = RoleMark.of(entries[entry.id]) if entry and entry.id in entries else fact.role
        records.change(tables.facts, fact.id, person=person, role=role)

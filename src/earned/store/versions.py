"""History. Versions are only ever added, so every step can be undone."""

from collections.abc import Callable

from sqlalchemy import RowMapping

from earned.domain.errors import NotFoundError
from earned.domain.history import Application, Version
from earned.domain.resume import Resume
from earned.domain.views import Step
from earned.store import tables
from earned.store.records import Records

SNAPSHOT = "Pre-tailor"


def as_version(row: RowMapping) -> Version:
    return Version.model_validate({field: row.get(field) for field in Version.model_fields})


def get_version(records: Records, version_id: str) -> Version:
    for table in (tables.versions, tables.masters):
        if row := records.newest(table, id=version_id):
            return as_version(row)
    raise NotFoundError(f'There is no version "{version_id}"; `earned history list` shows them.')


def list_versions(records: Records, application_id: str | None = None) -> list[Version]:
    """One application's versions, or every version of everything. Oldest first."""
    if application_id:
        rows = [*records.find(tables.versions, application_id=application_id)]
    else:
        rows = [*records.find(tables.versions), *records.find(tables.masters)]
    return sorted(map(as_version, rows), key=lambda version: version.created_at)


def version_steps(records: Records, **history: str) -> tuple[Step, ...]:
    """Of one `application_id` or one `resume_id`, newest first, without reading their content."""
    table = tables.versions if "application_id" in history else tables.masters
    rows = records.find(table, limit=None, only=("id", "name", "created_at"), **history)
    return tuple(Step(**row, is_current=row is rows[0]) for row in rows)


def current_version(records: Records, application: Application) -> Version:
    """The newest version made for the application or, before there is one, its master."""
    row = records.newest(tables.versions, application_id=application.id)
    return as_version(row) if row else get_version(records, application.master_id)


def version_before(records: Records, version: Version) -> Version:
    """The step before in the same history; the first step is its own."""
    if version.application_id:
        rows = records.find(tables.versions, application_id=version.application_id)
    else:
        rows = records.find(tables.masters, resume_id=version.resume_id)
    return next(
        (as_version(row) for row in rows if row["created_at"] < version.created_at), version
    )


def add_version(records: Records, application: Application, name: str, content: Resume) -> Version:
    version_id = records.add(
        tables.versions,
        resume_id=application.resume_id,
        application_id=application.id,
        name=name,
        content=content,
    )
    return get_version(records, version_id)


def revise(
    records: Records, application: Application, name: str, change: Callable[[Resume], Resume]
) -> Version:
    """Snapshots the resume as it is now, inside the caller's transaction, and saves its change."""
    current = current_version(records, application).content
    revised = change(current)
    add_version(records, application, SNAPSHOT, current)
    return add_version(records, application, name, revised)


def restore_version(records: Records, version_id: str) -> Version:
    """Adds a copy as the newest step of its history."""
    version = get_version(records, version_id)
    table = tables.versions if version.application_id else tables.masters
    [row] = records.find(table, id=version.id)
    copy = {column: value for column, value in row.items() if column not in ("id", "created_at")}
    name = f"Restored from {version.id}"
    return get_version(records, records.add(table, **copy | {"name": name}))


def name_version(records: Records, version_id: str, name: str) -> Version:
    version = get_version(records, version_id)
    table = tables.versions if version.application_id else tables.masters
    records.change(table, version.id, name=name)
    return version.model_copy(update={"name": name})

"""Deleting one application or one resume, with the files that only it held."""

from sqlalchemy import Table, delete, select

from earned.domain.errors import NotFoundError
from earned.store.records import Records
from earned.store.tables import applications, blobs, files, masters, resumes


def remove_application(records: Records, application_id: str) -> None:
    _remove(records, applications, application_id)


def remove_resume(records: Records, resume_id: str) -> None:
    """Its applications go with it."""
    _remove(records, resumes, resume_id)


def _remove(records: Records, table: Table, row_id: str) -> None:
    if not records.remove(table, row_id):
        raise NotFoundError("That has been deleted already.")
    unused = (
        blobs.c.id.not_in(select(holder.c.blob_id).where(holder.c.user_id == records.user))
        for holder in (files, masters)
    )
    records.connection.execute(delete(blobs).where(blobs.c.user_id == records.user, *unused))

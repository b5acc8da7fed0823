"""Desks. An application that has none yet reads as having an idle one."""

from typing import Any

from sqlalchemy import Connection, select

from earned.domain.desk import WORKING, Desk, Progress, Sheet
from earned.domain.history import Application
from earned.domain.source import Lookups, Page
from earned.store import tables
from earned.store.applications import get_application
from earned.store.records import Records


def get_desk(records: Records, application_id: str) -> Desk:
    desk: Desk | None = records.value(tables.desks.c.content, application_id)
    return desk or _first_desk(get_application(records, application_id))


def get_progress(records: Records, application_id: str) -> Progress:
    progress: Progress | None = records.value(tables.desks.c.progress, application_id)
    if progress is None:
        get_application(records, application_id)
    return progress or Progress()


def change_desk(records: Records, application_id: str, **parts: Any) -> Desk:
    """Changes only these parts, so that two writers of different parts lose nothing."""
    desk = get_desk(records, application_id).model_copy(update=parts)
    values = {"content": desk, "score": desk.fit.score if desk.fit else None}
    if not records.change(tables.desks, application_id, **values):
        idle = Progress()
        records.add_once(tables.desks, id=application_id, stage=idle.stage, progress=idle, **values)
    return desk


def set_progress(records: Records, application_id: str, progress: Progress) -> None:
    """Of a desk that has been written."""
    records.change(tables.desks, application_id, stage=progress.stage, progress=progress)


def unfinished(connection: Connection) -> list[tuple[str, str]]:
    """The user and id of each application, whoever's it is, that is being worked on."""
    desks = tables.desks.c
    query = select(desks.user_id, desks.id).where(desks.stage.in_(WORKING))
    return [(user, application_id) for user, application_id in connection.execute(query)]


def _first_desk(application: Application) -> Desk:
    given = (Page("", f"Source {n}", text) for n, text in enumerate(application.sources, start=1))
    sheet = Sheet(text=application.letter.text) if application.letter else None
    return Desk(sheet=sheet, lookups=Lookups(tuple(given)))

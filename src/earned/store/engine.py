"""Connections to SQLite and PostgreSQL that behave alike."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from earned.domain.errors import EarnedError
from earned.settings import sqlite_file

LOCK_WAIT_SECONDS = 30
CONNECT_SECONDS = 10
POOL_SIZE = 10
"""For each process. A transaction never spans a model call, so a few serve many users."""
BAD_URL = (
    "EARNED_DATABASE_URL is not a database address; write it like "
    "postgresql://user:password@host/name or sqlite:///path/earned.db."
)


def engine_for(address: str) -> Engine:
    if file := sqlite_file(address):
        return _sqlite(file)
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise EarnedError(BAD_URL) from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise EarnedError(BAD_URL)
    return _postgresql(url)


def _postgresql(url: URL) -> Engine:
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": CONNECT_SECONDS},
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise EarnedError(
            "PostgreSQL needs its driver; install Earned with the postgres extra, "
            "as in `pip install '.[postgres]'`."
        ) from error


def _sqlite(path: Path) -> Engine:
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
    except OSError as error:
        raise EarnedError(
            f"Cannot create {path} ({error.strerror}); set EARNED_HOME to a folder you can write."
        ) from error
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # The driver would leave reads and DDL out of transactions.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # Deleted text is overwritten in the file.


def _begin(connection: Connection) -> None:
    # A writer takes the lock first: SQLite fails, rather than waits, when a reader starts to write.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

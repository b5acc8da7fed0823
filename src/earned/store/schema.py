"""Bringing a database up to date. Alembic is slow to import, so only a stale one loads it."""

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, Engine, inspect, text

from earned.domain.errors import EarnedError
from earned.store.tables import REVISION

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 0x4541524E
_alembic_lock = Lock()  # Alembic keeps the running migration in module state.


def bring_up_to_date(engine: Engine) -> None:
    with engine.connect() as connection:
        if _revision(connection) == REVISION:
            return
    # One transaction under a lock: a kill changes nothing, and a second process waits its turn.
    with _alembic_lock, engine.execution_options(writes=True).begin() as connection:
        wait_for_turn(connection)
        _upgrade(connection)


def wait_for_turn(connection: Connection) -> None:
    """To change the schema, until the transaction ends. A SQLite writer is alone already."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": MIGRATION_LOCK})


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    if (_revision(connection) or "") > REVISION:
        raise EarnedError("The database was made by a newer Earned; upgrade Earned to open it.")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")

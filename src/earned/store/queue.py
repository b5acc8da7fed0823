"""The job queue, which is Procrastinate's tables beside ours. A job holds two ids and no text.

An application's stored stage is the truth, and a job only wakes a worker. So a job that is lost
or doubled does no harm: `earned.workflow.worker` queues the first again, and the second finds
nothing to do.
"""

from functools import cache

from procrastinate import App, PsycopgConnector, SyncPsycopgConnector
from procrastinate.schema import SchemaManager
from sqlalchemy import Connection, Engine, inspect

from earned.domain.errors import EarnedError
from earned.store.engine import CONNECT_SECONDS
from earned.store.schema import wait_for_turn

TASK = "advance"
WORKER_CONNECTIONS = 3


def prepare(connection: Connection) -> None:
    """Replicas that start together take turns, and the first one makes the tables."""
    if connection.dialect.name != "postgresql":
        raise EarnedError("The queue lives in PostgreSQL; give its address in EARNED_DATABASE_URL.")
    wait_for_turn(connection)
    if not inspect(connection).has_table("procrastinate_jobs"):
        connection.connection.cursor().execute(SchemaManager.get_schema())


def enqueue(connection: Connection, user: str, application_id: str) -> None:
    """On our own connection, so a web replica needs no second pool."""
    job = _sender().configure_task(
        TASK, lock=lock_of(user, application_id), connection=connection.connection.dbapi_connection
    )
    job.defer(user=user, application_id=application_id)


def lock_of(user: str, application_id: str) -> str:
    """Jobs with the same lock run one after the other."""
    return f"{user}/{application_id}"


def receiver(engine: Engine) -> App:
    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    connector = PsycopgConnector(
        conninfo=address,
        min_size=1,
        max_size=WORKER_CONNECTIONS,
        kwargs={"connect_timeout": CONNECT_SECONDS},
    )
    return App(connector=connector)


@cache
def _sender() -> App:
    return App(connector=SyncPsycopgConnector())

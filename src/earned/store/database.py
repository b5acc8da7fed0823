"""The store: transactions, each confined to one user's rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from weakref import WeakSet

from sqlalchemy import Connection, delete
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from earned.domain.errors import StoreUnavailableError
from earned.store.engine import engine_for
from earned.store.records import Records, upsert
from earned.store.schema import bring_up_to_date
from earned.store.tables import users


class Store:
    def __init__(self, url: str) -> None:
        self.engine = engine_for(url)
        _open.add(self)
        with self._explained():
            bring_up_to_date(self.engine)

    @contextmanager
    def reading(self, user: str) -> Iterator[Records]:
        with self._explained(), self.engine.connect() as connection:
            yield Records(connection, user)

    @contextmanager
    def writing(self, user: str) -> Iterator[Records]:
        """All or nothing. A user's writers take turns, so each reads what the last one saved."""
        with self._explained(), self.engine.execution_options(writes=True).begin() as connection:
            # Creates the user's row or, by rewriting it, locks it.
            row = upsert(connection, users).values(id=user, created_at=datetime.now(UTC))
            connection.execute(row.on_conflict_do_update(index_elements=["id"], set_={"id": user}))
            yield Records(connection, user)

    @contextmanager
    def shared(self, writes: bool) -> Iterator[Connection]:
        """A transaction over the rows that are the operator's rather than one user's."""
        with self._explained(), self.engine.execution_options(writes=writes).begin() as connection:
            yield connection

    def delete_user(self, user: str) -> None:
        """Every other table cascades from this row."""
        with self.writing(user) as records:
            records.connection.execute(delete(users).where(users.c.id == user))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except PoolTimeoutError as error:
            raise StoreUnavailableError("The database is too busy; try again shortly.") from error
        except DatabaseError as error:
            # Its other subclasses, such as IntegrityError, are bugs and keep their tracebacks.
            if type(error) is not DatabaseError and not isinstance(error, OperationalError):
                raise
            cause = str(error.orig).partition("\n")[0]
            url = self.engine.url
            remedy = (
                f"check {url.database}, or move it aside to start afresh"
                if url.get_backend_name() == "sqlite"
                else "check the server and EARNED_DATABASE_URL"
            )
            raise StoreUnavailableError(
                f"The database cannot be used ({cause}); {remedy}."
            ) from error


_open = WeakSet[Store]()


def forget_statements() -> None:
    """SQLAlchemy keeps each compiled statement with the values that it first ran with."""
    for store in list(_open):
        store.engine.clear_compiled_cache()

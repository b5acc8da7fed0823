"""One user's rows. Every query is built here, so none can forget whose they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from secrets import token_hex
from typing import Any

from sqlalchemy import Column, Connection, RowMapping, Table, delete, func, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql import ColumnElement


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    is_sqlite = connection.dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


@dataclass(frozen=True)
class Records:
    connection: Connection
    user: str

    def find(
        self, table: Table, *, limit: int | None = None, only: Sequence[str] = (), **equal: str
    ) -> Sequence[RowMapping]:
        """Newest first, with `only` those columns or else all but the user's."""
        names = only or [column.name for column in table.c if column.name != "user_id"]
        query = (
            select(*(table.c[name] for name in names))
            .where(*self._matching(table, equal))
            .order_by(table.c.created_at.desc(), table.c.id)
            .limit(limit)
        )
        return self.connection.execute(query).mappings().all()

    def newest(self, table: Table, **equal: str) -> RowMapping | None:
        return next(iter(self.find(table, limit=1, only=(), **equal)), None)

    def ids(self, table: Table, **equal: str) -> list[str]:
        return [row["id"] for row in self.find(table, limit=None, only=["id"], **equal)]

    def value(self, column: Column[Any], row_id: str) -> Any:
        """One column of one row, or None, for when the others are costly to read."""
        query = select(column).where(*self._matching(column.table, {"id": row_id}))
        return self.connection.scalar(query)

    def count(self, table: Table) -> int:
        query = select(func.count()).where(*self._matching(table, {}))
        return self.connection.execute(query).scalar_one()

    def add(self, table: Table, **values: Any) -> str:
        """Adds a row under a new id, short enough to type."""
        values.setdefault("created_at", self.next_moment(table))
        while not self.add_once(table, id=(row_id := token_hex(4)), **values):
            pass
        return row_id

    def add_once(self, table: Table, **values: Any) -> bool:
        """False, and no change, when a row has this id already."""
        row = {"created_at": datetime.now(UTC), **values, "user_id": self.user}
        statement = upsert(self.connection, table).values(row).on_conflict_do_nothing()
        return self.connection.scalar(statement.returning(table.c.id)) is not None

    def change(self, table: Table, row_id: str, **values: Any) -> bool:
        statement = update(table).where(*self._matching(table, {"id": row_id})).values(values)
        return self.connection.execute(statement).rowcount == 1

    def remove(self, table: Table, row_id: str) -> bool:
        statement = delete(table).where(*self._matching(table, {"id": row_id}))
        return self.connection.execute(statement).rowcount == 1

    def next_moment(self, table: Table) -> datetime:
        """Now, but after every row so far: order must hold when a clock is coarse or set back."""
        query = select(func.max(table.c.created_at)).where(*self._matching(table, {}))
        last: datetime | None = self.connection.scalar(query)
        now = datetime.now(UTC)
        return max(now, last + timedelta(microseconds=1)) if last else now

    def _matching(self, table: Table, equal: dict[str, str]) -> list[ColumnElement[bool]]:
        return [table.c[name] == value for name, value in {**equal, "user_id": self.user}.items()]

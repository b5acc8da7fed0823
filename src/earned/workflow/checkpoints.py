"""LangGraph's checkpoints: in PostgreSQL if the store is, else in the run's own SQLite file."""

import sqlite3
from asyncio import to_thread
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from earned import settings
from earned.store.engine import CONNECT_SECONDS

if TYPE_CHECKING:
    from earned.workflow.runs import RunFolder

PLAIN_DATA = JsonPlusSerializer(allowed_msgpack_modules=None)
"""A checkpoint cannot name a class to be built."""


class _InThreads(BaseCheckpointSaver[str]):
    """A blocking saver for an async graph, since async psycopg cannot use Windows' event loop."""

    async def aget_tuple(self, *arguments: Any, **options: Any) -> Any:
        return await to_thread(self.get_tuple, *arguments, **options)

    async def aput(self, *arguments: Any, **options: Any) -> Any:
        return await to_thread(self.put, *arguments, **options)

    async def aput_writes(self, *arguments: Any, **options: Any) -> None:
        await to_thread(self.put_writes, *arguments, **options)


class _Sqlite(_InThreads, SqliteSaver):
    pass


@contextmanager
def checkpointer(folder: "RunFolder") -> Iterator[BaseCheckpointSaver[str]]:
    if settings.sqlite_file(folder.database_url):
        with closing(sqlite3.connect(folder.path / "steps.db", check_same_thread=False)) as file:
            file.execute("PRAGMA synchronous = NORMAL")
            yield _Sqlite(file, serde=PLAIN_DATA)
        return
    from langgraph.checkpoint.postgres import PostgresSaver
    from psycopg import Connection
    from psycopg.rows import dict_row

    class Postgres(_InThreads, PostgresSaver):
        pass

    address = f"postgresql://{folder.database_url.partition('://')[2]}"
    with Connection.connect(
        address, autocommit=True, row_factory=dict_row, connect_timeout=CONNECT_SECONDS
    ) as connection:
        saver = Postgres(connection, serde=PLAIN_DATA)
        saver.setup()
        yield saver

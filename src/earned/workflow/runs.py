"""An unfinished run's folder. The graph's state only names what lies here."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from earned import settings
from earned.domain.errors import EarnedError
from earned.workflow.context import Context

Kept = TypeVar("Kept")

KEPT_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class RunFolder:
    path: Path
    """Its name is the graph's thread id."""
    database_url: str

    def find(self, name: str, kind: type[Kept]) -> Kept | None:
        with suppress(OSError, ValueError):
            return TypeAdapter(kind).validate_json((self.path / f"{name}.json").read_bytes())
        return None

    def keep(self, name: str, value: object) -> None:
        staged = self.path / f"{name}.new"
        staged.write_bytes(TypeAdapter(type(value)).dump_json(value))
        staged.replace(self.path / f"{name}.json")

    def discard(self) -> None:
        if settings.sqlite_file(self.database_url) is None:
            from earned.workflow.checkpoints import checkpointer

            with checkpointer(self) as saver:
                saver.delete_thread(self.path.name)
        shutil.rmtree(self.path, ignore_errors=True)


def unfinished_runs(context: Context) -> list[RunFolder]:
    return [RunFolder(path, context.database_url) for path in _runs(context).glob("*/")]


@contextmanager
def run_folder(context: Context, name: str) -> Iterator[RunFolder]:
    """The same name finds the same run, unless another process has it open."""
    runs = _runs(context)
    for old in unfinished_runs(context):
        with suppress(OSError):
            if time.time() - old.path.stat().st_mtime > KEPT_SECONDS:
                old.discard()
    lock = FileLock(runs / f"{name}.lock", blocking=False, thread_local=False)
    try:
        settings.home().mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            name = f"{name}-{token_hex(4)}"
        (runs / name).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise EarnedError(
            f"Cannot create {runs} ({error.strerror}); set EARNED_HOME to a folder you can write."
        ) from error
    try:
        yield RunFolder(runs / name, context.database_url)
    finally:
        lock.release()


def _runs(context: Context) -> Path:
    return settings.user_folder(context.user) / "runs"

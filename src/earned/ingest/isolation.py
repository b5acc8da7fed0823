"""Parsing in another process, so that a parser stuck on a file can be killed.

One worker is kept between files, since starting Python and the PDF engine takes half a second.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import BoundedSemaphore, Lock
from typing import Any

from earned.domain.errors import EarnedError

SECONDS, SECONDS_WITH_OCR = 30, 300
AT_ONCE = 3
STUCK = (
    "That file could not be read in the time and memory allowed; "
    "save it again as a PDF or DOCX, or paste its text."
)

Worker = subprocess.Popen[bytes]


class Parsers:
    def __init__(self, seconds: float | None = None) -> None:
        from earned.ingest.formats.ocr import is_installed

        self._seconds = seconds or (SECONDS_WITH_OCR if is_installed() else SECONDS)
        self._places, self._lock = BoundedSemaphore(AT_ONCE), Lock()
        self._idle: Worker | None = None

    def run(self, parse: Callable[..., Any], *arguments: Any) -> Any:
        """Blocks until `parse`, a module's own function, has returned or raised in a worker."""
        with self._places:
            worker = self._take()
            assert worker.stdin
            assert worker.stdout
            try:
                pickle.dump((self._seconds, parse, arguments), worker.stdin)
                worker.stdin.flush()
                result = pickle.load(worker.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                _end(worker)
                raise EarnedError(STUCK) from None
            self._keep(worker)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._keep(None)

    def _take(self) -> Worker:
        with self._lock:
            worker, self._idle = self._idle, None
        if worker and worker.poll() is None:
            return worker
        _end(worker)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A parser's complaints may quote the document.
        )

    def _keep(self, worker: Worker | None) -> None:
        with self._lock:
            spare, self._idle = self._idle, worker
        _end(spare)


shared_parsers = cache(Parsers)


def _end(worker: Worker | None) -> None:
    if worker:
        with suppress(OSError), worker:
            worker.kill()


def _serve() -> None:
    """Ends when the server does, as its input then closes."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A library may print.
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        replies.write(_reply(*pickle.load(sys.stdin.buffer)))
        replies.flush()


def _reply(seconds: float, parse: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    # This timer needs no Python to run, so it ends the process even inside stuck native code.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return pickle.dumps(parse(*arguments))
    except EarnedError as error:
        return pickle.dumps(error)
    except Exception as error:
        name = getattr(parse, "func", parse).__name__
        return pickle.dumps(RuntimeError(f"{name} raised {type(error).__name__}"))
    finally:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()

"""A server's life under observation: structured logs, and its counts sent to the database."""

import logging
import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Event, Thread, current_thread, main_thread

from earned.domain.statistics import Server
from earned.inference.models import LocalModels
from earned.llm import cascade
from earned.telemetry.logs import structured_logs
from earned.telemetry.spans import tracer
from earned.telemetry.tally import TALLY
from earned.workflow.context import Context

REPORT_SECONDS = 5.0
IDLE_REPORTS = timedelta(seconds=50)
LAST_REPORT_SECONDS = 3.0

log = logging.getLogger(__name__)


@contextmanager
def observed(role: str) -> Iterator[None]:
    sender = tracer()  # A wrong setting stops the server now, not at its first request.
    reporter = Reporter(Context(LocalModels()), role)

    def flush() -> None:
        reporter.stop()
        if sender:
            sender.close()

    with structured_logs(role), _before_termination(flush):
        reporter.start()
        log.info("Server started", extra={"server": reporter.server.id})
        try:
            yield
        finally:
            reporter.stop()


class Reporter:
    """Works on a thread of its own, so that no request waits for the counts to be written."""

    def __init__(self, context: Context, role: str) -> None:
        now, name = datetime.now(UTC), f"{socket.gethostname()}:{os.getpid()}"
        self.server = Server(id=name, role=role, started_at=now, seen_at=now, breakers={})
        self._context, self._stopping = context, Event()
        self._thread = Thread(target=self._run, name="reporter", daemon=True)
        self._has_reported = False

    def start(self) -> None:
        TALLY.is_open = True
        self._thread.start()

    def stop(self) -> None:
        TALLY.is_open = False
        self._stopping.set()
        self._thread.join(LAST_REPORT_SECONDS)

    def report(self, *, is_last: bool = False) -> None:
        """Counts that cannot be written are kept for the next report."""
        if not self._context.has_store:
            return
        from earned.store import measurements

        now, breakers, amounts = datetime.now(UTC), cascade.CIRCUITS.states(), TALLY.take()
        is_due = is_last or not self._has_reported or now - self.server.seen_at > IDLE_REPORTS
        if not (is_due or amounts or breakers != self.server.breakers):
            return
        server = self.server.model_copy(update={"seen_at": now, "breakers": breakers})
        try:
            with self._context.store.shared(True) as connection:
                measurements.report(connection, server, amounts)
                if is_last:
                    measurements.sign_off(connection, server.id)
                elif not self._has_reported or now.hour != self.server.seen_at.hour:
                    measurements.forget_old(connection, now)
        except Exception:
            TALLY.add(amounts)
            log.warning("The counts could not be written", exc_info=True)
        else:
            self.server, self._has_reported = server, True

    def _run(self) -> None:
        while not self._stopping.wait(REPORT_SECONDS):
            self.report()
        self.report(is_last=True)


@contextmanager
def _before_termination(flush: Callable[[], None]) -> Iterator[None]:
    """Uvicorn ends by raising SIGTERM again, which runs neither `finally` nor `atexit`."""
    if current_thread() is not main_thread():
        yield
        return

    def terminate(number: int, _frame: object) -> None:
        flush()
        signal.signal(number, earlier)
        signal.raise_signal(number)

    earlier = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)

"""A server's log: JSON lines on stderr, or plain lines for a person at a terminal."""

import json
import logging
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from earned import settings
from earned.telemetry.spans import trace_id

OWN = "earned"
VOUCHED = (OWN, "uvicorn.error")
"""Any other library may put a document, an address or a search into its messages."""
WITHHELD = "A library's message was withheld, since it may quote a document"
STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}

request_id: ContextVar[str] = ContextVar("request_id", default="")


class Formatter(logging.Formatter):
    def __init__(self, role: str, *, is_json: bool) -> None:
        super().__init__()
        self._role, self._is_json = role, is_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, (message, fields) = record.levelname.lower(), _said(record)
        ids = {"request_id": request_id.get(), "trace_id": trace_id()}
        fields |= {name: value for name, value in ids.items() if value}
        error = record.exc_info[1] if record.exc_info else None
        trace = "\n".join(_described(error, set())) if error else ""
        if self._is_json:
            head = {"time": time, "level": level, "role": self._role, "logger": record.name}
            tail = {"exception": trace} if trace else {}
            return json.dumps(head | {"message": message} | fields | tail, default=str)
        pairs = (f"{name}={value}" for name, value in fields.items())
        return f"{' '.join((time, level, message, *pairs))}\n{trace}".rstrip()


@contextmanager
def structured_logs(role: str) -> Iterator[None]:
    is_terminal, root, own = sys.stderr.isatty(), logging.getLogger(), logging.getLogger(OWN)
    level = settings.log_level() or ("WARNING" if is_terminal else "INFO")
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(role, is_json=not is_terminal))
    earlier, root.handlers = (root.handlers, root.level, own.level), [handler]
    root.setLevel(logging.WARNING)
    own.setLevel(level)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        root.handlers = earlier[0]
        root.setLevel(earlier[1])
        own.setLevel(earlier[2])


def _said(record: logging.LogRecord) -> tuple[str, dict[str, object]]:
    if record.name.startswith(VOUCHED):
        extras = {key: value for key, value in vars(record).items() if key not in STANDARD_FIELDS}
        return record.getMessage().strip(), extras
    message = record.getMessage() if settings.is_text_recorded() else WITHHELD
    return message, {"at": f"{record.pathname}:{record.lineno}"}


def _described(error: BaseException, seen: set[int]) -> Iterator[str]:
    """Types and frames, causes first. Messages often hold the very text that was being read."""
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for inner in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if inner and id(inner) not in seen:
            yield from _described(inner, seen)
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f"  {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
    yield type(error).__name__ + (f": {error}" if settings.is_text_recorded() else "")

import asyncio
import json
import logging
import sys
import warnings

import httpx2
import pytest
from fastapi import APIRouter, FastAPI

from earned.domain.errors import EarnedError
from earned.telemetry.logs import structured_logs
from earned.telemetry.requests import RequestLog

SECRET = "Harbor Ledger"


def lines(capsys):
    out, err = capsys.readouterr()
    assert out == ""  # Standard output is the MCP server's channel.
    return [json.loads(line) for line in err.splitlines()]


def fail():
    try:
        raise ExceptionGroup(SECRET, [KeyError(SECRET)])
    except ExceptionGroup as error:
        raise ValueError(SECRET) from error


@pytest.mark.parametrize("opt_in", ["", "true"])
def test_errors_warnings_and_libraries_quote_nothing_unless_opted_into(capsys, monkeypatch, opt_in):
    monkeypatch.setenv("EARNED_TELEMETRY_TEXT", opt_in)
    with structured_logs("worker"), warnings.catch_warnings(action="always"):
        try:
            fail()
        except ValueError:
            logging.getLogger("earned.step").exception("A step failed", extra={"run": "7"})
        logging.getLogger("a_parser").warning(f"Cannot read {SECRET}", extra={"page": SECRET})
        logging.getLogger("httpx2").info("GET %s", SECRET)
        warnings.warn(SECRET, stacklevel=1)
    own, *others = logged = lines(capsys)
    assert [SECRET in str(line) for line in logged] == [bool(opt_in)] * 3
    assert (own["level"], own["role"], own["run"]) == ("error", "worker", "7")
    kinds = [line.partition(":")[0] for line in own["exception"].splitlines() if line[0] != " "]
    assert kinds == ["KeyError", "ExceptionGroup", "ValueError"]
    assert " in fail\n" in own["exception"]
    assert [line["logger"] for line in others] == ["a_parser", "py.warnings"]
    assert "test_logs.py:" in others[0]["at"]


def test_a_terminal_gets_plain_warnings_unless_a_level_is_set(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for level in ("", "info"):
        monkeypatch.setenv("EARNED_LOG_LEVEL", level)
        with structured_logs("web"):
            logging.getLogger("earned").info("Started", extra={"port": 1})
            logging.getLogger("earned").warning("Slow")
    said = [line.partition(" ")[2] for line in capsys.readouterr().err.splitlines()]
    assert said == ["warning Slow", "info Started port=1", "warning Slow"]
    monkeypatch.setenv("EARNED_LOG_LEVEL", "loud")
    with pytest.raises(EarnedError, match="give info, warning or error"), structured_logs("web"):
        pass


def test_a_request_is_logged_by_its_route_with_the_id_that_its_reply_carries(capsys):
    app, router = FastAPI(), APIRouter(prefix="/letters")
    app.add_middleware(RequestLog)
    app.get("/healthz")(lambda: "ok")
    router.get("/{name}")(lambda name: fail() if name == "bad" else "ok")
    app.include_router(router, prefix="/api")

    async def visit():
        transport = httpx2.ASGITransport(app, raise_app_exceptions=False)
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as client:
            paths = (
                f"/api/letters/{SECRET}?q={SECRET}",
                "/healthz",
                "/api/letters/bad",
                f"/{SECRET}",
            )
            return [await client.get(path) for path in paths]

    with structured_logs("web"):
        first, *_ = asyncio.run(visit())
    logged = lines(capsys)
    assert [(line["route"], line["status"], line["level"]) for line in logged] == [
        ("/api/letters/{name}", 200, "info"),
        ("/api/letters/{name}", 500, "error"),
        ("(no route)", 404, "info"),
    ]
    assert logged[0]["request_id"] == first.headers["x-request-id"] != logged[1]["request_id"]
    assert "Harbor" not in str(logged)

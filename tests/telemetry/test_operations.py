import asyncio
import json
import signal
import subprocess
import sys

import pytest

from earned.domain.errors import EarnedError
from earned.store import measurements
from earned.telemetry import span
from earned.workflow import operations
from earned.workflow.context import Context
from earned.workflow.statistics import statistics
from tests.llm.stand_in import error
from tests.llm.test_cascade import GOOD, ask


@pytest.fixture
def context():
    made = Context(None)
    assert made.store
    return made


@pytest.fixture
def reporter(context, monkeypatch):
    """One that reports only when told to."""
    monkeypatch.setattr(operations, "REPORT_SECONDS", 600)
    started = operations.Reporter(context, "worker")
    started.start()
    yield started
    started.stop()


def view(context):
    return asyncio.run(statistics(context, 1))


def test_tiers_and_breakers_are_reported_and_a_stopped_server_is_not(context, reporter, stand_in):
    stand_in.answer = lambda request: GOOD if request.model == "well" else error(503)
    for names in ("openai:ill,openai:well", "openai:ill,openai:well", "openai:ill"):
        ask(names)
    reporter.report()
    found = view(context)
    rows = {t.name: (t.answers, t.reused, t.count, t.failed, t.input_tokens) for t in found.tiers}
    assert rows == {
        "built-in": (1, 0, 0, 0, 0),
        "openai:ill": (0, 0, 3, 3, 0),
        "openai:well": (1, 1, 1, 0, 100),
    }
    [server] = found.servers
    assert (server.role, server.breakers) == (
        "worker",
        {"openai:ill": "OPEN", "openai:well": "CLOSED"},
    )
    reporter.stop()
    assert view(context).servers == ()


def test_counts_outlast_a_database_outage_and_bad_input_is_no_failure(
    context, reporter, monkeypatch
):
    for kind in (EarnedError, KeyError):
        with pytest.raises(kind), span("resume"):
            raise kind
    with monkeypatch.context() as patch:
        patch.setattr(measurements, "forget_old", lambda *_: 1 / 0)
        reporter.report()
    assert view(context).stages == ()
    reporter.report()
    assert [(each.name, each.count, each.failed) for each in view(context).stages] == [
        ("resume", 2, 1)
    ]


def test_a_terminated_server_hands_over_its_last_counts_and_spans(context, langfuse, monkeypatch):
    monkeypatch.setenv("EARNED_TRACING", "langfuse")
    script = (
        "import signal\n"
        "from earned.telemetry import delivery, span, tracing\n"
        "from earned.workflow import operations\n"
        "delivery.PATIENCE_SECONDS = operations.LAST_REPORT_SECONDS = 60\n"
        "operations.REPORT_SECONDS = tracing.BATCH_MILLISECONDS = 60_000\n"
        "with operations.observed('web'):\n"
        "    with span('check'): pass\n"
        "    signal.raise_signal(signal.SIGTERM)\n"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert run.returncode in (-signal.SIGTERM, 3)  # The second is how Windows ends a process.
    started, ended = map(json.loads, run.stderr.splitlines())
    assert (started["message"], ended["span"]) == ("Server started", "check")
    assert ended["trace_id"] == langfuse.span("check").trace
    assert [(each.name, each.count) for each in view(context).stages] == [("check", 1)]

import asyncio
import subprocess
import sys
import time
from uuid import UUID

import pytest

from earned.domain.errors import EarnedError
from earned.telemetry import delivery, score, span, traced, tracing
from tests.telemetry.collector import PROJECT

SCORES, TRACES = "/api/public/scores", "/api/public/otel/v1/traces"


def scored():
    with span("letter"):
        score(lambda: {"grounding_fidelity": 2 / 3})


def test_each_vendor_gets_its_own_keys_and_no_one_elses(flush, langfuse, langsmith, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-other-key=foreign")
    monkeypatch.setenv("OTEL_RESOURCE_ATTRIBUTES", "owner=foreign")
    monkeypatch.setenv("LANGSMITH_PROJECT", "careers")
    monkeypatch.setenv("LANGSMITH_WORKSPACE_ID", "w-1")
    scored()
    flush()
    [fuse], [smith] = langfuse.at(TRACES), langsmith.at("/otel/v1/traces")
    assert fuse.headers["authorization"] == "Basic cGstdGVzdDpzay10ZXN0"
    assert fuse.headers["x-langfuse-ingestion-version"] == "4"
    assert fuse.headers["content-type"] == smith.headers["content-type"] == "application/x-protobuf"
    named = [smith.headers[name] for name in ("x-api-key", "langsmith-project", "x-tenant-id")]
    assert named == ["ls-test", "careers", "w-1"]
    assert langsmith.at("/sessions?name=careers&limit=1")[0].headers["x-api-key"] == "ls-test"
    assert "foreign" not in langfuse.everything + langsmith.everything
    assert ("ls-test" in langfuse.everything, "Basic" in langsmith.everything) == (False, False)


def test_scores_name_their_span_and_wait_until_langsmith_has_it(flush, langfuse, langsmith):
    langsmith.first_answers = {"/sessions": [(200, [])], "/feedback": [(404, {})]}
    scored()
    flush()
    letter = langfuse.span("letter")
    [[sent]] = langfuse.json(SCORES)
    assert (sent["traceId"], sent["observationId"]) == (letter.trace, letter.id)
    assert (sent["name"], sent["value"]) == ("grounding_fidelity", 2 / 3)
    early, feedback = langsmith.json("/feedback")
    assert early == feedback
    assert (UUID(feedback["run_id"]).hex, feedback["session_id"]) == (letter.id.zfill(32), PROJECT)
    assert (feedback["key"], feedback["score"]) == ("grounding_fidelity", 0.6667)
    assert feedback["extend_trace_retention"] is False


def test_stages_that_overlap_keep_their_own_children(flush, langfuse):
    @traced("child")
    async def child():
        await asyncio.sleep(0)

    async def both():
        await asyncio.gather(traced("first")(child)(), traced("second")(child)())

    with span("root"):
        asyncio.run(both())
    flush()
    names = {span.id: span.name for span in langfuse.spans}
    assert sorted((names.get(span.parent, ""), span.name) for span in langfuse.spans) == [
        ("", "root"),
        ("first", "child"),
        ("root", "first"),
        ("root", "second"),
        ("second", "child"),
    ]


@pytest.mark.parametrize("opt_in", ["", "1"])
@pytest.mark.parametrize("kind", [EarnedError, KeyError])
def test_an_error_is_sent_as_its_type_unless_text_is_opted_into(
    flush, langfuse, langsmith, monkeypatch, kind, opt_in
):
    monkeypatch.setenv("EARNED_TELEMETRY_TEXT", opt_in)
    with pytest.raises(kind), span("letter"):
        raise kind("Harbor Ledger")
    flush()
    for collector in (langfuse, langsmith):
        assert collector.span("letter").error == kind.__name__
        assert ("Harbor Ledger" in collector.everything) == bool(opt_in)


def test_a_hanging_collector_holds_up_neither_the_work_nor_the_other_nor_the_exit(
    flush, langfuse, langsmith, monkeypatch
):
    langfuse.answering.clear()
    scored()
    langfuse.wait_for(lambda: len(langfuse.received) == 2)
    scored()
    langsmith.wait_for(lambda: len(langsmith.json("/feedback")) == 2)
    later = time.monotonic() + delivery.PATIENCE_SECONDS
    monkeypatch.setattr(delivery, "monotonic", lambda: later)  # A wait would now never end.
    flush()
    assert len(langfuse.received) == 2


def test_a_refusing_collector_is_reported_once_and_a_busy_one_tried_again(
    flush, langfuse, langsmith, caplog
):
    langfuse.first_answers = {TRACES: [(401, {})] * 2}
    langsmith.first_answers = {"/otel/v1/traces": [(503, {})]}
    for sent in (1, 2):
        scored()
        langfuse.wait_for(lambda sent=sent: len(langfuse.at(TRACES)) == sent)
        langsmith.wait_for(lambda sent=sent: len(langsmith.json("/feedback")) == sent)
    flush()
    assert len({span.id for span in langsmith.spans}) == 2 < len(langsmith.spans)
    assert caplog.messages == [
        "Traces were not delivered to Langfuse (HTTP 401); check its settings."
    ]


def test_a_process_exits_with_one_collector_dead_and_the_other_hanging(
    langfuse, langsmith, monkeypatch
):
    monkeypatch.setenv("EARNED_TRACING", "langfuse,langsmith")
    langfuse.close()
    langsmith.answering.clear()
    script = (
        "from earned.telemetry import delivery, span\n"
        "delivery.REQUEST_SECONDS, delivery.PAUSES = 600, [600]\n"
        "with span('check'): print('done')"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=90, check=True
    )
    assert (run.stdout.split(), run.stderr) == ([b"done"], b"")


def test_keys_alone_send_nothing_and_load_nothing(langfuse, langsmith):
    script = (
        "import sys, threading\n"
        "from earned.telemetry import score, span\n"
        "with span('letter'): score(lambda: 1 / 0)\n"
        "print({'opentelemetry', 'httpx2'} & set(sys.modules), threading.active_count())"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert (run.stdout.split(), langfuse.received, langsmith.received) == ([b"set()", b"1"], [], [])


def test_a_private_server_under_langfuses_older_variable_is_used(flush, langfuse, monkeypatch):
    monkeypatch.delenv("LANGFUSE_BASE_URL")
    monkeypatch.setenv("LANGFUSE_HOST", f"{langfuse.url}/")
    assert tracing.collector_named("langfuse").url == langfuse.url


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("EARNED_TRACING", "true", "give langfuse or langsmith"),
        ("LANGFUSE_SECRET_KEY", " ", "needs LANGFUSE_SECRET_KEY"),
        ("LANGSMITH_ENDPOINT", "smith.example", "begin it with http"),
        ("LANGSMITH_API_KEY", "ls\u200b", "cannot be sent"),
    ],
)
def test_a_wrong_setting_is_named(flush, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(EarnedError, match=message):
        scored()

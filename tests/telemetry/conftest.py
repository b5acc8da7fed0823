import pytest

from earned.telemetry import delivery, spans, tracing
from tests.telemetry.collector import Collector


def _collector(monkeypatch, address_variable, **keys):
    collector = Collector()
    for variable, value in {address_variable: collector.url, **keys}.items():
        monkeypatch.setenv(variable, value)
    yield collector
    collector.close()


@pytest.fixture
def langfuse(monkeypatch):
    keys = {"LANGFUSE_PUBLIC_KEY": "pk-test", "LANGFUSE_SECRET_KEY": "sk-test"}
    yield from _collector(monkeypatch, "LANGFUSE_BASE_URL", **keys)


@pytest.fixture
def langsmith(monkeypatch):
    yield from _collector(monkeypatch, "LANGSMITH_ENDPOINT", LANGSMITH_API_KEY="ls-test")


@pytest.fixture
def flush(langfuse, langsmith, monkeypatch):
    """Names both collectors. Calling it ends the tracing as an exit does, but more patiently."""
    monkeypatch.setenv("EARNED_TRACING", "langfuse, LangSmith")
    monkeypatch.setattr(delivery, "PAUSES", (0, 0))
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 60)
    yield lambda: spans.tracer().close()
    tracing.tracer_for.cache_clear()

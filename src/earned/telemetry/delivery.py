"""Sends one collector its spans or their scores, from a thread that no work waits for.

The stock OTLP exporter is not used: it would add the keys in OTEL_EXPORTER_OTLP_HEADERS, which are
meant for some other collector, to both vendors' requests.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from time import monotonic, sleep
from typing import Any, ClassVar

import httpx2
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult

from earned.telemetry.collectors import Collector, Score

SCORE = "earned.score."
REQUEST_SECONDS = 10
PATIENCE_SECONDS = 1.0
PAUSES = (0.5, 1, 2, 4)
BUSY = (429, 502, 503, 504)

log = logging.getLogger(__name__)


class Delivery(SpanExporter, ABC):
    cargo: ClassVar[str]

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._unanswered_since: float | None = None
        self._is_failing = self._has_warned = False

    @abstractmethod
    def _send(self, spans: Sequence[ReadableSpan]) -> None: ...

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        try:
            self._send(spans)
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, LookupError, TypeError) as error:
            self._warn(error)
            return SpanExportResult.FAILURE
        return SpanExportResult.SUCCESS

    def is_worth_waiting_for(self, since: float) -> bool:
        """Not if it is failing, or has been silent too long since then or an earlier request."""
        since = min(since, self._unanswered_since or since)
        return not self._is_failing and monotonic() < since + PATIENCE_SECONDS

    @cached_property
    def _client(self) -> httpx2.Client:
        collector = self._collector
        return httpx2.Client(
            base_url=collector.url, headers=collector.headers, timeout=REQUEST_SECONDS
        )

    def _call(
        self,
        method: str,
        path: str,
        is_early: Callable[[httpx2.Response], bool] = lambda reply: False,
        **request: Any,
    ) -> httpx2.Response:
        self._unanswered_since = self._unanswered_since or monotonic()
        for pause in (*PAUSES, None):
            try:
                reply = self._client.request(method, path, **request)
            except httpx2.TransportError:
                self._is_failing = True
                if pause is None:
                    raise
            else:
                self._is_failing = reply.status_code in BUSY
                if pause is None or not (self._is_failing or is_early(reply)):
                    break
            sleep(pause)
        reply.raise_for_status()
        self._unanswered_since, self._has_warned = None, False
        return reply

    def _warn(self, error: Exception) -> None:
        """Once for each outage."""
        if not self._has_warned:
            cause = type(error).__name__
            if isinstance(error, httpx2.HTTPStatusError):
                cause = f"HTTP {error.response.status_code}"
            said = self.cargo, self._collector.name, cause
            log.warning("%s were not delivered to %s (%s); check its settings.", *said)
        self._has_warned = True


class SpanDelivery(Delivery):
    cargo = "Traces"

    def _send(self, spans: Sequence[ReadableSpan]) -> None:
        data, kind = encode_spans(spans).SerializeToString(), "application/x-protobuf"
        self._call(
            "POST", self._collector.traces_path, content=data, headers={"Content-Type": kind}
        )


class ScoreDelivery(Delivery):
    """Apart from the spans, which would otherwise wait while LangSmith looks for a scored one."""

    cargo = "Scores"

    def _send(self, spans: Sequence[ReadableSpan]) -> None:
        scores = [
            Score(span.context.trace_id, span.context.span_id, key.removeprefix(SCORE), value)
            for span in spans
            for key, value in (span.attributes or {}).items()
            if key.startswith(SCORE) and isinstance(value, int | float)
        ]
        if scores:
            self._collector.send_scores(self._call, scores)

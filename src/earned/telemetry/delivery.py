"""Sends one collector its spans and then their scores, from a thread that nothing waits for.

The stock OTLP exporter is not used: it would add the keys in OTEL_EXPORTER_OTLP_HEADERS, which are
meant for some other collector, to both vendors' requests.
"""

import logging
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import httpx2
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult

from earned.telemetry.collectors import Collector, Score

SCORE = "earned.score."
REQUEST_SECONDS = 10
PAUSES = (0.5, 1, 2, 4)
BUSY = (429, 502, 503, 504)

log = logging.getLogger(__name__)


class Delivery(SpanExporter):
    def __init__(self, collector: Collector) -> None:
        self.unanswered_since: float | None = None
        """When the first request went out that no success has followed."""
        self.is_failing = False
        self._collector, self._has_warned = collector, False

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        collector = self._collector
        scores = [
            Score(span.context.trace_id, span.context.span_id, key.removeprefix(SCORE), value)
            for span in spans
            for key, value in (span.attributes or {}).items()
            if key.startswith(SCORE) and isinstance(value, int | float)
        ]
        data, kind = encode_spans(spans).SerializeToString(), "application/x-protobuf"
        try:
            self._call("POST", collector.traces_path, content=data, headers={"Content-Type": kind})
            if scores:
                collector.send_scores(self._call, scores)
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, LookupError, TypeError) as error:
            self._warn(error)
            return SpanExportResult.FAILURE
        self._has_warned = False
        return SpanExportResult.SUCCESS

    def shutdown(self) -> None:
        self._client.close()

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
        self.unanswered_since = self.unanswered_since or time.monotonic()
        for pause in (*PAUSES, None):
            try:
                reply = self._client.request(method, path, **request)
            except httpx2.TransportError:
                self.is_failing = True
                if pause is None:
                    raise
            else:
                self.is_failing = reply.status_code in BUSY
                if pause is None or not (self.is_failing or is_early(reply)):
                    break
            time.sleep(pause)
        reply.raise_for_status()
        self.unanswered_since = None
        return reply

    def _warn(self, error: Exception) -> None:
        """Once for each outage."""
        if not self._has_warned:
            is_refusal = isinstance(error, httpx2.HTTPStatusError)
            cause = f"HTTP {error.response.status_code}" if is_refusal else type(error).__name__
            name = self._collector.name
            log.warning("Traces were not delivered to %s (%s); check its settings.", name, cause)
        self._has_warned = True

"""Our spans as OpenTelemetry's. Imported only when `EARNED_TRACING` names a collector.

The provider is not made the global one, so no library can add spans, and with them text, to it.
"""

import atexit
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from itertools import chain
from threading import Thread
from time import monotonic

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from earned import settings
from earned.telemetry.collectors import collector_named
from earned.telemetry.delivery import SCORE, Delivery, ScoreDelivery, SpanDelivery
from earned.telemetry.spans import Span

BATCH_MILLISECONDS = 200


class Tracer:
    def __init__(self, names: Sequence[str]) -> None:
        self.collectors = [collector_named(name) for name in names]
        self._lines = [(_Line(SpanDelivery(c)), _Line(ScoreDelivery(c))) for c in self.collectors]
        service = Resource({"service.name": "earned", "service.version": version("earned")})
        provider = TracerProvider(resource=service, shutdown_on_exit=False)
        for line in chain(*self._lines):
            provider.add_span_processor(line.queue)
        self._tracer = provider.get_tracer("earned")

    def start(self, span: Span, parent: Span | None) -> trace.Span:
        above = parent.traced if parent and parent.traced else trace.INVALID_SPAN
        return self._tracer.start_span(span.name, trace.set_span_in_context(above, Context()))

    def end(self, span: Span) -> None:
        assert span.traced
        texts = span.texts if settings.is_text_recorded() else {}
        attributes: dict[str, str | float] = {"earned.outcome": span.outcome}
        attributes |= {SCORE + name: value for name, value in span.scores.items()}
        attributes |= {f"gen_ai.usage.{side}_tokens": n for side, n in span.tokens.items()}
        if span.is_model:
            provider, _, model = span.name.partition(":")
            attributes |= {"gen_ai.system": provider, "gen_ai.request.model": model}
        for collector in self.collectors:
            attributes.update(collector.attributes(span, texts))
        span.traced.set_attributes(attributes)
        if span.outcome in ("failed", "refused"):
            cause = span.facts.get("reason") or span.facts["error"]
            span.traced.set_status(trace.StatusCode.ERROR, str(cause))
        span.traced.end()

    def close(self) -> None:
        """Sends what is left, but waits for no collector that is failing or has fallen silent."""
        closing = monotonic()
        threads = {
            line: Thread(target=line.queue.shutdown, daemon=True) for line in chain(*self._lines)
        }
        for thread in threads.values():
            thread.start()
        for lines in self._lines:
            for line in lines:
                while threads[line].is_alive() and line.delivery.is_worth_waiting_for(closing):
                    threads[line].join(0.005)
                if threads[line].is_alive():
                    break  # Scores are of no use without their spans.


class _Line:
    """A queue and a thread of its own, so that it can hold up no other."""

    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery
        self.queue = BatchSpanProcessor(delivery, schedule_delay_millis=BATCH_MILLISECONDS)


@cache
def tracer_for(names: tuple[str, ...]) -> Tracer:
    tracer = Tracer(names)
    atexit.register(tracer.close)
    return tracer

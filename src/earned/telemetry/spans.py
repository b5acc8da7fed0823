"""A span round each stage and model request. With nothing configured it only yields."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar

from earned import settings
from earned.domain.errors import EarnedError
from earned.telemetry.tally import TALLY, Measure, count, count_time

if TYPE_CHECKING:
    from opentelemetry import trace

    from earned.telemetry.tracing import Tracer

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


@dataclass
class Span:
    name: str
    is_model: bool = False
    """One request to a language model, whose `provider:model` is the span's name."""
    facts: dict[str, str | float] = field(default_factory=dict)
    """Numbers and our own words only."""
    scores: dict[str, float] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)
    """By "input" and "output"."""
    texts: dict[str, str] = field(default_factory=dict)
    """By "input" and "output". Sent only if the operator opts in, and never logged."""
    outcome: Literal["done", "refused", "failed", "cancelled"] = "done"
    traced: "trace.Span | None" = None


_current: ContextVar[Span | None] = ContextVar("span", default=None)


@contextmanager
def span(name: str, *, is_model: bool = False) -> Iterator[Span]:
    """`name` is our own word, never the user's."""
    this, sender = Span(name, is_model), tracer()
    if not sender and not TALLY.is_open:
        yield this
        return
    if sender:
        this.traced = sender.start(this, _current.get())
    token, started = _current.set(this), perf_counter()
    try:
        yield this
    except Exception as error:
        is_refusal = any(isinstance(each, EarnedError) for each in (error, error.__cause__))
        this.outcome = "refused" if is_refusal else "failed"
        # An error's message may quote a document.
        this.facts["error"], this.texts["output"] = type(error).__name__, str(error)
        raise
    except BaseException:
        this.outcome = "cancelled"
        raise
    finally:
        if TALLY.is_open:
            _account_for(this, (perf_counter() - started) * 1000)
        _current.reset(token)
        if sender:
            sender.end(this)


def traced(
    name: str,
) -> Callable[
    [Callable[Parameters, Awaitable[Result]]], Callable[Parameters, Coroutine[Any, Any, Result]]
]:
    """A span round every call of an async function."""

    def decorate(
        stage: Callable[Parameters, Awaitable[Result]],
    ) -> Callable[Parameters, Coroutine[Any, Any, Result]]:
        @wraps(stage)
        async def spanned(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
            with span(name):
                return await stage(*arguments, **options)

        return spanned

    return decorate


def score(measure: Callable[[], dict[str, float]]) -> None:
    """Scores the current span. `measure` is called only if something records the scores."""
    if current := _current.get():
        current.scores |= measure()


def tracer() -> "Tracer | None":
    """Raises if the settings name a collector that cannot be used."""
    if not (names := settings.trace_collectors()):
        return None
    from earned.telemetry.tracing import tracer_for

    return tracer_for(names)


def trace_disclosure() -> Iterator[str]:
    if sender := tracer():
        names = " and ".join(collector.name for collector in sender.collectors)
        texts = (
            "what models are sent and reply" if settings.is_text_recorded() else "none of your text"
        )
        yield f"Timings, counts and scores go to {names}, with {texts}."


def trace_id() -> str:
    current = _current.get()
    return (
        f"{current.traced.get_span_context().trace_id:032x}" if current and current.traced else ""
    )


def _account_for(ended: Span, milliseconds: float) -> None:
    measure = Measure.TIER if ended.is_model else Measure.STAGE
    count_time(measure, ended.name, milliseconds, ended.outcome == "failed")
    tokens = {f"{side}_tokens": number for side, number in ended.tokens.items()}
    count(measure, ended.name, **tokens)
    for name, value in ended.scores.items():
        count(Measure.SCORE, name, count=1, total=value)
    fields = {"span": ended.name, "outcome": ended.outcome, "ms": round(milliseconds)}
    log.info("Span ended", extra=fields | ended.facts | ended.scores | tokens)

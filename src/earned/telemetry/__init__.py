"""Spans, counts and logs. They hold no document text unless the operator opts in."""

from earned.telemetry.spans import score, span, traced
from earned.telemetry.tally import count

__all__ = ["count", "score", "span", "traced"]

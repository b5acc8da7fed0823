"""A circuit breaker for one model, so that a dead one stops costing time."""

from collections.abc import Callable
from enum import StrEnum
from threading import Lock

FAILURES_TO_OPEN = 3
SECONDS_OPEN = 30
SUCCESSES_TO_CLOSE = 2


class State(StrEnum):
    CLOSED = "CLOSED"
    OPEN = "OPEN"
    HALF_OPEN = "HALF_OPEN"


class Breaker:
    """Each `admit` that gives a state must be followed by one `settle` with that state."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._lock = now, Lock()
        self._opened_at: float | None = None
        self._streak = 0  # Failures while closed; successes while half open.
        self._has_canary = False

    @property
    def state(self) -> State:
        if self._opened_at is None:
            return State.CLOSED
        return State.OPEN if self._now() < self._opened_at + SECONDS_OPEN else State.HALF_OPEN

    def admit(self) -> State | None:
        with self._lock:
            state = self.state
            if state is State.OPEN or self._has_canary:
                return None
            self._has_canary = state is State.HALF_OPEN
            return state

    def settle(self, admitted: State, succeeded: bool | None) -> None:
        """None is a request that was called off, which says nothing about the model."""
        with self._lock:
            is_canary = admitted is State.HALF_OPEN
            if is_canary:
                self._has_canary = False
            # A straggler from before the circuit opened is old news.
            if succeeded is None or (not is_canary and self._opened_at is not None):
                return
            self._streak = self._streak + 1 if succeeded == is_canary else 0
            if succeeded and self._streak >= SUCCESSES_TO_CLOSE:
                self._opened_at, self._streak = None, 0
            elif not succeeded and (is_canary or self._streak >= FAILURES_TO_OPEN):
                self._opened_at, self._streak = self._now(), 0

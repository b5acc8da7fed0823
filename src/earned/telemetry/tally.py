"""A server's running totals, kept in memory until they are added to the database's."""

import math
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from threading import Lock

STEPS_PER_DOUBLING = 4
"""Times are counted by step, so that replicas' counts add up. A step's middle is within 9%."""
STEP = "step "


class Measure(StrEnum):
    REQUEST = "request"
    STAGE = "stage"
    TIER = "tier"
    GUARD = "guard"
    SCORE = "score"


Amounts = Mapping[tuple[str, str, str], float]
"""By measure, name and part."""


class Tally:
    def __init__(self) -> None:
        self.is_open = False
        self._amounts: Counter[tuple[str, str, str]] = Counter()
        self._lock = Lock()

    def add(self, amounts: Amounts) -> None:
        with self._lock:
            self._amounts.update(amounts)

    def take(self) -> Amounts:
        with self._lock:
            amounts, self._amounts = self._amounts, Counter()
        return amounts


TALLY = Tally()


def count(measure: Measure, name: str, **parts: float) -> None:
    """`name` is one of our own words: whatever is counted is shown to operators."""
    if TALLY.is_open:
        TALLY.add({(measure, name, part): amount for part, amount in parts.items() if amount})


def count_time(measure: Measure, name: str, milliseconds: float, failed: bool) -> None:
    step = round(math.log2(max(milliseconds, 1)) * STEPS_PER_DOUBLING)
    count(measure, name, **{"count": 1, "failed": failed, f"{STEP}{step}": 1})


def percentile(parts: Mapping[str, float], share: float) -> int | None:
    """The milliseconds within which this share of the counted times fell."""
    steps = {int(part.removeprefix(STEP)): n for part, n in parts.items() if part.startswith(STEP)}
    left = sum(steps.values()) * share
    for step in sorted(steps):
        if (left := left - steps[step]) <= 0:
            return round(float(2 ** (step / STEPS_PER_DOUBLING)))
    return None

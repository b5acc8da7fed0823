"""Whether a fact shows a claimed figure: as written, honestly rounded, or by simple arithmetic."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise

from earned.domain.limits import CACHED_TEXTS
from earned.language.quantities import DAYS, Hedge, Quantity, Unit, quantities

AS_WRITTEN = "{}"
MOST_FIGURES_COMBINED = 8
# The true value over the claimed one, for each way of hedging.
HONEST_RATIOS = {Hedge.ABOUT: (0.88, 1.14), Hedge.OVER: (0.995, 1.6), Hedge.UNDER: (0.78, 1.03)}
ROUGH_RATIOS = (0.92, 1.15)
ROUNDING_ERROR = 0.035
VAGUE_SPREAD = 100
EACH_REACH = 25


def agrees(claimed: Quantity, shown: Quantity) -> bool:
    units = {claimed.unit, shown.unit}
    if len(units) > 1 and Unit.COUNT in units and claimed.written == shown.written:
        counted = set((claimed if claimed.unit is Unit.COUNT else shown).counted)
        # "20 staff hours" is 20 hours.
        return not counted or bool(counted & DAYS.keys()) or units <= {
            Unit.COUNT, Unit.YEAR, Unit.MONEY,
        }  # fmt: skip
    is_money_unmarked = units == {Unit.COUNT, Unit.MONEY} and claimed.value >= 1000
    if (len(units) > 1 and not is_money_unmarked) or len(
        {claimed.currency, shown.currency} - {""}
    ) > 1:
        return False
    if claimed.value == shown.value or claimed.unit is Unit.YEAR or not claimed.value:
        return claimed.value == shown.value
    ratio = shown.value / claimed.value
    if claimed.is_rough and claimed.unit is Unit.COUNT:
        return 1 <= ratio <= VAGUE_SPREAD
    if claimed.hedge in HONEST_RATIOS or claimed.is_rough:
        low, high = HONEST_RATIOS.get(claimed.hedge, ROUGH_RATIOS)
        return low <= ratio <= high
    return abs(ratio - 1) <= ROUNDING_ERROR and _is_rounding(claimed, shown)


def working(claimed: Quantity, quote: str) -> str | None:
    """How the quote shows the figure, as a phrase with a gap for it; None if it does not."""
    if any(agrees(claimed, shown) for shown in quantities(quote)):
        return AS_WRITTEN
    if claimed.unit is Unit.YEAR:
        return None
    return next((how for how, derived in _derived(quote) if _follows(claimed, derived)), None)


def _follows(claimed: Quantity, derived: Quantity) -> bool:
    counts_time = bool({*claimed.counted, *derived.counted} & DAYS.keys())
    return (counts_time or derived.unit is claimed.unit) and agrees(claimed, derived)


def _is_rounding(claimed: Quantity, shown: Quantity) -> bool:
    """68 rounds 67.9 and 1.2M rounds 1,234,000, but 99% of uptime is not 97%."""
    in_claimed_units = shown.value * claimed.written / claimed.value
    if (
        claimed.unit is Unit.DURATION
        and shown.written * claimed.value != claimed.written * shown.value
    ):
        return True
    digits = f"{claimed.written:.6f}".rstrip("0").rstrip(".")
    places = len(digits.partition(".")[2]) or len(digits.rstrip("0")) - len(digits)
    step = 10.0 ** -(max(places, 0) if claimed.written <= 100 else places)
    return -step / 2 <= in_claimed_units - claimed.written < step


@lru_cache(maxsize=CACHED_TEXTS)
def _derived(quote: str) -> tuple[tuple[str, Quantity], ...]:
    shown = [q for q in quantities(quote) if q.unit is not Unit.YEAR and q.value]
    shown = shown[:MOST_FIGURES_COMBINED]
    singles = (item for quantity in shown for item in _from_one(quantity))
    pairs = (item for pair in combinations(shown, 2) for item in _from_two(*pair))
    totals = (
        ("{} in all", _figure(second, first.value * second.value))
        for first, second in pairwise(shown)
        if first.unit is Unit.COUNT and " each" in quote[second.end : second.end + EACH_REACH]
    )
    return (*singles, *pairs, *totals)


def _from_one(shown: Quantity) -> Iterator[tuple[str, Quantity]]:
    if shown.unit is Unit.PERCENT:
        yield "leaving {}", _figure(shown, 100 - shown.value)
        yield "ahead by {}", _figure(shown, shown.value - 100)
        yield "{} as much", _figure(shown, 1 + shown.value / 100, Unit.TIMES)
    elif shown.unit is Unit.TIMES:
        yield "a rise of {}", _figure(shown, 100 * (shown.value - 1), Unit.PERCENT)
    elif shown.per in ("week", "month", "quarter"):
        yield "{} a year", _figure(shown, shown.value * round(DAYS["year"] / DAYS[shown.per]))
    elif shown.per == "year":
        yield "{} a month", _figure(shown, shown.value / 12)


def _from_two(first: Quantity, second: Quantity) -> Iterator[tuple[str, Quantity]]:
    share, whole = (first, second) if first.unit is Unit.PERCENT else (second, first)
    if share.unit is Unit.PERCENT and whole.unit is not Unit.PERCENT:
        yield "which is {}", _figure(whole, whole.value * share.value / 100)
    if first.unit is not second.unit or first.value == second.value:
        return
    low, high = sorted((first.value, second.value))
    yield "a change of {}", _figure(first, high - low)
    yield "a change of {}", _figure(first, 100 * (high - low) / second.value, Unit.PERCENT)
    yield "a change of {}", _figure(first, 100 * (high - low) / first.value, Unit.PERCENT)
    yield "{} of the other", _figure(first, 100 * low / high, Unit.PERCENT)
    yield "{} of the other", _figure(first, 100 * high / low, Unit.PERCENT)
    yield "a ratio of {}", _figure(first, high / low, Unit.TIMES)
    if first.unit is Unit.PERCENT:
        yield "a change of {} points", _figure(first, high - low, Unit.COUNT)
    else:
        yield "{} in all", _figure(first, high + low)


def _figure(like: Quantity, value: float, unit: Unit | None = None) -> Quantity:
    written = value if unit else value * like.written / like.value
    return replace(like, value=value, written=written, unit=unit or like.unit)

from collections.abc import Iterable
from datetime import date

from earned.domain.base import Model

MID_YEAR = 6


class Period(Model):
    """Dates are ISO, as precise as they were written: "2020", "2020-01" or "2020-01-15"."""

    start: str | None = None
    end: str | None = None
    current: bool = False
    text: str = ""
    """As the resume wrote it."""

    def months(self, today: date) -> range:
        """The months covered, counted from year 0. A bare year is taken at its middle."""
        if self.start is None:
            return range(0)
        now = today.year * 12 + today.month - 1
        first = _month_number(self.start)
        end = self.end or self.start
        stop = now if self.current else _month_number(end) + ("-" in end)
        return range(first, min(max(stop, first + 1), now + 1))


def _month_number(iso: str) -> int:
    year, *rest = iso.split("-")
    return int(year) * 12 + (int(rest[0]) - 1 if rest else MID_YEAR)


def years_covered(periods: Iterable[Period], today: date) -> float:
    """Total tenure, with overlaps counted once."""
    return len({month for period in periods for month in period.months(today)}) / 12

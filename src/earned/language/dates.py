"""Dates and date ranges as resumes write them."""

import re
from typing import NamedTuple

from earned.domain.period import Period

MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SEASONS = {
    "winter": (1, 3), "spring": (3, 5), "summer": (6, 8), "fall": (9, 11), "autumn": (9, 11),
    "q1": (1, 3), "q2": (4, 6), "q3": (7, 9), "q4": (10, 12),
}  # fmt: skip
LAST_SHORT_YEAR = 45
"""'45 is 2045 and '46 is 1946."""

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
NAMED = rf"(?:{MONTH}|(?:{'|'.join(SEASONS)})s?(?![a-z]))"
YEAR = r"(?:19[4-9][0-9]|20[0-6][0-9])"
SHORT_YEAR = r"['’‘][0-9]{2}"
MM = r"(?:1[0-2]|0?[1-9])"
DAY = r"(?:3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?"
POINT = rf"""(?: (?:{DAY}[ -])?{MONTH}[ ,/-]{{0,2}}(?:{DAY},?[ ])?(?:{YEAR}|{SHORT_YEAR})
  | {NAMED}[ ]?(?:{YEAR}|{SHORT_YEAR})
  | {DAY}[/.-]{DAY}[/.-]{YEAR} | {MM}[ ]?[/.][ ]?{YEAR} | {MM}-{YEAR}
  | {YEAR}[/.-]{MM}(?:[/.-]{DAY})?(?![0-9/]) | {YEAR}[ ](?:{MONTH}|\({MONTH}\))
  | {YEAR} | {SHORT_YEAR} )(?![0-9])"""
# "Jan 19" and "01/19" are dates only as an end of a range.
RANGE_POINT = rf"(?: {POINT} | (?:{MONTH}[ -]?|{MM}/)[0-9]{{2}}(?![0-9]) )"
NOW = r"(?:present(?:[ ]day)?|current(?:ly)?|now|today|date|ongoing|pres\.?)(?![a-z])"
TO = r"\s{0,3}(?:[-‐‑‒–—―−~→]{1,3}|\b(?:to|until|till|through|thru)\b)\s{0,3}(?:(?:to|till)[ ])?"
# Copying from a PDF often loses the dash: "May 2021 Present".
LOST_DASH = rf"(?<=\d)[ ]{{1,3}}(?=(?:present|{MONTH}[ ]{YEAR})[ ]?(?:$|[\t)|,]))"
EXPECTED = r"(?:expected|anticipated|exp\.|est\.)"
GRADUATION = (
    rf"(?:(?:{EXPECTED}[ ])?grad(?:\.|uated|uation(?:[ ]year|[ ]date)?)|class[ ]of|{EXPECTED})"
)
PERIOD = re.compile(
    rf"""(?<![\w$£€#.+/])(?:
        (?:from[ ])? (?P<first>{RANGE_POINT}|{NAMED}) (?:{TO}|{LOST_DASH})
            (?: (?:{EXPECTED}[ ])?(?P<last>{RANGE_POINT}) | (?P<now>{NOW}) | (?P<short>[0-9]{{2}}) )
      | (?:since[ ]|from[ ](?={POINT}\)?$))(?P<since>{POINT})
      | (?:{GRADUATION}:?[ ])?
        (?P<only>{POINT})
        (?: (?:(?:,|[ ]and|[ ]&)[ ](?P<again>{POINT})){{1,5}}
          | (?P<open>[ ]onwards?|[ ]?[-–—](?=[ ]?(?:$|[\t)|]))) )?
    )(?![\w%+]|[.,][0-9])(?:[ ]\({EXPECTED}\))?""",
    re.IGNORECASE | re.VERBOSE,
)
DURATION = re.compile(
    r"\b(?:less than a year|\d{1,2} (?:years?|yrs?)(?:,? \d{1,2} (?:months?|mos?))?"
    r"|\d{1,2} (?:months?|mos?))\b",
    re.IGNORECASE,
)


class FoundPeriod(NamedTuple):
    period: Period
    start: int
    end: int

    @property
    def is_range(self) -> bool:
        return self.period.current or self.period.start != self.period.end


def find_period(text: str) -> FoundPeriod | None:
    """The first date range in a line or, failing that, its last lone date."""
    lone = None
    for match in PERIOD.finditer(text):
        if period := _period(match):
            found = FoundPeriod(period, *match.span())
            if not match["only"] or period.current:
                return found
            lone = found
    return lone


def _period(match: re.Match[str]) -> Period | None:
    first = match["first"] or match["since"] or match["only"]
    last = match["last"] or match["short"] or match["again"] or first
    if pair := re.fullmatch(r"(\d{4})[-/](\d\d)", match[0]):
        # "2011/12" is two years, and "2020-01" a month.
        is_years = int(pair[2]) > int(pair[1]) % 100 or pair[0].endswith(("99-00", "99/00"))
        first, last = pair.groups() if is_years else (pair[0], pair[0])
    end_year = _year(last)
    start_year = _year(first) or end_year
    if start_year is None or end_year is None:
        return None
    if not _year(first) and (_months(first) or (0,))[0] > (_months(last) or (12,))[-1]:
        start_year -= 1  # "Nov – Feb 2021"
    start = _iso(start_year, _months(first)[:1])
    if match["now"] or match["since"] or match["open"]:
        return Period(start=start, current=True, text=match[0])
    end = _iso(end_year, _months(last)[-1:])
    if end < start[: len(end)]:
        return None
    return Period(start=start, end=end, text=match[0])


def _year(point: str) -> int | None:
    if full := re.search(r"\d{4}", point):
        return int(full[0])
    if short := re.search(r"\d\d$", point):
        return int(short[0]) + (2000 if int(short[0]) <= LAST_SHORT_YEAR else 1900)
    return None


def _months(point: str) -> tuple[int, ...]:
    """The month, or a season's first and last. None for 01/02/2020, which could be either."""
    if name := re.search(NAMED, point.casefold()):
        season = SEASONS.get(name[0].removesuffix("s"))
        return season or (MONTH_NAMES.index(name[0][:3]) + 1,)
    numbers = [int(number) for number in re.findall(r"\d+", point)]
    candidates = numbers[1:2] if numbers and numbers[0] > 1000 else numbers[:-1]
    months = {number for number in candidates if 1 <= number <= 12}
    return tuple(months) if len(months) == 1 else ()


def _iso(year: int, month: tuple[int, ...]) -> str:
    return f"{year}-{month[0]:02}" if month else str(year)

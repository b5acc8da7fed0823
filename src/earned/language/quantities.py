"""The figures in a text: value, unit, hedge, the thing counted and the period it is counted per."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from earned.domain.limits import CACHED_TEXTS
from earned.language import numerals
from earned.language.words import is_stop_word, words


class Unit(StrEnum):
    COUNT = "count"
    PERCENT = "percent"
    MONEY = "money"
    TIMES = "times"
    DURATION = "duration"
    YEAR = "year"
    """A calendar year."""


class Hedge(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"


DAYS = {
    "millisecond": 1 / 86_400_000, "ms": 1 / 86_400_000, "second": 1 / 86_400, "sec": 1 / 86_400,
    "minute": 1 / 1440, "min": 1 / 1440, "hour": 1 / 24, "hr": 1 / 24, "h": 1 / 24, "day": 1.0,
    "night": 1.0, "week": 7.0, "fortnight": 14.0, "month": 365 / 12, "quarter": 365 / 4,
    "year": 365.0, "yr": 365.0, "decade": 3650.0,
}  # fmt: skip
PERIOD_ADJECTIVES = {
    "hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week", "monthly": "month",
    "quarterly": "quarter", "yearly": "year", "annual": "year", "annually": "year",
    "annualized": "year", "annualised": "year",
}  # fmt: skip
MULTIPLES = {"doubl": 2.0, "twice": 2.0, "tripl": 3.0, "trebl": 3.0, "quadr": 4.0}
CURRENCIES = {
    "$": "dollar", "usd": "dollar", "cad": "dollar", "aud": "dollar", "€": "euro", "eur": "euro",
    "£": "pound", "gbp": "pound", "₹": "rupee", "rs": "rupee", "inr": "rupee", "¥": "yen",
    "₦": "naira", "ngn": "naira", "r$": "real", "brl": "real", "pln": "zloty", "chf": "franc",
    "dollar": "dollar", "euro": "euro", "rupee": "rupee", "naira": "naira",  "zloty": "zloty",
}  # fmt: skip
VAGUE_AMOUNTS = {
    "dozens": 24,
    "hundreds": 200,
    "thousands": 2e3,
    "millions": 1.2e6,
    "billions": 1.2e9,
}

_duration = "|".join(sorted(DAYS, key=len, reverse=True))
QUANTITY = re.compile(
    rf"""(?<![\w.,])(?<!\d:)(?:
        (?P<before>(?-i:R\$|R(?=\d)|(?:US|AU|CA|NZ|[AC])?\$|Rs\.?
            |USD|CAD|AUD|EUR|GBP|INR|NGN|BRL|PLN|CHF)
            \ ?|[€£₹¥₦]\ ?)?
        (?:(?P<digits>(?-x:{numerals.DIGITS}))
            (?:(?P<suffix>bn|mm|mn|[kmb]|\ ?cr)\b|[ -](?P<scale>{numerals.SCALE})\b)?
          |(?P<spelled>(?-x:{numerals.SPELLED}))\b)
        (?P<plus>\+|[ -]plus\b|-odd\b)?
        (?:(?P<percent>\ ?%|[ -]per\ ?cent\b|[ -]percentage[ ]points?\b)
          |(?P<times>\ ?[x×](?!\w)|-?fold\b|\ times(?=\ (?:as|more|the|\w+er)\b)(?!\ per\b))
          |\ ?(?P<after>[€£]|(?:dollar|euro|rupee|naira|zloty|eur|usd|gbp|pln|inr)s?\b)
          |(?<=\d)\ ?(?P<seconds>(?-i:s))\b(?<!\d0s)
          |(?:[ -](?:full|fewer|more|earlier|prior|straight|consecutive|working|business))?
            [ -]?(?P<duration>{_duration})s?\b(?<!quarter)(?<!quarters)(?!-end|-round|\ \d\b))?
        (?!st\b|nd\b|rd\b|th\b|\d|(?<=\b\d)(?-i:D|G|S|PL)s?\b)
      |(?P<single>(?:half\ )?an?\ (?:full\ )?(?P<one>year|decade|month|week|hour|day|minute))\b
        (?P<half>\ and\ a\ half)?
      |(?P<multiple>(?:doubl|tripl|trebl|quadrupl)(?:ed|ing|es?)\b(?!-)|twice\b)
      |(?P<halved>halv(?:ed|ing|e)\b)
      |(?P<vague>{"|".join(VAGUE_AMOUNTS)})\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
FRACTION = re.compile(
    rf"(?<![\w-])(?<!and a )(?<!first )(?<!second )(?<!other ){numerals.FRACTION}\b(?!-)"
    rf"(?!(?: of)? an? (?:{numerals.SCALE}|{_duration})\b)"
    rf"|\b{numerals.ODDS}\b(?!-)",
    re.IGNORECASE,
)
HEDGES = {
    Hedge.OVER: r"more than|in excess of|over|above|at least|upwards of|exceeding"
    r"|north of|beyond|past|>",
    Hedge.UNDER: r"less than|fewer than|under|below|nearly|almost|up to|within|shy of|short of"
    r"|approaching|nearing|part of|at most|as many as|inside(?: of)?|<",
    Hedge.ABOUT: r"about|around|roughly|approximately|approx\.?|some|close to|near|circa|like|~",
}
HEDGE = re.compile(
    r"(?<!\w)(?:" + "|".join(f"(?P<{hedge}>{cue})" for hedge, cue in HEDGES.items()) + r") ?$",
    re.IGNORECASE,
)
PER = re.compile(
    rf"(?:\b(?:an?|per|each|every) |/)(hour|day|night|week|month|quarter|year|shift)\b"
    rf"|\b({'|'.join(PERIOD_ADJECTIVES)})\b",
    re.IGNORECASE,
)
RANGE_JOINT = re.compile(
    r" ?[-–] ?|(?: (?:an?|per) \w+)?,? (?:to|or|instead of|rather than|not|(?:down|up) from) "
    r"(?:just |only |about |under |over )?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Quantity:
    text: str
    start: int
    end: int
    value: float
    """Durations are in days; fractions such as "a third" are percentages."""
    unit: Unit
    written: float
    """The number before any conversion: 3 for "3 weeks"."""
    hedge: Hedge = Hedge.EXACT
    is_spelled: bool = False
    is_rough: bool = False
    """A fraction, multiple or "hundreds": never meant to the digit."""
    currency: str = ""
    counted: tuple[str, ...] = ()
    """Keys of the words that follow it, up to the first stop word."""
    per: str = ""

    @property
    def years(self) -> float:
        return self.value / DAYS["year"]


@lru_cache(maxsize=CACHED_TEXTS)
def quantities(text: str) -> tuple[Quantity, ...]:
    shares = [_share(match) for match in FRACTION.finditer(text) if not _is_period(match)]
    taken = {position for share in shares for position in range(share.start, share.end)}
    figures = (_read(match) for match in QUANTITY.finditer(text) if match.start() not in taken)
    found = sorted([*shares, *filter(None, figures)], key=lambda quantity: quantity.start)
    limits = [quantity.start for quantity in found[1:]] + [len(text)]
    placed = [_in_context(quantity, text, limit) for quantity, limit in zip(found, limits)]  # noqa: B905
    for index in range(len(placed) - 1):
        if RANGE_JOINT.fullmatch(text, placed[index].end, placed[index + 1].start):
            placed[index : index + 2] = _share_units(*placed[index : index + 2])
    return tuple(placed)


def _is_period(match: re.Match[str]) -> bool:
    """ "45 campaigns a quarter" is a rate; "down by a quarter" is a share."""
    if not match[0].lower().endswith("quarter") or match.string.startswith(" of ", match.end()):
        return False
    lead = match.string[max(0, match.start() - 40) : match.start()]
    return not HEDGE.search(lead) and not re.search(r"\b(?:by|to|down|up|fell|rose) $", lead)


def _share(match: re.Match[str]) -> Quantity:
    value = 100 * numerals.fraction_value(match[0])
    return Quantity(
        match[0], *match.span(), value, Unit.PERCENT, value, is_spelled=True, is_rough=True
    )


def _read(match: re.Match[str]) -> Quantity | None:
    if match["digits"] or match["spelled"]:
        return _read_number(match)
    word = match[0].lower()
    if match["single"]:
        if not _is_length_of_time(match):
            return None
        written = 0.5 if word.startswith("half") else 1.5 if match["half"] else 1.0
        value, unit = written * DAYS[match["one"].lower()], Unit.DURATION
    elif match["multiple"]:
        written = value = MULTIPLES[word[:5]]
        unit = Unit.TIMES
    elif match["halved"]:
        written, value, unit = 50, 50, Unit.PERCENT
    else:
        written, value, unit = VAGUE_AMOUNTS[word], VAGUE_AMOUNTS[word], Unit.COUNT
    hedge = Hedge.OVER if match["vague"] else Hedge.EXACT
    return Quantity(match[0], *match.span(), value, unit, written, hedge, True, True)


def _is_length_of_time(match: re.Match[str]) -> bool:
    """ "For a year" is a duration; "40 calls a day" is a rate."""
    lead = match.string[max(0, match.start() - 16) : match.start()]
    is_introduced = re.search(r"\b(?:for|in|after|spent|took|than|of) $", lead, re.IGNORECASE)
    is_plain = (
        match["half"] or match["one"].lower() == "decade" or match[0].lower().startswith("half")
    )
    return bool(is_plain or is_introduced or HEDGE.search(lead))


def _read_number(match: re.Match[str]) -> Quantity:
    if match["spelled"]:
        written = numerals.spelled_value(match["spelled"])
    else:
        written = _scaled_digits(match)
    value, unit = written, Unit.COUNT
    sign = (match["before"] or match["after"] or "").strip(" .").lower()
    if sign:
        unit = Unit.MONEY
    elif match["percent"]:
        unit = Unit.PERCENT
    elif match["times"]:
        unit = Unit.TIMES
    elif match["duration"] or match["seconds"]:
        value, unit = written * DAYS[(match["duration"] or "second").lower()], Unit.DURATION
    elif re.fullmatch(r"1[89]\d\d|20[0-4]\d", match[0]):
        unit = Unit.YEAR
    currency = (
        CURRENCIES.get(sign) or CURRENCIES.get(sign.rstrip("s")) or CURRENCIES.get(sign[-1:], "")
    )
    hedge = Hedge.OVER if match["plus"] else Hedge.EXACT
    return Quantity(
        match[0],
        *match.span(),
        value,
        unit,
        written,
        hedge,
        bool(match["spelled"]),
        currency=currency,
    )


def _scaled_digits(match: re.Match[str]) -> float:
    suffix, scale = (match["suffix"] or "").strip().lower(), (match["scale"] or "").lower()
    return numerals.digits_value(match["digits"]) * (
        numerals.SUFFIXES.get(suffix) or numerals.SCALES.get(scale, 1)
    )


def _in_context(quantity: Quantity, text: str, limit: int) -> Quantity:
    cue = HEDGE.search(text, max(0, quantity.start - 16), quantity.start)
    hedge = Hedge(cue.lastgroup) if cue and cue.lastgroup else quantity.hedge
    following = re.split(r"[,;:.()–—]| and ", text[quantity.end : min(limit, quantity.end + 60)])[0]
    counted = []
    for word in words(following)[:4]:
        if is_stop_word(word):
            break
        counted.append(word.key)
    rate = PER.search(following)
    per = (rate[1] or PERIOD_ADJECTIVES[rate[2].lower()]).lower() if rate else ""
    return replace(quantity, hedge=hedge, counted=tuple(counted), per=per.replace("night", "day"))


def _share_units(first: Quantity, second: Quantity) -> tuple[Quantity, Quantity]:
    """In "4-5 patients" and "from 27 days to 19", one figure takes the other's unit."""

    def like(bare: Quantity, other: Quantity) -> Quantity:
        if (
            bare.unit is not Unit.COUNT
            or bare.counted
            or other.unit is Unit.YEAR
            or not other.written
        ):
            return bare
        return replace(
            bare,
            value=bare.written * other.value / other.written,
            unit=other.unit,
            currency=other.currency,
            counted=other.counted,
            per=bare.per or other.per,
        )

    return like(first, second), like(second, first)

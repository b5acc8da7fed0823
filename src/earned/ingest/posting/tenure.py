"""The length of experience that a requirement asks for."""

import re
from itertools import chain
from typing import NamedTuple

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = rf"\d{{1,2}}(?:\.\d)?|{'|'.join(NUMBERS)}"
TENURE = re.compile(
    rf"(?<![\w.])(?P<least>{NUMBER}|a(?= year or more| year of))(?: \(\d+\))?"
    rf"(?: ?(?:[-–—]|to|or) ?(?:{NUMBER}))? ?(?:\+|plus|or more)? ?(?P<unit>years?|yrs?|months?)\b"
    r"(?! (?:old|or older|of age|ago|high school|college|degree"
    r"|of hire|of the date|of employment))",
    re.IGNORECASE,
)
# The second of "six years of backend work, at least three in Go".
SHORT_TENURE = re.compile(
    rf"at least (?P<least>{NUMBER})(?P<unit>)(?= (?:of (?:them|which|those) )?(?:in|as|with) )",
    re.I,
)
NOT_TENURE = re.compile(r"\b(?:within|last|past|every|first|after|up to|for the) $", re.IGNORECASE)


class Tenure(NamedTuple):
    years: float
    start: int
    end: int


def tenure_asked(text: str) -> Tenure | None:
    """The first length named, and of a range its lower end."""
    for match in chain(TENURE.finditer(text), SHORT_TENURE.finditer(text)):
        if not NOT_TENURE.search(text[max(0, match.start() - 10) : match.start()]):
            least = match["least"].lower()
            count = float(least) if least[0].isdigit() else _spelled(least)
            in_months = match["unit"].lower().startswith("month")
            return Tenure(count / 12 if in_months else count, *match.span())
    return None


def _spelled(word: str) -> int:
    return NUMBERS.index(word) if word in NUMBERS else 1

"""How the letter and the resume look. Both share one design."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from pydantic import field_validator

from earned.domain.base import Model
from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_PAGES
from earned.domain.resume import Contact

Choice = TypeVar("Choice", bound=StrEnum)

ACCENTS = {
    "navy": "#1f3a5f",
    "blue": "#1d5fa8",
    "teal": "#0f5f63",
    "green": "#2a5c3a",
    "burgundy": "#7a1f33",
    "purple": "#53358a",
    "black": "#1b1b1f",
}
MIN_CONTRAST = 3.0
"""Against white paper: WCAG's floor for large text."""

_STATES_AND_PROVINCES = (
    "AL|AK|AZ|AR|CA|CO|CT|DE|DC|FL|GA|HI|ID|IL|IN|IA|KS|KY|LA|ME|MD|MA|MI|MN|MS|MO|MT|NE|NV|NH|NJ|"
    "NM|NY|NC|ND|OH|OK|OR|PA|PR|RI|SC|SD|TN|TX|UT|VT|VA|WA|WV|WI|WY|AB|BC|MB|NB|NL|NS|ON|QC|SK"
)
_LETTER_PLACE = re.compile(
    rf"(?:, ?|\b(?=\w\w \d{{5}}))(?:{_STATES_AND_PROVINCES})(?: \d{{5}}| [A-Z]\d[A-Z]|$)"
    r"|\bU\.?S\.?A?\b|(?i:\b(?:united states|canada|m[eé]xico|philippines|chile|colombia)\b)"
)
_LETTER_CALLING_CODE = re.compile(r"1|52|56|57|63")
_NORTH_AMERICAN_NUMBER = re.compile(r"1?[2-9]\d{9}")


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Typeface(StrEnum):
    SANS = "sans"
    SERIF = "serif"


class Design(Model):
    paper: Paper | None = None
    """None takes the size used where the applicant lives."""
    typeface: Typeface = Typeface.SANS
    accent: str = ACCENTS["navy"]
    """Given as a name in `ACCENTS` or a hex colour, and kept as "#rrggbb"."""
    resume_pages: int = 2

    def changed(self, choices: Mapping[str, object]) -> "Design":
        """A choice of None changes nothing."""
        chosen = {name: value for name, value in choices.items() if value is not None}
        return Design.model_validate(self.model_dump() | chosen)

    def paper_for(self, contact: Contact) -> Paper:
        return self.paper or (Paper.LETTER if _uses_letter_paper(contact) else Paper.A4)

    @field_validator("paper", mode="before")
    @classmethod
    def _known_paper(cls, value: object) -> Paper | None:
        return None if value is None else _choice(Paper, value, "paper size")

    @field_validator("typeface", mode="before")
    @classmethod
    def _known_typeface(cls, value: object) -> Typeface:
        return _choice(Typeface, value, "typeface")

    @field_validator("accent", mode="before")
    @classmethod
    def _readable_accent(cls, value: object) -> str:
        typed = str(value).strip().lower()
        digits = ACCENTS.get(typed, typed).removeprefix("#")
        if not re.fullmatch(r"(?:[0-9a-f]{3}){1,2}", digits):
            raise EarnedError(
                f'"{value}" is not an accent colour; give a hex colour such as #1f3a5f, '
                f"or one of {', '.join(ACCENTS)}."
            )
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        if _contrast_with_white(digits) < MIN_CONTRAST:
            raise EarnedError(f"The accent {value} is too pale to read; choose a darker colour.")
        return f"#{digits}"

    @field_validator("resume_pages", mode="before")
    @classmethod
    def _possible_page_limit(cls, value: object) -> int:
        if str(value).strip() not in map(str, range(1, MAX_PAGES + 1)):
            raise EarnedError(
                f'"{value}" is not a page limit; give a whole number from 1 to {MAX_PAGES}.'
            )
        return int(str(value))


def _choice(options: type[Choice], value: object, what: str) -> Choice:
    try:
        return options(str(value).strip().lower())
    except ValueError:
        raise EarnedError(f'"{value}" is not a {what}; choose {" or ".join(options)}.') from None


def _contrast_with_white(digits: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(digits))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05))


def _uses_letter_paper(contact: Contact) -> bool:
    """A calling code or trunk zero outranks the place: "Perth, WA" is not in Washington."""
    dialled = re.sub(r"[^\d+]", "", contact.phone)
    if dialled.startswith(("+", "0")):
        abroad = re.match(r"\+|00", dialled)
        return bool(abroad and _LETTER_CALLING_CODE.match(dialled, abroad.end()))
    # Other countries have ten digits too, but do not group them three, three and four.
    grouped = re.search(r"\b\d{3}\D{1,3}\d{3}\D{1,3}\d{4}\b", contact.phone)
    return bool(
        _LETTER_PLACE.search(contact.location.strip())
        or (grouped and _NORTH_AMERICAN_NUMBER.match(dialled))
    )

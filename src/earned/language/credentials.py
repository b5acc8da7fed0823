"""Degrees and their levels, and whether a line says that a credential is held."""

import re
from enum import IntEnum
from typing import NamedTuple


class DegreeLevel(IntEnum):
    SECONDARY = 1
    ASSOCIATE = 2
    BACHELOR = 3
    MASTER = 4
    DOCTORATE = 5


class DegreeMention(NamedTuple):
    level: DegreeLevel
    start: int
    end: int


def _short_forms(forms: str) -> str:
    """Case-sensitive, with optional full stops: BSc and B.Sc., but not "bs"."""
    dotted = (r"\.?\s?".join(re.findall(r"[A-Z][a-z]*", form)) + r"\.?" for form in forms.split())
    return f"(?-i:{'|'.join(dotted)})"


# "MA" and "MD" are also states, "MS" is Microsoft and "BA" a business analyst.
_BEFORE_FIELD = r"(?=\s+(?:in|degree|from|or)\b|\s?[,/(]\s?[A-Z])"
_PATTERNS = {
    DegreeLevel.DOCTORATE: r"doctorate|doctoral|doctor of|juris doctor|"
    + _short_forms("PhD PHD DPhil EdD PharmD PsyD DNP DPT DVM DDS JD")
    + rf"|(?<!, ){_short_forms('MD')}{_BEFORE_FIELD}",
    DegreeLevel.MASTER: r"master['’]s|masters?(?= (?:degree|of|in)\b)|(?<!under)graduate degree|"
    + _short_forms("MSc MEng MBA MPH MSN MSW MFA MEd MPhil MTech MPA MPP MLIS MArch MRes MCom")
    + rf"|(?-i:M\.[SA]\.?|LL\.M\.?)|(?<!, ){_short_forms('MS MA LLM')}{_BEFORE_FIELD}"
    + r"|(?-i:^M[SA](?= (?!Office|Excel|Word|SQL|Project|Teams|Access|Outlook)[A-Z]))",
    DegreeLevel.BACHELOR: r"bachelor(?:['’]?s)?|baccalaureate|undergraduate degree|"
    + _short_forms("BSc BEng BSN BBA BFA BSW BEd BTech BCom BArch BASc LLB BS BA")
    + r"|(?-i:B\.E\.?)",
    DegreeLevel.ASSOCIATE: r"associate(?:['’]?s)?(?= degree| of (?:arts|science|applied))"
    + r"|associate['’]s|"
    + _short_forms("AAS ADN HND")
    + r"|(?-i:A\.[AS]\.)",
    DegreeLevel.SECONDARY: r"high[ -]school (?:diploma|degree|graduate)|a[ -]levels|"
    + _short_forms("GED GCSE GCSEs"),
}
DEGREE = re.compile(
    r"(?<![\w.])(?:"
    + "|".join(f"(?P<{level.name}>{pattern})" for level, pattern in _PATTERNS.items())
    + r")(?![\w'’])",
    re.IGNORECASE,
)
IN_PROGRESS = re.compile(
    r"\b(?:in progress|expected|expect to|anticipated|pursuing|candidate|studying|enrolled|pending"
    r"|scheduled|booked|planned|ongoing|under ?way|working (?:on (?:an?|my)|towards?)"
    r"|preparing for|eligible|\d+ of \d+ (?:credits|courses|modules|exams)|incomplete|unfinished"
    r"|(?:did )?not (?:yet|completed?|finished|finish)|no degree"
    r"|(?:coursework|credits) towards?|exam (?:in|on|date|due)|awaiting|results? due)\b",
    re.IGNORECASE,
)
LAPSED = re.compile(r"\b(?:expired|lapsed|inactive|revoked|suspended)\b", re.IGNORECASE)


def degrees(text: str) -> list[DegreeMention]:
    return [
        DegreeMention(DegreeLevel[str(match.lastgroup)], *match.span())
        for match in DEGREE.finditer(text)
    ]


def degree_level(text: str) -> DegreeLevel | None:
    """The highest degree named."""
    return max((mention.level for mention in degrees(text)), default=None)


def is_in_progress(text: str) -> bool:
    return bool(IN_PROGRESS.search(text))


def is_lapsed(text: str) -> bool:
    return bool(LAPSED.search(text))

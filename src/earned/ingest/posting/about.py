"""The sentences that say what the employer or the team does."""

import re
from collections.abc import Sequence

from earned.ingest.posting.cues import says
from earned.ingest.posting.statements import Purpose, Statement

MAX_SENTENCES = 8
SHORTEST, LONGEST, COMFORTABLE = 7, 55, 32
RECRUITING = re.compile(
    r"\b(?:you|your|candidates?|applicants?|hir(?:e|es|ing)|looking for|seek(?:s|ing)?|adding"
    r"|join|position|role|internship|employees are|shifts?|remotely|need|believe|encourage)\b",
    re.IGNORECASE,
)
EMPLOYER = re.compile(
    r"(?:We|Our|[A-Z][a-z]*[A-Z]\w* [a-z]+s"
    r"|The [\w &-]{2,60}(?:team|Bureau|Department|Office|Division))\b"
)


def about_employer(statements: Sequence[Statement], company: str) -> tuple[str, ...]:
    """Best first: those that name the employer and say what it does, in the posting's order."""
    name = " ".join(company.split()[: 2 if company.startswith(("St.", "The ")) else 1])
    scores = {
        statement.text: _score(statement.text, name)
        for statement in statements
        if statement.purpose is Purpose.DESCRIPTION and _is_whole_sentence(statement)
    }
    ranked = sorted((text for text in scores if scores[text] > 0), key=lambda text: -scores[text])
    return tuple(ranked[:MAX_SENTENCES])


def _is_whole_sentence(statement: Statement) -> bool:
    text = statement.text
    is_clean = text[0].isupper() and text.endswith(".") and not re.search(r"[*#@|]|http", text)
    is_sized = SHORTEST <= len(text.split()) <= LONGEST
    return is_clean and is_sized and not text.isupper() and not RECRUITING.search(text)


def _score(text: str, name: str) -> float:
    opens_with_name = bool(name) and name in " ".join(text.split()[:6])
    if not opens_with_name and not EMPLOYER.match(text):
        return 0
    is_long = len(text.split()) > COMFORTABLE
    return (
        1
        + 2 * opens_with_name
        + says("purpose", text) * (0.5 if opens_with_name else 1)
        - is_long / 4
    )

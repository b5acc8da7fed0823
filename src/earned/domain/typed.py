import re

from earned.domain.errors import EarnedError

UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def typed_text(text: str, what: str, limit: int) -> str:
    """What a user typed, refused if it is too long or holds more than text."""
    if len(text) > limit:
        raise EarnedError(f"The {what} is over the limit of {limit:,} characters; shorten it.")
    if UNSTORABLE.search(text):
        raise EarnedError(f"The {what} holds characters that are not text; type it again.")
    return text.strip()


def typed_line(text: str, what: str, limit: int) -> str:
    line = " ".join(typed_text(text, what, limit).split())
    if not line:
        raise EarnedError(f"The {what} is empty; type it in your own words.")
    return line

"""Whether a text names a degree, a licence or a clearance."""

import re

from earned.ingest.posting.cues import cue
from earned.language.credentials import degrees

ANY_DEGREE = re.compile(
    r"(?<![\d-])(?<!\d )(?<!high )\bdegree\b(?! of| equivalent)|\bpost-?graduate\b|\bundergrad\b"
    r"|\bhigh school(?= or equivalent| education)",
    re.IGNORECASE,
)


def degree_spans(text: str) -> list[tuple[int, int]]:
    """Degrees by name, such as "BSN", and in general, such as "a degree", in order."""
    general = (match.span() for match in ANY_DEGREE.finditer(text))
    return sorted([*general, *((mention.start, mention.end) for mention in degrees(text))])


def names_licence(text: str) -> bool:
    """ "PALS" and "pals" differ, so a short name counts only in capitals."""
    names = (match[0] for match in cue("requirement_words", "credentials").finditer(text))
    is_named = any(len(name) > 4 or sum(map(str.isupper, name)) > 1 for name in names)
    return is_named or bool(cue("requirement_words", "licence").search(text))


def names_clearance(text: str) -> bool:
    return bool(cue("requirement_words", "clearance").search(text))


def names_credential(text: str) -> bool:
    return names_licence(text) or names_clearance(text) or bool(degree_spans(text))

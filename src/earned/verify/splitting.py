"""Text into sentences and clauses, with offsets kept."""

import re
from itertools import pairwise

from earned.language.sentences import Span, trimmed
from earned.language.words import content_terms

WRAPPED_LINE_LENGTH = 55
CLAUSE_BOUNDARY = re.compile(
    r"[;:](?=\s)|[—()]|\s[–-]{1,2}\s|,(?=\s)"
    r"|\s(?=(?:and|but|which|where|while|because|so|before|after|then|by \w+ing)\s)"
)


def unwrapped(text: str) -> str:
    """The same text, at the same offsets, with hard-wrapped lines joined."""
    lines = text.split("\n")
    joined = []
    for line, following in pairwise(lines):
        before, after = line.strip(), following.strip()
        continues = after[:1].islower() or (
            len(before) >= WRAPPED_LINE_LENGTH and before[-1] not in ".!?:" and after[:1].isalnum()
        )
        joined.append(line + (" " if before and continues else "\n"))
    return "".join([*joined, lines[-1]]).replace("\r", " ")


def clauses(sentence: str) -> list[Span]:
    """The parts of a sentence that could each rest on a different fact."""
    spans, start = [], 0
    for boundary in CLAUSE_BOUNDARY.finditer(sentence):
        if content_terms(sentence[start : boundary.start()]):
            spans.append(trimmed(sentence, start, boundary.start()))
            start = boundary.end()
    last = trimmed(sentence, start, len(sentence))
    return [*spans, last] if last.text and (content_terms(last.text) or not spans) else spans

"""Undoing what line and page breaks did to a paragraph."""

import re
from collections.abc import Sequence
from itertools import pairwise

from earned.language.grammar import parts_of_speech

SOFT_HYPHEN = "\xad"
PAGE_NUMBER = re.compile(
    r"(?:page \d{1,2}(?: ?(?:/|of) ?\d{1,2})?|\d ?(?:/|of) ?\d|-? ?\d ?-?)", re.IGNORECASE
)
UNFINISHED = re.compile(
    r"(?:[,&/\xad]|[a-z]-| (?:and|or|of|the|an?|to|for|with|in|by|from|at|since))$"
)
LABEL = re.compile(r"[A-Z][\w &/-]{1,30}:\s")
PREFIXES = frozenset({"co", "non", "multi", "anti", "e"})


def runs_on(line: str) -> bool:
    """Whether a line stops where no sentence or heading would."""
    return bool(UNFINISHED.search(line[-8:]))


def join_wrapped(lines: Sequence[str]) -> str:
    pieces = []
    for line, following in pairwise(lines):
        broken = re.search(r"(\w+)-$", line[-40:])
        if line.endswith(SOFT_HYPHEN) or (broken and _is_one_word(broken[1], following)):
            pieces.append(line[:-1])
        else:
            is_joined = broken or re.search(r"[^\W\d]/$|\w–$", line[-2:])
            pieces.append(line if is_joined else line + " ")
    return "".join([*pieces, *lines[-1:]])


def _is_one_word(head: str, following: str) -> bool:
    """ "deploy-ment" is one word that the typesetter broke; "open-source" keeps its hyphen."""
    tail = re.match(r"[a-z]+", following)
    if not tail or not head.isalpha() or head.isupper():
        return False
    if parts_of_speech(head + tail[0]):
        return True
    return head.lower() not in PREFIXES and not parts_of_speech(tail[0])

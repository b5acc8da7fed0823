"""A change runs the way the evidence says: from and to, up and down."""

import re
from collections.abc import Iterator

from earned.language.words import content_terms
from earned.verify.cues import cues
from earned.verify.statement import Statement

FROM_TO = re.compile(r"\bfrom ((?:\S+ ){1,3}?)to ((?:\S+ ?){1,2})")


def reasons(statement: Statement) -> Iterator[str]:
    for fact in statement.found[:2]:
        moves = _moves(fact.quote)
        if any(
            (end, start) in moves and (start, end) not in moves
            for start, end in _moves(statement.text)
        ):
            yield f"“From” and “to” are the other way round in “{fact.quote}”."
        for way, opposite in (("up", "down"), ("down", "up")):
            if _changed(statement.text, way) & (
                _changed(fact.quote, opposite) - _changed(fact.quote, way)
            ):
                yield f"The change runs the other way in “{fact.quote}”."


def _moves(text: str) -> set[tuple[str, str]]:
    ends = ((content_terms(match[1]), content_terms(match[2])) for match in FROM_TO.finditer(text))
    return {(start[0].key, end[0].key) for start, end in ends if start and end}


def _changed(text: str, way: str) -> set[tuple[str, ...]]:
    """The first two words of each thing said to go this way."""
    objects = (content_terms(text[cue.end : cue.end + 60])[:2] for cue in cues(text, way))
    return {tuple(word.key for word in named) for named in objects if len(named) == 2}

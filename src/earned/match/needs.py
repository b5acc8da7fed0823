"""A requirement's keywords as needs: all needs are wanted, and any option meets its need."""

import re
from collections.abc import Sequence

from earned.ingest.posting.cues import cue
from earned.language.sentences import Span

Need = tuple[str, ...]

WISH = re.compile(r"\b(?:preferably|ideally|especially)\b", re.IGNORECASE)
OR = re.compile(r"\bor\b", re.IGNORECASE)
NEW_SERIES = re.compile(r"\b(?:and|with|in|of|plus|including|for|to)\b", re.IGNORECASE)
AND = re.compile(r"(?:\band\b|&)(?!/or)", re.IGNORECASE)


def needs_of(text: str, spans: Sequence[Span]) -> list[Need]:
    """ "SQL and Python or R" is two needs; "a database such as Oracle or MySQL" is one."""
    if (wish := WISH.search(text)) and spans and spans[0].end <= wish.start():
        spans = [span for span in spans if span.end <= wish.start()]
    needs: list[list[str]] = []
    series_start, in_examples = 0, False
    for before, span in zip([None, *spans], spans, strict=False):
        gap = text[before.end if before else 0 : span.start]
        in_examples = _gives_examples(gap, in_examples, is_first=before is None)
        if needs and OR.search(gap) and not AND.search(gap) and ")" not in gap:
            needs[series_start:] = [[name for need in needs[series_start:] for name in need]]
            needs[-1].append(span.text)
        elif needs and (in_examples or gap.strip() == "/"):
            needs[-1].append(span.text)
        else:
            series_start = series_start if _continues_series(gap) else len(needs)
            needs.append([span.text])
        if re.match(
            r",? (?:etc|or (?:similar|equivalent)|and (?:other|similar))", text[span.end :]
        ):
            needs[series_start:] = [[name for need in needs[series_start:] for name in need]]
            in_examples = True
    return list(dict.fromkeys(tuple(dict.fromkeys(need)) for need in needs))


def _continues_series(gap: str) -> bool:
    return "," in gap and not NEW_SERIES.search(gap.rpartition(",")[2]) and ")" not in gap


def _gives_examples(gap: str, was_giving: bool, *, is_first: bool) -> bool:
    if gap.rfind(")") > gap.rfind("(") or ";" in gap:
        return False
    opens = bool(cue("requirement_words", "examples").search(gap)) or ("(" in gap and not is_first)
    return opens or (was_giving and len(gap.split()) <= 3)

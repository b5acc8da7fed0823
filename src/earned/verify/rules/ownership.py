"""A verb stays on the rung of `ladder.toml` that its own bullet shows."""

import re
from collections.abc import Iterator

from earned.domain.fact import Fact, Origin
from earned.language.sentences import Span
from earned.language.words import keys
from earned.verify.cues import cues
from earned.verify.statement import Statement

SUBJECT = re.compile(r"\bI(?:['’]ve| have)?(?: also| then| \w+ly)? $")
FOUND = re.compile(r"found(?!ed)", re.IGNORECASE)
SAME_WORK_OVERLAP = 2


def reasons(statement: Statement) -> Iterator[str]:
    text = statement.text
    for verb in (*_rung(text, "led"), *_rung(text, "founded")):
        if not (SUBJECT.search(text[: verb.start]) or (statement.edited and verb.start == 0)):
            continue
        clause = statement.clause_at(verb.start)
        fact = statement.edited or clause.nearest
        if fact is None or fact.is_heading or _rung(clause.text, "took_part"):
            continue
        work = keys(text[verb.end : clause.end])
        if len(work & keys(fact.quote)) < max(SAME_WORK_OVERLAP, len(work) / 2):
            continue
        if any(_confirms(other, work) for other in statement.found):
            continue
        shown = [cue for cue in _rung(fact.quote, "took_part") if _is_main_verb(cue, fact.quote)]
        # After "and", the bullet may go on to something that the applicant did lead.
        first_act = re.split(r";| and \w+ed\b|, \w+ing\b", fact.quote)[0]
        if shown and work & keys(first_act) and not _rung(fact.quote, "led"):
            yield f"“{verb.text}” claims more than your resume's “{shown[0].text}”: “{fact.quote}”."


def _confirms(fact: Fact, work: frozenset[str]) -> bool:
    is_same_work = len(work & keys(fact.quote)) >= SAME_WORK_OVERLAP
    leads = _rung(fact.quote, "led") or _rung(fact.quote, "founded")
    return fact.origin is Origin.CONFIRMED and is_same_work and bool(leads)


def _rung(text: str, name: str) -> list[Span]:
    return [cue for cue in cues(text, name, "ladder") if not FOUND.match(cue.text)]


def _is_main_verb(cue: Span, quote: str) -> bool:
    return bool(re.fullmatch(r"(?:(?:I|[Ww]as|[Ss]erved as|[Aa]n?) )*", quote[: cue.start]))

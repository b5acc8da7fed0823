"""A verb stays on the rung of `ladder.toml` that its own bullet shows."""

import re
from collections.abc import Iterator

from earned.domain.fact import Fact, Origin
from earned.language.sentences import Span
from earned.language.words import key_of, keys, words
from earned.verify.cues import cues
from earned.verify.statement import Statement

SUBJECT = re.compile(r"\bI(?:['’]ve| have)?(?: also| then| \w+ly)? $")
FOUND = re.compile(r"found(?!ed)", re.IGNORECASE)
HELPED = re.compile(r"(?:I )?(?:[Hh]elped (?:to )?|[Aa]ssisted (?:in|with) (?=\w+ing))([a-z]+)")
SHARED = re.compile(r"\b(?:with|alongside|together|jointly)\b|\bco-", re.IGNORECASE)
SAME_WORK_OVERLAP = 2


def reasons(statement: Statement) -> Iterator[str]:
    yield from list(_above_taking_part(statement)) or _above_doing(statement)


def _above_doing(statement: Statement) -> Iterator[str]:
    """An edit that opens with "Led", of a bullet that shows only doing the work."""
    verb = next((cue for cue in cues(statement.text, "commands") if cue.start == 0), None)
    if verb is None or statement.edited is None or statement.edited.entry_id is None:
        return
    quotes = [fact.quote for fact in statement.evidence.applicant if not fact.is_heading]
    is_hands_on = any(cue.start == 0 for cue in cues(statement.edited.quote, "makes"))
    if is_hands_on and not any(_rung(q, "led") or _rung(q, "founded") for q in quotes):
        yield f"“{verb.text}” claims more than your resume does: “{statement.edited.quote}”."


def _above_taking_part(statement: Statement) -> Iterator[str]:
    text = statement.text
    for verb in (*_rung(text, "led"), *_rung(text, "founded"), *_helped_verbs(statement)):
        if not (SUBJECT.search(text[: verb.start]) or (statement.edited and verb.start == 0)):
            continue
        if text[: verb.start].endswith("ve ") and not verb.text.endswith(("d", "n")):
            continue  # "I have direct experience"
        clause = statement.clause_at(verb.start)
        fact = statement.edited or clause.nearest
        if fact is None or fact.is_heading or _rung(clause.text, "took_part"):
            continue
        work = keys(text[verb.end : clause.end])
        if len(work & keys(fact.quote)) < max(SAME_WORK_OVERLAP, len(work) / 2):
            continue
        if any(_confirms(other, work, verb) for other in statement.found):
            continue
        shown = [cue for cue in _rung(fact.quote, "took_part") if _is_main_verb(cue, fact.quote)]
        # After "and", the bullet may go on to something that the applicant did lead.
        first_act = re.split(r";| and \w+ed\b|, \w+ing\b", fact.quote)[0]
        if shown and work & keys(first_act) and not _rung(fact.quote, "led"):
            yield f"“{verb.text}” claims more than your resume's “{shown[0].text}”: “{fact.quote}”."


def _helped_verbs(statement: Statement) -> list[Span]:
    """ "Negotiated", where the resume says "helped negotiate"."""
    helped = (HELPED.match(fact.quote) for fact in statement.found if fact.origin.is_applicant)
    verbs = {key_of(match[1]) for match in helped if match}
    if _rung(statement.text, "took_part") or SHARED.search(statement.text):
        return []
    return [Span(*word[:3]) for word in words(statement.text) if word.key in verbs]


def _confirms(fact: Fact, work: frozenset[str], verb: Span) -> bool:
    is_same_work = len(work & keys(fact.quote)) >= SAME_WORK_OVERLAP
    says_so = bool(keys(verb.text) <= keys(fact.quote) or _rung(fact.quote, "led"))
    return fact.origin is Origin.CONFIRMED and is_same_work and says_so


def _rung(text: str, name: str) -> list[Span]:
    return [cue for cue in cues(text, name, "ladder") if not FOUND.match(cue.text)]


def _is_main_verb(cue: Span, quote: str) -> bool:
    return bool(re.fullmatch(r"(?:(?:I|[Ww]as|[Ss]erved as|[Aa]n?) )*", quote[: cue.start]))

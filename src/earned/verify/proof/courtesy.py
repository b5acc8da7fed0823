"""Sentences that claim nothing: intent, thanks, and an admitted gap."""

import re

from earned.language.wordlists import word_set
from earned.language.words import find_phrase, keys, words
from earned.verify.proof.frames import after, fillings, fits
from earned.verify.proof.result import Proof
from earned.verify.statement import Statement

NEXT_CLAUSE = re.compile(r"(?:[,;]|,? and|,? but) (?=I\b|thank\b|would\b|look\b)")
HARMLESS_SELF = re.compile(
    r"\bI (?:could|can|might|would) (?:contribute|help|bring|offer)\b"
    r"|\b(?:my (?:application|resume|résumé|CV|experience|background|skills|interest)"
    r"|(?<=bring )that experience)\b"
    r"(?! (?:as|at|with|of|on|from)\b| in (?!the |this |more ))"
)
LONGEST_GAP_WORDS = 5


def courtesy(statement: Statement) -> Proof | None:
    clauses = NEXT_CLAUSE.split(_without_job(statement))
    return Proof(()) if all(map(_is_courtesy, clauses)) else None


def admitted_gap(statement: Statement) -> Proof | None:
    """Something that the posting names and the resume does not."""
    evidence = statement.evidence
    admission, *rest = NEXT_CLAUSE.split(statement.text)
    for filling in fillings(admission, "gaps"):
        lacked = filling["lacked"]
        is_asked = evidence.job and any(
            find_phrase(lacked, need.text) for need in evidence.job.requirements
        )
        is_plain = len(words(lacked)) <= LONGEST_GAP_WORDS and keys(lacked)
        is_shown = any(find_phrase(lacked, fact.quote) for fact in evidence.applicant)
        if is_asked and is_plain and not is_shown and all(map(_is_courtesy, rest)):
            return Proof(())
    return None


def _is_courtesy(clause: str) -> bool:
    if fits(clause, "thanks"):
        return True
    wish = after(clause, "wishes")
    harmless = word_set("framing", "wished_for")
    return wish is not None and all(
        word.lower in harmless for word in words(HARMLESS_SELF.sub("", wish))
    )


def _without_job(statement: Statement) -> str:
    """With "role" for the posting's title and "you" for its employer."""
    job, text = statement.evidence.job, statement.text
    names = {job.title: "role", job.company: "you"} if job else {}
    for name in sorted(filter(None, names), key=len, reverse=True):
        pattern = rf"(?<!\w){re.escape(' '.join(name.split()).rstrip('.'))}(?:['’]s|\.(?=.))?(?!\w)"
        text = re.sub(pattern, names[name], text, flags=re.IGNORECASE)
    return text

"""Finds the words of a list in a text, and tells a claim from a wish."""

import re
from functools import cache, lru_cache

from earned.domain.limits import CACHED_TEXTS
from earned.language.sentences import Span, trimmed
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase, words
from earned.verify.statement import Statement

FIRST_PERSON = re.compile(r"\b(?:I(?:['’]ve)?(?!['’])|[Mm]y|[Hh]aving)\b")

# From the pronoun to the words in question: short, and "I am" only before what one is.
PLAIN_LEAD = re.compile(
    r"(?!.* (?:that|which|while|where|whose)\b)(?:[Mm]y(?: \S+){0,3}"
    r"|(?!I am (?!an? |\S* ?"
    r"(?:certified|licensed|skilled|proficient|experienced|fluent|comfortable|adept|versed)))"
    r"(?:I|Having)\S*(?: \S+){0,14}) ?\S*"
)
DEVELOPING = re.compile(r"\bto (?!bring|apply|contribute|put|lend|add|offer)\w+(?: on)? $")
OFFERING = re.compile(r"\b(?:bring|apply|contribut|put|lend|add|extend)\w* $")


@lru_cache(maxsize=CACHED_TEXTS)
def cues(text: str, name: str, file: str = "cues") -> tuple[Span, ...]:
    said, index = words(text), _index(file, name)
    return tuple(
        trimmed(text, word.start, said[at + len(phrase) - 1].end)
        for at, word in enumerate(said)
        for phrase in index.get(word.key, ())
        if tuple(each.key for each in said[at : at + len(phrase)]) == phrase
    )


def is_claimed(statement: Statement, offset: int) -> bool:
    """Whether the words here are plainly offered as the applicant's own past or present.

    The last cue before them decides, so the claim in "I hope to bring my ten years" counts.
    """
    if statement.edited:
        return True
    text = statement.text
    own = [match.start() for match in FIRST_PERSON.finditer(text) if match.start() <= offset]
    if not own:
        return False
    between, clause = text[own[-1] : offset], statement.clause_at(offset)
    job = statement.evidence.job
    employer = words(job.company)[:1] if job else ()
    return not (
        cues(between, "not_a_claim")
        or not PLAIN_LEAD.fullmatch(between)
        or DEVELOPING.search(text[: own[-1]])
        or (" to " in between and OFFERING.search(text[: own[-1]]))
        or (employer and find_phrase(employer[0].text, text[own[-1] : clause.end]))
        or cues(text[offset : clause.end], "taken_back")
        or (between.startswith("Having") and ", I" not in text[offset:])
    )


@cache
def _index(file: str, name: str) -> dict[str, list[tuple[str, ...]]]:
    index: dict[str, list[tuple[str, ...]]] = {}
    for phrase in word_lists(file)[name]:
        if run := tuple(word.key for word in words(phrase)):
            index.setdefault(run[0], []).append(run)
    return index

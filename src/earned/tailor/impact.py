"""How much a bullet tells a reader, out of 100. It rates the writing, not the work."""

import re

from earned.domain.edits import Impact, ImpactPart
from earned.domain.resume import Resume
from earned.language.grammar import parts_of_speech, verb_base
from earned.language.quantities import Unit, quantities
from earned.language.wordlists import word_set
from earned.language.words import content_terms, words
from earned.tailor.paths import editable_slots
from earned.tailor.phrases import any_of, listed

VERB, RESULT, SPECIFICITY, LENGTH = "verb", "result", "specificity", "length"
OUT_OF = {VERB: 30, RESULT: 35, SPECIFICITY: 20, LENGTH: 15}
FEWEST_WORDS, MOST_WORDS = 8, 30
TERMS_OF_A_FULL_ACCOUNT = 8
FROM_TO = re.compile(r"\bfrom (?:\S+ ){1,4}to (?:about |over |under |nearly )?$")


def score_bullets(resume: Resume) -> tuple[Impact, ...]:
    return tuple(
        Impact(passage_id=passage.id, place=place, text=passage.text, parts=rate(passage.text))
        for _, place, passage, entry in editable_slots(resume).values()
        if entry
    )


def rate(text: str) -> tuple[ImpactPart, ...]:
    rules = {VERB: _verb, RESULT: _result, SPECIFICITY: _specificity, LENGTH: _length}
    judged = {name: rule(text) for name, rule in rules.items()}
    return tuple(
        ImpactPart(name=name, points=points, out_of=OUT_OF[name], reason=reason)
        for name, (points, reason) in judged.items()
    )


def has_figure(text: str) -> bool:
    return any(figure.unit is not Unit.YEAR for figure in quantities(text))


def _verb(text: str) -> tuple[int, str]:
    if duty := re.match(rf"(?:I )?(?:was |am )?{any_of('duty_openings')}", text, re.IGNORECASE):
        return 0, f"“{duty[0]}” names a duty, not something you did."
    opening = [word for word in words(text)[:3] if not _comes_before_verb(word.lower)]
    verb = opening[0].text if opening else ""
    base = verb_base(verb) if verb else None
    if not base:
        return 5, "It does not open with a verb."
    if base in listed("vague_verbs"):
        return 12, f"“{verb}” says little about what you did."
    if base in word_set("ladder", "took_part"):
        return 18, f"“{verb}” is honest; say which part was yours."
    return OUT_OF[VERB], f"“{verb}” says what you did."


def _comes_before_verb(word: str) -> bool:
    return word in ("i", "co", "re") or parts_of_speech(word) == {"ADV"}


def _result(text: str) -> tuple[int, str]:
    figures = [figure for figure in quantities(text) if figure.unit is not Unit.YEAR]
    is_outcome = any(verb_base(word.text) in listed("outcome_verbs") for word in words(text))
    changes = [
        figure
        for figure in figures
        if figure.unit in (Unit.PERCENT, Unit.TIMES)
        or FROM_TO.search(text, max(0, figure.start - 48), figure.start)
    ]
    if changes or (figures and is_outcome):
        return OUT_OF[RESULT], f"It measures a result ({(changes or figures[-1:])[0].text})."
    if figures:
        return 20, f"It gives a size ({figures[0].text}) but not what changed."
    if is_outcome:
        return 10, "It names a result but does not measure it."
    return 0, "It has no figure and no result."


def _specificity(text: str) -> tuple[int, str]:
    terms = content_terms(text)
    names = [term.text for term in terms[1:] if term.text[0].isalpha() and not term.text.islower()]
    is_full = len(terms) >= TERMS_OF_A_FULL_ACCOUNT
    if vague := re.search(any_of("vague_words"), text, re.IGNORECASE):
        return 5 * bool(names or is_full), f"“{vague[0]}” stands where a detail should be."
    if names:
        return OUT_OF[SPECIFICITY] if is_full else 15, f"It names {names[0]}."
    if is_full:
        return 15, "It is detailed, but names no tool, product or client."
    return 5, "It names no tool, method or client."


def _length(text: str) -> tuple[int, str]:
    count = len(text.split())
    if count < FEWEST_WORDS:
        return 2 * count, f"At {count} word{'s' * (count != 1)} it is too short to show much."
    if count > MOST_WORDS:
        return max(
            0, OUT_OF[LENGTH] - (count - MOST_WORDS)
        ), f"At {count} words it is hard to skim."
    return OUT_OF[LENGTH], f"At {count} words it is easy to skim."

"""A line of the resume retold in the first person, in its own place and tense."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from earned.domain.fact import Fact, Origin
from earned.domain.limits import CACHED_TEXTS
from earned.domain.resume import Entry, SectionKind
from earned.language.grammar import verb_base
from earned.language.openings import (
    Tense,
    is_limited,
    needs_be,
    phrase_pattern,
    tense_of,
    without_filler,
    without_label,
)
from earned.language.sentences import sentences
from earned.language.wordlists import word_set
from earned.verify.proof.frames import after
from earned.verify.proof.posts import has_ended
from earned.verify.proof.result import Proof
from earned.verify.proof.setting import entries_meant
from earned.verify.proof.wording import PAUSE, Token, shared_length, tokens
from earned.verify.statement import Statement

SUBJECT = re.compile(r"\b(?:I|[Mm]y)\b")
OWN_SUBJECT = re.compile(r"I (?:also )?")
BE = re.compile(r"(am|was|have been) (?:also )?", re.IGNORECASE)
SECOND_DEED = re.compile(r",? and (?:I )?(?:also )?")
TRAILING_PLACE = re.compile(r"(.*) (there|at [^,;]{2,80}?)\.?")
MOST_TRIES = 4
EITHER = Tense.PAST | Tense.PRESENT


class Deed(NamedTuple):
    """What follows the subject, without "am" or "was"."""

    text: str
    tense: Tense
    is_state: bool = False
    is_certain: bool = True


def restatement(statement: Statement) -> Proof | None:
    facts = [fact for fact in statement.found if fact.origin.is_applicant and not fact.is_heading]
    if word_for_word := _word_for_word(statement, facts):
        return word_for_word
    for entries, said in _readings(statement):
        allowed = facts
        if entries is not None:
            ids = {entry.id for entry in entries}
            allowed = [fact for fact in facts if fact.entry_id in ids]
        if proof := _retold(said, allowed, statement) or _pair(said, allowed, statement):
            return proof
    return None


def _word_for_word(statement: Statement, facts: Sequence[Fact]) -> Proof | None:
    said = [token.text for token in tokens(statement.text)]
    for fact in facts:
        entry = statement.evidence.entries.get(fact.entry_id)
        # Within a role, "I lead" and "there" depend on where they stand.
        if entry is None or statement.edited or not SUBJECT.search(statement.text):
            quotes = [fact.quote, *(span.text for span in sentences(fact.quote))]
            if any(said == [token.text for token in tokens(quote)] for quote in quotes):
                return Proof((fact,), fact.origin is Origin.CONFIRMED or not statement.antecedent)
    return None


def _readings(statement: Statement) -> Iterator[tuple[list[Entry] | None, Deed]]:
    text = statement.text
    if statement.edited:
        yield None, _deed(text)
    for _, subject in zip(range(MOST_TRIES), SUBJECT.finditer(text), strict=False):
        lead, body = text[: subject.start()], text[subject.start() :]
        splits = [(lead, body)]
        if not lead and (trailing := TRAILING_PLACE.fullmatch(body)):
            splits.append((trailing[2], trailing[1]))
        for place, clause in splits:
            if said := _after_subject(clause):
                yield entries_meant(place, statement), said


def _after_subject(clause: str) -> Deed | None:
    for name, tense in (("work_was", Tense.PAST), ("work_is", Tense.PRESENT)):
        if rest := after(clause, name):
            return Deed(rest, tense)
    if (rest := after(clause, "perfect")) and tense_of(rest.partition(" ")[0]) & Tense.PAST:
        return _deed(rest)._replace(tense=Tense.PAST) if not rest.startswith("been") else None
    subject = OWN_SUBJECT.match(clause)
    return _deed(clause[subject.end() :]) if subject else None


def _deed(text: str) -> Deed:
    if be := BE.match(text):
        return Deed(text[be.end() :], Tense.PAST if be[1].lower() == "was" else Tense.PRESENT, True)
    if needs_be(text):
        return Deed(text, EITHER, is_state=True)
    verbs = (tense_of(word.strip(",")) for word in text.split()[:2])
    return Deed(text, next(filter(None, verbs), EITHER))


@lru_cache(maxsize=CACHED_TEXTS)
def _deeds(quote: str) -> tuple[Deed, ...]:
    """Each way to start quoting a line that leaves "helped", "not" and their like in place."""
    found = []
    for span in sentences(quote):
        for line in (span.text, without_label(span.text)):
            for text in (line, without_filler(line)):
                subject = OWN_SUBJECT.match(text)
                deed = _deed(text[subject.end() :] if subject else text)
                found += [deed, *_as_verbs(deed.text)]
    return tuple(dict.fromkeys(found))


def _as_verbs(text: str) -> Iterator[Deed]:
    """ "Responsible for filing" as "filed", unless the duty was a goal such as raising sales."""
    if duty := phrase_pattern("tailoring", "duty_openings").match(text):
        rest = text[duty.end() :].lstrip(": ")
        gerunds = re.findall(r"(?:^|, |and )(\w+ing)\b", rest)
        if not word_set("tailoring", "outcome_verbs") & set(map(verb_base, gerunds)):
            yield Deed(rest, EITHER, is_certain=duty[0].lower().endswith(("include", "included")))
    elif helping := phrase_pattern("tailoring", "helping_openings").match(text):
        rest = re.sub(r"^ (\w+ing)\b", lambda verb: f" {verb_base(verb[1])}", text[helping.end() :])
        yield Deed(f"helped{rest}", EITHER, is_certain=False)


def _retold(said: Deed, facts: Sequence[Fact], statement: Statement) -> Proof | None:
    ours = tokens(said.text)
    for fact in facts:
        entry = statement.evidence.entries.get(fact.entry_id)
        is_over = entry is not None and has_ended(entry)
        if fact.section in (SectionKind.CERTIFICATIONS, SectionKind.SKILLS, SectionKind.INTERESTS):
            continue
        for shown in _deeds(fact.quote):
            theirs = tokens(shown.text)
            may_finish = is_over or shown.tense == EITHER
            if not ours or shared_length(ours, theirs, may_finish=may_finish) < len(ours):
                continue
            is_certain = _ends_well(shown.text, theirs[len(ours) :])
            if is_certain is not None and _agrees(said, shown, is_over and not statement.edited):
                # "Serves 2 million customers" may describe the employer.
                is_theirs = theirs[0].text == f"{ours[0].text}s" and fact.entry_id is not None
                is_own = not is_theirs or (entry is not None and len(entry.passages) > 1)
                return Proof((fact,), is_certain and shown.is_certain and is_own)
    return None


def _agrees(said: Deed, shown: Deed, is_over: bool) -> bool:
    """In voice ("was trained" is not "trained") and in tense (what is over is not going on)."""
    is_ongoing = shown.text.partition(" ")[0].lower().endswith("ing")
    if said.is_state != shown.is_state and not (said.is_state and is_ongoing):
        return False
    return Tense.PAST in said.tense or (not is_over and Tense.PRESENT in shown.tense)


def _ends_well(quote: str, rest: Sequence[Token]) -> bool | None:
    """True for a whole clause, False for one cut at a lesser pause, None for a misleading cut."""
    if not rest:
        return not quote.rstrip().endswith((",", ";"))
    before, tail = quote[: rest[0].start], quote[rest[0].start :]
    gap = re.search(r"\W*(?:(?:and|an?|the) \W*)*$", before[-16:])
    if not gap or not PAUSE.search(gap[0]) or is_limited(tail) or not rest[0].text.isalnum():
        return None
    return ";" in gap[0]


def _pair(said: Deed, facts: Sequence[Fact], statement: Statement) -> Proof | None:
    """Two deeds of one entry, joined by "and" so that neither becomes the other's result."""
    for _, joint in zip(range(MOST_TRIES), SECOND_DEED.finditer(said.text), strict=False):
        first = _retold(said._replace(text=said.text[: joint.start()]), facts, statement)
        rest = said.text[joint.end() :]
        if first is None or rest.partition(" ")[0].endswith("ing") or statement.edited:
            continue
        beside = [fact for fact in facts if fact.entry_id == first.facts[0].entry_id]
        if tense_of(rest.partition(" ")[0]) and (second := _retold(_deed(rest), beside, statement)):
            cited = tuple(dict.fromkeys(first.facts + second.facts))
            return Proof(cited, first.is_final and second.is_final)
    return None

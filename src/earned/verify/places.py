"""Which roles a piece of text says it is about."""

import re

from earned.domain.resume import Entry
from earned.language.grammar import parts_of_speech
from earned.language.words import is_stop_word, words
from earned.verify.evidence import Evidence

SAME_PLACE = re.compile(
    r"(?<!from )\bthere\b(?!\s+(?:is|are|was|were|has|have|will|would|can|to)\b|['’]s)"
    r"|\b(?:in|at|during|for) (?:that|the same|that same) "
    r"(?:role|job|position|post|company|firm|employer|time|period|team)\b",
    re.IGNORECASE,
)
CURRENT_PLACE = re.compile(
    r"\bmy (?:current|present) (?:role|job|position|post|company|firm|employer)\b", re.IGNORECASE
)
PLACE_PREPOSITIONS = frozenset({"at", "with", "for", "in", "joined", "joining", "from", "to"})

Place = frozenset[str]
"""Ids of the entries meant; empty when none is named."""


def named_place(text: str, evidence: Evidence) -> Place:
    """Every entry at an organisation that the text names."""
    entries = [entry for entry in evidence.entries.values() if entry.organization]
    said = {word.lower for word in words(text) if not (word.text.islower() or is_stop_word(word))}
    likely = (e for e in entries if any(word.lower in said for word in words(e.organization)))
    mentions = {entry.id: _mention(entry, text) for entry in likely}
    # "Mercy Hospital" names the hospital, not also Mercy College.
    longest: dict[int, int] = {}
    for start, length in filter(None, mentions.values()):
        longest[start] = max(length, longest.get(start, 0))
    named = {key for key, found in mentions.items() if found and longest[found[0]] == found[1]}
    # A university's name also covers a job at one of its centres.
    names = [evidence.entries[key].organization for key in named]
    named |= {entry.id for entry in entries if any(name in entry.heading for name in names)}
    if not named and CURRENT_PLACE.search(text):
        current = (role.id for role in evidence.resume.roles if role.period.current)
        named = {key for role in current for key in same_organization(role, evidence)}
    return frozenset(named)


def same_organization(entry_id: str | None, evidence: Evidence) -> Place:
    entry = evidence.entries.get(entry_id)
    if entry is None:
        return frozenset()
    return frozenset(
        other.id
        for other in evidence.entries.values()
        if other is entry or (entry.organization and other.organization == entry.organization)
    )


def _mention(entry: Entry, text: str) -> tuple[int, int] | None:
    """Where the text starts to name the entry's organisation, and with how many of its words."""
    name = [word.lower for word in words(entry.organization) if not is_stop_word(word)]
    said = [word for word in words(text) if not is_stop_word(word)]
    for index, word in enumerate(said):
        if not name or word.lower != name[0] or word.text.islower():
            continue
        length = 1
        while (
            [w.lower for w in said[index : index + length + 1]]
            == name[: length + 1]
            != name[:length]
        ):
            length += 1
        lead = text[: word.start].lower().split()[-1:]
        is_distinctive = not parts_of_speech(word.text) and len(word.text) > 3
        follows_preposition = bool(lead) and lead[0] in PLACE_PREPOSITIONS
        runs_on = length < len(name) and re.match(
            r" [A-Z][a-z]", text[said[index + length - 1].end :]
        )
        if not runs_on and (length > 1 or is_distinctive or follows_preposition):
            return word.start, length
    return None

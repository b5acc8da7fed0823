"""Brings an overclaimed verb down to the rung of the ladder that the evidence shows."""

import re
from collections.abc import Iterable, Iterator

from earned.domain.fact import Fact
from earned.domain.writing import Lowering
from earned.language.grammar import inflect, verb_base
from earned.language.openings import Tense, tense_of
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase, keys
from earned.verify.cues import cues

OWN_VERB = re.compile(r"\bI(?:['’]ve| have)?(?: also| then)? ((?:[\w-]+ly )?([a-z-]+))(?= )")
OPENS_WITHIN = 12
"""Characters: "Was part of" and "Served as a member of" open a bullet as "Helped" does."""


def lowerings(text: str, evidence: Iterable[Fact]) -> Iterator[Lowering]:
    """Rewordings to try. Each still has to pass the verifier."""
    for fact in evidence:
        shown = next(iter(cues(fact.quote, "took_part", "ladder")), None)
        if not shown or shown.start > OPENS_WITHIN or not keys(text) & keys(fact.quote):
            continue
        for found in OWN_VERB.finditer(text):
            if wording := _wording(found[2], shown.text, fact.quote[shown.end :]):
                base, space, rest = wording.partition(" ")
                is_past = Tense.PAST in tense_of(found[2])
                lowered = (inflect(base, "VBD") if is_past else base) + space + rest
                yield Lowering(
                    verb=found[1],
                    lowered_to=lowered,
                    before=text,
                    after=text[: found.start(1)] + lowered + text[found.end(1) :],
                    evidence=fact.quote,
                )


def _wording(verb: str, shown: str, following: str) -> str:
    """ "Built" against "Assisted with building" keeps its deed; "spearheaded" names none."""
    base = verb_base(verb)
    deed = re.match(r" (?:to |with |in )?(\w+)", following)
    if base and deed and verb_base(deed[1]) == base:
        return f"help {base}"
    if not (cues(verb, "led", "ladder") or cues(verb, "founded", "ladder")):
        return ""
    pairs = [pair.split(">") for pair in word_lists("lowering")["wordings"]]
    return next((wording for word, wording in pairs if find_phrase(word, shown)), pairs[0][1])

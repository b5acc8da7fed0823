"""What a dictionary knows about a word: its parts of speech and its verb forms."""

from functools import lru_cache
from typing import Literal

VerbForm = Literal["VB", "VBD", "VBG", "VBN", "VBZ"]
"""Penn tags: base, past, -ing, past participle, third person."""


@lru_cache(maxsize=50_000)
def parts_of_speech(word: str) -> frozenset[str]:
    """Universal tags such as NOUN, VERB, ADJ and ADV; empty for a word not in the dictionary."""
    from earned.language.dictionary import lemminflect

    return frozenset(lemminflect.getAllLemmas(word.lower()))


@lru_cache(maxsize=50_000)
def verb_base(word: str) -> str | None:
    """The base form of a word that can be a verb, keeping a prefix: "co-led" gives "co-lead"."""
    from earned.language.dictionary import lemminflect

    prefix, dash, stem = word.lower().rpartition("-")
    lemmas = lemminflect.getAllLemmas(stem, "VERB")
    if not lemmas and len(stem) > 5 and stem.endswith(("ed", "ing")) and not parts_of_speech(stem):
        lemmas = lemminflect.getAllLemmasOOV(stem, "VERB")
    return prefix + dash + str(lemmas["VERB"][0]) if lemmas.get("VERB") else None


@lru_cache(maxsize=50_000)
def inflect(base: str, form: VerbForm) -> str:
    from earned.language.dictionary import lemminflect

    prefix, dash, stem = base.rpartition("-")
    forms = lemminflect.getInflection(stem, form)
    return prefix + dash + str(forms[0] if forms else stem)

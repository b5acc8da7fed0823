"""What a letter is written from, and the small choices of wording that every part shares."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple
from zlib import crc32

from earned.domain.fact import ConfirmedFact, Fact, applicant_facts
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.letter import Answers, LetterOptions
from earned.domain.resume import Resume
from earned.inference.embeddings import Embedder
from earned.language.openings import phrase_pattern
from earned.language.wordlists import word_lists
from earned.language.words import keys


class Line(NamedTuple):
    text: str
    source: str
    """What to do without if the verifier blocks the text: a fact's id, or this very wording."""


@dataclass
class Brief:
    resume: Resume
    job: Job
    fit: Fit
    sources: Sequence[str]
    answers: Answers
    options: LetterOptions
    today: date
    embedder: Embedder | None = None
    public_work: Sequence[ConfirmedFact] = ()
    refused: set[str] = field(default_factory=set)
    """The sources of the lines that were blocked."""

    @cached_property
    def facts(self) -> list[Fact]:
        return applicant_facts(self.resume)

    def similarity(self, first: str, second: str) -> float:
        return self.embedder.similarity(first, second) if self.embedder else 0.0

    def first(self, wordings: Iterable[str]) -> list[Line]:
        """The first wording that has not been blocked, if there is one."""
        usable = (text for text in wordings if text and text not in self.refused)
        return next(([Line(text, text)] for text in usable), [])

    def phrase(self, name: str) -> str:
        """One of a list, always the same for one posting."""
        phrases = word_lists("letter")[name]
        return phrases[crc32(f"{name} {self.job.title} {self.job.company}".encode()) % len(phrases)]

    def toned(self, name: str) -> str:
        return self.phrase(f"{self.options.tone}_{name}")


def has(name: str, text: str) -> bool:
    """Whether the text holds a phrase of this list in `letter.toml`."""
    return bool(phrase_pattern("letter", name).search(text))


def subjects(text: str) -> frozenset[str]:
    """The keys that say what a text is about."""
    return frozenset(key for key in keys(text) - _common() if not key[0].isdigit())


def sentence(text: str) -> str:
    text = text.strip().rstrip(",;:")
    opening = text[:1].upper() if text.partition(" ")[0].islower() else text[:1]
    return opening + text[1:] + ("" if re.search(r"[.!?][\"”’']?$", text) else ".")


def listed(names: Sequence[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


@cache
def _common() -> frozenset[str]:
    return keys(" ".join(word_lists("letter")["common"]))

"""Everything that may prove a claim, indexed for search."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property

from earned.domain.fact import ConfirmedFact, Fact, Origin, applicant_facts
from earned.domain.job import Job
from earned.domain.resume import Entry, Resume, SectionKind
from earned.language.sentences import sentences
from earned.language.words import fold, keys
from earned.verify.splitting import unwrapped

LONGEST_WHOLE_FACT = 260
PIECE = re.compile(r"\S(?:.{0,400}(?:[,;]|$)|.{0,400}(?=\s)|.{0,400})")
LIST_MARKER = re.compile(r"^(?:[-*•·#>]+\s+)+")


class Evidence:
    def __init__(
        self,
        resume: Resume,
        job: Job | None,
        facts: Sequence[Fact],
        today: date,
        whole: "Evidence | None" = None,
    ) -> None:
        self.resume, self.job, self.today = resume, job, today
        self.whole = whole or self
        """All the documents, of which an edit may use only a part."""
        self.applicant = [fact for fact in facts if fact.origin.is_applicant]
        self.employer = [fact for fact in facts if not fact.origin.is_applicant]
        self.facts = self.applicant + self.employer
        self.headings = {fact.entry_id: fact for fact in self.applicant if fact.is_heading}
        self.entries: dict[str | None, Entry] = {
            entry.id: entry for entry in resume.entries() if entry.id in self.headings
        }
        self.applicant_keys = keys_of(self.applicant)
        self.employer_keys = keys_of(self.employer) | keys(self.job_label)

    @classmethod
    def gather(
        cls,
        resume: Resume,
        job: Job | None,
        sources: Sequence[str],
        confirmed: Sequence[ConfirmedFact],
        today: date,
    ) -> "Evidence":
        facts = [*_short_facts(applicant_facts(resume, confirmed)), *_employer_facts(job, sources)]
        return cls(resume, job, facts, today)

    def for_edit(self, edited: Fact) -> "Evidence":
        """A summary may draw on the whole resume; a bullet on itself, its heading and what the
        user confirmed about its role. Neither may draw on the posting."""
        allowed = [
            fact
            for fact in self.applicant
            if edited.section in (SectionKind.SUMMARY, SectionKind.OBJECTIVE)
            or fact.id == edited.entry_id
            or (fact.origin is Origin.CONFIRMED and fact.entry_id == edited.entry_id)
        ]
        others = (fact for fact in allowed if fact.id != edited.id)
        return Evidence(self.resume, None, [*others, edited], self.today, whole=self)

    def locate(self, text: str, passage_id: str | None = None) -> Fact | None:
        """The resume passage that the text is, or is part of, whatever its spacing or marker."""
        aims = [(line.id, line.text) for line in self.resume.lines(SectionKind.OBJECTIVE)]
        passages = applicant_facts(self.resume) + [
            Fact(id=key, quote=quote, origin=Origin.RESUME, section=SectionKind.OBJECTIVE)
            for key, quote in [*aims, ("headline", self.resume.headline)]
        ]
        if passage_id:
            return next((fact for fact in passages if fact.id == passage_id), None)
        wanted, quotes = _squashed(text), {fact: _squashed(fact.quote) for fact in passages}
        if holding := [fact for fact, quote in quotes.items() if wanted and wanted in quote]:
            return min(holding, key=lambda fact: len(fact.quote))
        # A summary of several paragraphs is located by the longest.
        parts = [
            f for f, quote in quotes.items() if quote in wanted and 3 * len(quote) > len(wanted)
        ]
        return max(parts, key=lambda fact: len(fact.quote), default=None)

    @property
    def job_label(self) -> str:
        return ", ".join(filter(None, (self.job.title, self.job.company))) if self.job else ""

    @cached_property
    def rarity(self) -> dict[str, float]:
        """1 for a key that one fact has, falling as more facts share it."""
        counts = Counter(key for fact in self.facts for key in keys(fact.quote))
        return {key: 1 / (1 + math.log(count)) for key, count in counts.items()}

    def with_heading(self, fact: Fact) -> list[Fact]:
        heading = self.headings.get(fact.entry_id)
        return [fact, heading] if heading and heading != fact else [fact]


def keys_of(facts: Iterable[Fact]) -> frozenset[str]:
    return frozenset().union(*(keys(fact.quote) for fact in facts))


def _squashed(text: str) -> str:
    return re.sub(r"\W+", "", fold(text))


def _short_facts(facts: Iterable[Fact]) -> Iterator[Fact]:
    for fact in facts:
        is_short = len(fact.quote) <= LONGEST_WHOLE_FACT and fact.origin is Origin.RESUME
        if is_short or fact.is_heading:
            yield fact
        else:
            yield from (fact.model_copy(update={"quote": quote}) for quote in _quotes(fact.quote))


def _employer_facts(job: Job | None, sources: Sequence[str]) -> Iterator[Fact]:
    documents = [(Origin.POSTING, "Posting", job.text)] if job else []
    documents += [(Origin.SOURCE, f"Source {n}", text) for n, text in enumerate(sources, start=1)]
    for origin, place, text in documents:
        for number, quote in enumerate(_quotes(text, origin is Origin.SOURCE), start=1):
            fact_id = f"{place} {number}".lower().replace(" ", "-")
            yield Fact(id=fact_id, quote=quote, origin=origin, place=place)


def _quotes(text: str, may_be_wrapped: bool = False) -> Iterator[str]:
    """Sentences, verbatim; one that runs on is cut so that the model can read it."""
    for sentence in sentences(unwrapped(text) if may_be_wrapped else text):
        for piece in PIECE.finditer(sentence.text):
            quote = text[sentence.start + piece.start() : sentence.start + piece.end()]
            if keys(quote):
                yield LIST_MARKER.sub("", quote)

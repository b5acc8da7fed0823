"""Sources: pages about the employer and records of public work, none used until approved."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import Literal

from earned.domain.base import Model
from earned.domain.fact import ConfirmedFact

TIER_NAMES = {1: "the employer or a regulator", 2: "established press", 3: "another site"}


@dataclass(frozen=True)
class Page:
    """A source before the filter. A file has no address, and one still to be fetched no text."""

    url: str
    title: str = ""
    text: str = ""
    published: date | None = None


@dataclass(frozen=True)
class Lookups:
    """What the user gave and asked for. Nothing else is ever looked up."""

    given: tuple[Page, ...] = ()
    research: bool = False
    website: str = ""
    github: bool = False
    hugging_face: bool = False

    def __add__(self, more: "Lookups") -> "Lookups":
        return Lookups(
            tuple(dict.fromkeys(self.given + more.given)),
            self.research or more.research,
            more.website or self.website,
            self.github or more.github,
            self.hugging_face or more.hugging_face,
        )

    @property
    def may_find(self) -> bool:
        """Whether a source may turn up that the user has not seen."""
        return self.research or self.github or self.hugging_face


class SourceKind(StrEnum):
    GIVEN = "given"
    """A file, address or text from the user."""
    FOUND = "found"
    PROOF = "proof"
    """Public work under an account on the resume. Only this kind speaks for the applicant."""


class Source(Model):
    """What the user sees at the gate."""

    id: str
    kind: SourceKind
    title: str
    url: str = ""
    excerpt: str = ""
    tier: Literal[1, 2, 3] | None = None
    """None for a file, pasted text or a proof."""
    published: date | None = None
    is_stale: bool = False
    held_back: str = ""
    """Why it may be about another company."""
    also_at: tuple[str, ...] = ()
    """Copies that were merged into it."""

    @property
    def is_recommended(self) -> bool:
        """What `--yes` approves, and what is on when the gate opens."""
        is_sound = self.tier in (1, 2) and not self.is_stale and not self.held_back
        return self.kind is not SourceKind.FOUND or is_sound

    @property
    def standing(self) -> str:
        """Its tier and date, in words."""
        tier = f"tier {self.tier}, {TIER_NAMES[self.tier]}" if self.tier else ""
        owner = {SourceKind.GIVEN: "given by you", SourceKind.PROOF: "your public work"}
        dated = f"{self.published}{', stale' * self.is_stale}" if self.published else "undated"
        return " · ".join(filter(None, (owner.get(self.kind), tier, dated)))


class Candidate(Model):
    source: Source
    text: str


def source_id(url: str, text: str) -> str:
    """From its content, so that approving it later cannot approve something else."""
    return sha256(f"{url}\n{text}".encode(errors="replace")).hexdigest()[:6]


class Findings(Model):
    candidates: tuple[Candidate, ...] = ()
    notices: tuple[str, ...] = ()
    """Each lookup that gave no data, with the cause."""

    def __add__(self, other: "Findings") -> "Findings":
        return Findings(
            candidates=self.candidates + other.candidates, notices=self.notices + other.notices
        )

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(candidate.source for candidate in self.candidates)

    def after(self, earlier: "Findings") -> "Findings":
        """With the earlier sources that these do not replace, by id or by address."""
        now = {key for source in self.sources for key in (source.id, source.url) if key}
        kept = (c for c in earlier.candidates if now.isdisjoint((c.source.id, c.source.url)))
        return self + Findings(candidates=tuple(kept))

    def research(self, ids: Collection[str]) -> "Research":
        chosen = (source for source in self.sources if source.id in ids)
        pages_first = sorted(chosen, key=lambda source: source.kind is SourceKind.PROOF)
        return Research(sources=self.sources, approved=tuple(each.id for each in pages_first))

    def approve(self, ids: Collection[str]) -> "Approved":
        chosen = [each for each in self.candidates if each.source.id in ids]
        return Approved(
            pages=tuple(each for each in chosen if each.source.kind is not SourceKind.PROOF),
            proofs=tuple(
                ConfirmedFact(id=f"proof-{each.source.id}", text=each.text, url=each.source.url)
                for each in chosen
                if each.source.kind is SourceKind.PROOF
            ),
        )


class Approved(Model):
    """All that passes the gate."""

    pages: tuple[Candidate, ...] = ()
    proofs: tuple[ConfirmedFact, ...] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(page.text for page in self.pages)


class SummaryLine(Model):
    text: str
    source_id: str
    quote: str
    """The page's own sentence, which is often the text itself."""


class Research(Model):
    """The gate as the user left it, for the report."""

    sources: tuple[Source, ...] = ()
    approved: tuple[str, ...] = ()
    """Ids. Pages come first, in the order that numbers them in the claim ledger."""
    summary: tuple[SummaryLine, ...] = ()

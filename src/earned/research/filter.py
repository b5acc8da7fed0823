"""The source filter: tier, freshness, duplicates and namesakes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from textwrap import shorten
from typing import Literal
from urllib.parse import parse_qsl, urlsplit

from earned.domain.source import Candidate, Page, Source, SourceKind, source_id
from earned.ingest.document import clean
from earned.language.wordlists import word_lists
from earned.research.domains import host_of, is_under, registered_domain
from earned.research.employer import Employer
from earned.research.quotes import statements, without_we

STALE_DAYS = 548
"""Eighteen months."""
SAME_SHARE = 0.8
PHRASE_WORDS = 5
EXCERPT_CHARACTERS = 280
TITLE_CHARACTERS = 120
LONGEST_FOUND_TEXT = 12_000
"""A long page would crowd out the others, and slow every check of the letter."""


def sift(
    given: Sequence[Page], found: Sequence[Page], employer: Employer, today: date
) -> list[Candidate]:
    """The user's own first, then the most trustworthy; equals stay in search's order."""
    own = employer.domains or _likely_domain(found, employer)
    pages = [(SourceKind.GIVEN, page) for page in given] + [(SourceKind.FOUND, p) for p in found]
    candidates = [_candidate(kind, page, employer, own, today) for kind, page in pages]
    return _merged(sorted(candidates, key=lambda candidate: _rank(candidate.source)), today)


def tier_of(url: str, own_domains: set[str]) -> Literal[1, 2, 3]:
    lists = word_lists("sources")
    if registered_domain(url) in own_domains or is_under(url, lists["regulators"]):
        return 1
    return 2 if is_under(url, lists["press"]) else 3


def page_key(url: str) -> tuple[object, ...]:
    """The same for two addresses of one page."""
    if not (host := host_of(url)):
        return (url,)
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query) if not pair[0].startswith("utm_")]
    return host.removeprefix("www."), parts.path.rstrip("/"), *sorted(query)


def _likely_domain(found: Sequence[Page], employer: Employer) -> set[str]:
    """One site that has the employer's name and agrees with the posting. Two leave it open."""
    likely = {
        registered_domain(page.url)
        for page in found
        if employer.is_spelled_by(page.url) and not employer.doubt(page.url, page.text)
    }
    return likely if len(likely) == 1 else set()


def _candidate(
    kind: SourceKind, page: Page, employer: Employer, own: set[str], today: date
) -> Candidate:
    text, doubt = page.text, ""
    if kind is SourceKind.FOUND:
        if len(text) > LONGEST_FOUND_TEXT:
            text = text[: max(text.rfind(end, 0, LONGEST_FOUND_TEXT) for end in (". ", "\n")) + 1]
        if registered_domain(page.url) not in own:
            doubt = employer.doubt(page.url, f"{page.title}\n{text}")
            text = without_we(text)
    excerpt = " ".join(statements(text, employer)[:2]) or text[: 2 * EXCERPT_CHARACTERS]
    source = Source(
        id=source_id(page.url, text),
        kind=kind,
        title=shorten(clean(page.title), TITLE_CHARACTERS, placeholder="…") or host_of(page.url),
        url=page.url,
        excerpt=shorten(excerpt, EXCERPT_CHARACTERS, placeholder="…"),
        tier=tier_of(page.url, own) if page.url else None,
        held_back=doubt,
    )
    return Candidate(source=_dated(source, page.published, today), text=text)


def _dated(source: Source, published: date | None, today: date) -> Source:
    age = (today - published).days if published else None
    if age is None or age < -1:  # It may be tomorrow where the page was written, but no later.
        return source
    return source.model_copy(update={"published": published, "is_stale": age > STALE_DAYS})


def _rank(source: Source) -> tuple[bool, bool, int, bool]:
    if source.kind is SourceKind.GIVEN:
        return False, False, 0, False
    return True, bool(source.held_back), source.tier or 0, source.is_stale


@dataclass
class _Group:
    best: Candidate
    phrases: set[tuple[str, ...]]
    copies: list[Source] = field(default_factory=list)

    def holds(self, source: Source, phrases: set[tuple[str, ...]]) -> bool:
        best = self.best.source
        if source.id == best.id or (source.url and page_key(source.url) == page_key(best.url)):
            return True
        is_repeat = len(phrases & self.phrases) > SAME_SHARE * len(phrases)
        return is_repeat and source.kind is SourceKind.FOUND


def _merged(ranked: Sequence[Candidate], today: date) -> list[Candidate]:
    groups: list[_Group] = []
    for candidate in ranked:
        said = candidate.text.casefold().split()
        phrases = set(zip(*(said[start:] for start in range(PHRASE_WORDS)), strict=False))
        if group := next((each for each in groups if each.holds(candidate.source, phrases)), None):
            group.copies.append(candidate.source)
        else:
            groups.append(_Group(candidate, phrases))
    return [Candidate(source=_with_copies(group, today), text=group.best.text) for group in groups]


def _with_copies(group: _Group, today: date) -> Source:
    """A text is as old as its oldest copy."""
    best = group.best.source
    dates = (source.published for source in (best, *group.copies) if source.published)
    others = (copy.url for copy in group.copies if page_key(copy.url) != page_key(best.url))
    merged = best.model_copy(update={"also_at": tuple(dict.fromkeys(others))})
    return _dated(merged, min(dates, default=None), today)

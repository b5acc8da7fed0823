"""Gathering pages about the employer. A failed lookup costs only its own part."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from datetime import date
from itertools import zip_longest
from typing import TypeVar

from earned.domain.job import Job
from earned.domain.source import Findings, Page
from earned.ingest.web.page import fetch_page
from earned.language.english import is_english
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError
from earned.research.employer import Employer
from earned.research.filter import page_key, sift, tier_of
from earned.research.reading import read_result
from earned.research.search import queries, search, search_service

Value = TypeVar("Value")

PAGES_READ = 8
UNNAMED = "Research: no data, as the posting does not name the employer; name it (--company)."


async def gather_sources(
    fetcher: Fetcher,
    job: Job,
    given: Sequence[Page],
    *,
    research: bool,
    website: str,
    today: date,
) -> Findings:
    """A given page that has an address and no text is fetched, and only ever by us."""
    employer = Employer(job, website, (page.url for page in given))
    notices: list[str] = []
    own = (
        _noting(_given(fetcher, page), notices, f"The source {page.url} was left out")
        for page in given
    )
    pages, found = await asyncio.gather(
        asyncio.gather(*own), _research(fetcher, job, employer, notices, research)
    )
    candidates = await asyncio.to_thread(sift, list(filter(None, pages)), found, employer, today)
    return Findings(candidates=tuple(candidates), notices=tuple(sorted(set(notices))))


async def _given(fetcher: Fetcher, page: Page) -> Page:
    return page if page.text else await fetch_page(fetcher, page.url)


async def _research(
    fetcher: Fetcher, job: Job, employer: Employer, notices: list[str], is_wanted: bool
) -> list[Page]:
    if not is_wanted or not job.company:
        notices += [UNNAMED] * is_wanted
        return []
    name = search_service().name
    lists = await asyncio.gather(
        *(
            _noting(search(fetcher, q), notices, f"{name}: no data for a search")
            for q in queries(job)
        )
    )
    results = _best(filter(None, lists), employer)
    if not results and None not in lists:
        notices.append(f"{name}: no data, as it found nothing on {job.company}.")
    pages = await asyncio.gather(
        *(_noting(read_result(fetcher, r), notices, f"{r.url} was left out") for r in results)
    )
    return [page for page in pages if page and is_english(page.text)]


def _best(lists: Iterable[list[Page]], employer: Employer) -> list[Page]:
    """The top of every query's list, with the better tiers first."""
    unique: dict[object, Page] = {}
    for results in zip_longest(*lists):
        for result in filter(None, results):
            unique.setdefault(page_key(result.url), result)

    def tier(page: Page) -> int:
        return 1 if employer.is_spelled_by(page.url) else tier_of(page.url, employer.domains)

    return sorted(unique.values(), key=tier)[:PAGES_READ]


async def _noting(lookup: Awaitable[Value], notices: list[str], lost: str) -> Value | None:
    try:
        return await lookup
    except FetchError as error:
        notices.append(f"{lost}: {error}.")
        return None

"""Web search, through SearXNG when its address is set and through Tavily otherwise."""

from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime
from urllib.parse import urlencode

from earned.domain.job import Job
from earned.domain.source import Page
from earned.ingest.web.fields import at, list_at, text_at
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, Reply
from earned.net.service import Service, seconds_in

TAVILY = Service("Tavily", "https://api.tavily.com", "TAVILY_API_KEY")
SEARXNG = Service("SearXNG")
RESULTS = 6
LONGEST_NAME = 120


def queries(job: Job) -> list[str]:
    """The employer and the role. Search is never given the resume, so it cannot leak it."""
    company, title = (" ".join(name.split())[:LONGEST_NAME] for name in (job.company, job.title))
    return [f"{company} about, products and mission", f"{company} news", f"{company} {title} team"]


def search_service() -> Service:
    return SEARXNG if SEARXNG.configured_url else TAVILY


async def search(fetcher: Fetcher, query: str) -> list[Page]:
    """Best first. A result's text, if any, is the page's own words."""
    if search_service() is SEARXNG:
        path = f"/search?{urlencode({'q': query, 'format': 'json'})}"
        return await fetcher.fetch(SEARXNG.request(path), _read_searxng)
    asked = {
        "query": query,
        "search_depth": "advanced",
        "max_results": RESULTS,
        "include_published_date": True,
    }
    keyless = {} if TAVILY.key else {"X-Tavily-Access-Mode": "keyless"}
    return await fetcher.fetch(TAVILY.request("/search", keyless, asked), _read_tavily)


def parsed_date(text: str) -> date | None:
    """ISO 8601 or RFC 2822, as services give them."""
    with suppress(ValueError):
        return date.fromisoformat(text[:10])
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(text).date()
    return None


def _read_tavily(reply: Reply) -> list[Page]:
    if reply.status == 401 and TAVILY.key:
        raise TAVILY.bad_key()
    wait = at(reply.problem, "error", "retry_after_seconds")  # The keyless cap, under any status.
    if reply.status == 429 or wait:
        raise TAVILY.limit_reached(seconds_in(wait or reply.headers.get("retry-after")))
    if reply.status in (401, 403, 432, 433):
        raise FetchError(
            "the key's plan does not allow more searches"
            if TAVILY.key
            else f"it refuses searches without a key; set {TAVILY.key_variable}"
        )
    return [
        _page(hit, text_at(hit, "content").replace("[...]", "\n\n"), "published_date")
        for hit in _hits(reply.json(dict[str, object]))
    ]


def _read_searxng(reply: Reply) -> list[Page]:
    if reply.status == 403:
        raise FetchError("it does not allow JSON; add json to search.formats in its settings.yml")
    if reply.status == 429:
        raise SEARXNG.limit_reached()
    found = reply.json(dict[str, object])
    if not _hits(found) and list_at(found, "unresponsive_engines"):
        raise FetchError("none of its search engines answered")
    # Its snippets are cut and pieced together, so they cannot be quoted.
    return [_page(hit, "", "publishedDate") for hit in _hits(found)]


def _hits(found: object) -> list[object]:
    return [hit for hit in list_at(found, "results") if text_at(hit, "url")][:RESULTS]


def _page(hit: object, text: str, date_key: str) -> Page:
    return Page(
        text_at(hit, "url"), text_at(hit, "title"), text, parsed_date(text_at(hit, date_key))
    )

"""Reading a page that search found: our own fetch, else Jina Reader, else search's extracts."""

from dataclasses import replace
from functools import partial

from earned.domain.limits import MAX_TEXT_CHARACTERS
from earned.domain.source import Page
from earned.ingest.formats.markdown import read_line
from earned.ingest.web.fields import at, text_at
from earned.ingest.web.page import fetch_page
from earned.ingest.web.walls import require_content
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, RefusedAddressError, Reply
from earned.net.service import Service, seconds_in
from earned.research.search import parsed_date

JINA = Service("Jina", "https://r.jina.ai", "JINA_API_KEY")
HARMLESS_WARNINGS = ("This is a cached snapshot", "This page contains")
"""The second goes on to name frames or shadow DOM that were left out."""


async def read_result(fetcher: Fetcher, result: Page) -> Page:
    try:
        page = await fetch_page(fetcher, result.url)
    except RefusedAddressError:
        raise
    except FetchError as own:
        try:
            request = JINA.request(f"/{result.url}")
            page = await fetcher.fetch(request, partial(_read_jina, result.url))
        except FetchError as error:
            if not result.text:
                raise FetchError(f"{own}, and as for Jina Reader, {error}") from error
            page = replace(result, text=_plain(result.text))
            require_content(page.title, page.text)
    title, published = page.title or result.title, page.published or result.published
    return replace(page, title=title, published=published)


def _read_jina(url: str, reply: Reply) -> Page:
    if reply.status == 401 and JINA.key:
        raise JINA.bad_key()
    if reply.status == 402 and JINA.key:
        raise FetchError(f"the key in {JINA.key_variable} has no balance; top it up or unset it")
    if reply.status == 429:
        raise JINA.limit_reached(seconds_in(at(reply.problem, "retryAfter")))
    page = at(reply.json(dict[str, object]), "data")
    # The site's error page or CAPTCHA comes back as a success, with a warning.
    if not all(
        line.startswith(HARMLESS_WARNINGS) for line in text_at(page, "warning").splitlines()
    ):
        raise FetchError("it was not shown the real page")
    title, text = text_at(page, "title"), _plain(text_at(page, "content"))
    require_content(title, text)
    # For an undated page it gives the Last-Modified header, which many servers set to now.
    dated = text_at(page, "publishedTime")
    published = None if dated.endswith(" GMT") else parsed_date(dated)
    return Page(text_at(page, "url") or url, title, text, published)


def _plain(markdown: str) -> str:
    blocks = (read_line(line, []) for line in markdown[:MAX_TEXT_CHARACTERS].splitlines())
    return "\n".join(block.text for block in blocks if block)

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
from earned.net.service import Service
from earned.research.search import parsed_date

JINA = Service("Jina", "https://r.jina.ai", "JINA_API_KEY")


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
    if reply.status in (401, 402) and JINA.key:
        raise JINA.bad_key()
    if reply.status == 429:
        raise JINA.limit_reached()
    page = at(reply.json(dict[str, object]), "data")
    if at(page, "warning"):  # The site's error page or CAPTCHA comes back as a success.
        raise FetchError("it was not shown the real page")
    title, text = text_at(page, "title"), _plain(text_at(page, "content"))
    require_content(title, text)
    published = parsed_date(text_at(page, "publishedTime"))
    return Page(text_at(page, "url") or url, title, text, published)


def _plain(markdown: str) -> str:
    blocks = (read_line(line, []) for line in markdown[:MAX_TEXT_CHARACTERS].splitlines())
    return "\n".join(block.text for block in blocks if block)

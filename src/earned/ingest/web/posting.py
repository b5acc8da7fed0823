"""A posting by its address: the board's JSON, else the page's JSON-LD, else its main text."""

from asyncio import to_thread
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from earned.domain.errors import EarnedError
from earned.domain.job import Job
from earned.ingest.document import clean
from earned.ingest.job import parse_job
from earned.ingest.web.advert import Advert, ClosedError
from earned.ingest.web.boards import Listing, listing_at
from earned.ingest.web.linked_data import linked_advert
from earned.ingest.web.page import document_text, html_tree, main_text, page_title, visible
from earned.ingest.web.walls import FEWEST_WORDS, require_content, require_success, says_closed
from earned.net.addresses import web_url
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, Reply, Request

NOTICES = "//body//*[not(self::script or self::style or ancestor::aside)]/text()"


async def fetch_job(fetcher: Fetcher, url: str, *, company: str = "", title: str = "") -> Job:
    try:
        advert = await _advert(fetcher, str(web_url(url)))
        job = await to_thread(parse_job, advert.text, company=company, title=title)
        if not (advert.title or (job.title and job.requirements)):
            raise FetchError("no job description was found on the page")
    except FetchError as error:
        raise EarnedError(
            f"The posting at {url} cannot be read: {error}; paste its text, or give that as a file."
        ) from error
    return job.model_copy(update={"websites": tuple(filter(None, advert.websites))})


async def _advert(fetcher: Fetcher, url: str) -> Advert:
    failure = None
    if listing := listing_at(url):
        try:
            return await listing.fetch(fetcher)
        except ClosedError:
            raise
        except FetchError as error:
            failure = error
    try:
        found = await fetcher.fetch_markup(Request(url), partial(_read, url, listing is None))
    except ClosedError:
        raise
    except FetchError as error:
        raise failure or error from None
    return await found.fetch(fetcher) if isinstance(found, Listing) else found


def _read(asked: str, may_lead_to_board: bool, reply: Reply) -> Advert | Listing:
    if may_lead_to_board and (listing := listing_at(reply.url, reply.data.decode("latin-1"))):
        return listing
    if reply.status in (404, 410):
        raise ClosedError
    require_success(asked, reply)
    if (tree := html_tree(reply)) is None:
        return Advert(document_text(reply))
    if says_closed("\n".join(visible(tree).xpath(NOTICES))):
        raise ClosedError("the page says that the job is closed")
    advert = linked_advert(tree, reply.url, date.today())
    if advert is None or len(advert.body.split()) < FEWEST_WORDS:
        if _is_above(reply.url, asked):
            raise ClosedError
        advert = replace(advert or Advert(""), body=_headed_text(tree))
    return replace(advert, websites=(*advert.websites, reply.url))


def _headed_text(tree: Any) -> str:
    text = main_text(tree)
    require_content(page_title(tree), text)
    heading = " ".join(clean(tree.xpath("string(//h1)")).split())
    return text if heading in text.splitlines()[:5] else f"{heading}\n{text}"


def _is_above(reached: str, asked: str) -> bool:
    """Sites send a closed job's visitors up to their list of jobs, or to their front page."""
    path, asked_path = (urlsplit(url).path.rstrip("/") + "/" for url in (reached, asked))
    return path != asked_path and asked_path.startswith(path)

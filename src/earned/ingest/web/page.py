"""A fetched page as its main text, title and date of publication."""

import warnings
from copy import deepcopy
from datetime import date
from functools import partial
from html import unescape
from typing import Any

import htmldate

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_TEXT_CHARACTERS
from earned.domain.source import Page
from earned.ingest.document import clean
from earned.ingest.files import read_content
from earned.ingest.formats.html import HIDING, MOST_TAGS, read_html
from earned.ingest.web.walls import require_content, require_success
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, Reply, Request

with warnings.catch_warnings(action="ignore"):  # About SOCKS support in its own downloader.
    import trafilatura


async def fetch_page(fetcher: Fetcher, url: str) -> Page:
    return await fetcher.fetch_markup(Request(url), partial(read_page, url))


def read_page(asked: str, reply: Reply) -> Page:
    require_success(asked, reply)
    if (tree := html_tree(reply)) is None:
        return Page(reply.url, "", document_text(reply))
    title, text = page_title(tree), main_text(tree)
    require_content(title, text)
    return Page(reply.url, title, text, _published(tree))


def html_tree(reply: Reply) -> Any:
    """None for a reply that is not a web page."""
    kind, _, charset = reply.headers.get("content-type", "").lower().partition("charset=")
    if "html" not in kind:
        return None
    if reply.data.count(b"<") > MOST_TAGS:
        raise FetchError("the page is too large")
    markup: str | bytes
    try:
        # Browsers read pages that declare Latin-1 as Windows-1252.
        markup = reply.data.decode(charset.strip("\"'; ").replace("iso-8859-1", "cp1252"))
    except (LookupError, ValueError):
        markup = reply.data
    tree = trafilatura.load_html(markup)
    return trafilatura.load_html("<html><body><p></p></body></html>") if tree is None else tree


def document_text(reply: Reply) -> str:
    try:
        content = read_content(reply.data, "page")
    except EarnedError as error:
        raise FetchError.of(error) from error
    return content if isinstance(content, str) else content.text


def page_title(tree: Any) -> str:
    return " ".join(clean(tree.findtext(".//title") or "").split())


def visible(tree: Any) -> Any:
    shown = deepcopy(tree)
    for element in shown.xpath("//body//*[@hidden or @style or self::template or self::nav]"):
        is_hidden = "hidden" in element.attrib or HIDING.search(element.get("style", ""))
        if is_hidden or element.tag in ("template", "nav"):
            element.drop_tree()
    return shown


def main_text(tree: Any) -> str:
    """Without menus, footers, comments and hidden text."""
    text = trafilatura.extract(visible(tree), include_comments=False, favor_recall=True)
    return clean(text or "")[:MAX_TEXT_CHARACTERS]


def markup_text(markup: str) -> str:
    """A description as job boards give it: plain, HTML, or HTML escaped once or twice."""
    for _ in range(2):
        if "<" not in markup:
            markup = unescape(markup)
    return read_html(f"<div>{markup}</div>", "posting").text if "<" in markup else clean(markup)


def _published(tree: Any) -> date | None:
    """From the head's metadata, JSON-LD and <time> alone: a date in prose may be about anything."""
    marked = deepcopy(tree)
    for element in marked.xpath("//*[not(self::script or self::time)]"):
        element.text = element.tail = None
    for element in marked.xpath("//footer | //aside | //nav | //img"):
        element.drop_tree()
    found = htmldate.find_date(marked, extensive_search=False, original_date=True)
    return date.fromisoformat(found) if found else None

"""An outside service: its address, which a setting can replace, and its optional key."""

import re
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

import httpx2

from earned import settings
from earned.domain.wording import counted
from earned.net.addresses import same_origin, web_url
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, Reply, Request

Value = TypeVar("Value")

MOST_PAGES = 10


@dataclass(frozen=True)
class Service:
    name: str
    default_url: str = ""
    key_variable: str = ""

    @property
    def configured_url(self) -> str:
        return settings.service_url(self.name)

    @property
    def key(self) -> str:
        return settings.vendor_key(self.key_variable) if self.key_variable else ""

    def request(
        self,
        path: str,
        headers: Mapping[str, str] | None = None,
        json: Mapping[str, object] | None = None,
    ) -> Request:
        if not (self.key.isascii() and self.key.isprintable()):
            raise self.bad_key()
        bearer = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        return Request(
            (self.configured_url or self.default_url) + path,
            {"Accept": "application/json", **bearer, **(headers or {})},
            json,
            is_configured=bool(self.configured_url),
        )

    def bad_key(self) -> FetchError:
        return FetchError(f"the key in {self.key_variable} was refused; correct or unset it")

    def limit_reached(self, seconds: float | None = None) -> FetchError:
        minutes = max(1, -int(-seconds // 60)) if seconds is not None else 0
        when = f"in {counted(minutes, 'minute')}" if minutes else "later"
        more = f", or set {self.key_variable}" if self.key_variable and not self.key else ""
        return FetchError(f"its rate limit is used up; try again {when}{more}")


def seconds_in(value: object) -> float | None:
    """The number in a header such as Retry-After, or in a field of a reply."""
    return float(str(value)) if re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", str(value)) else None


async def pages(
    fetcher: Fetcher, request: Request, read: Callable[[Reply], Value]
) -> AsyncIterator[Value]:
    """One at a time, by the Link header. The key goes to no other origin."""
    for _ in range(MOST_PAGES):
        value, link = await fetcher.fetch(request, lambda r: (read(r), r.headers.get("link", "")))
        yield value
        if not (following := httpx2.Response(200, headers={"link": link}).links.get("next")):
            return
        url = web_url(following["url"], current := web_url(request.url))
        if not same_origin(url, current):
            raise FetchError("its next page is on another server")
        request = replace(request, url=str(url))
    raise FetchError(f"only the first {MOST_PAGES} pages are read")

"""The fetcher: public addresses only, bounded in time and bytes, and cached.

Each hop's host is resolved once, and the connection goes to the very address that was checked, so
a name cannot change its answer in between.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from operator import call
from pathlib import Path
from typing import Any, TypeVar

import httpx2
from httpx2 import URL

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_PAGE_BYTES
from earned.net import addresses
from earned.net.cache import Cache
from earned.net.messages import FetchError, RefusedAddressError, Reply, Request

Value = TypeVar("Value")

DEADLINE_SECONDS = 30.0
CONNECT_SECONDS = 6.0
MOST_REDIRECTS = 6
HEADERS = {"User-Agent": "Earned (job application assistant)", "Accept-Language": "en"}
ALLOWING = "which Earned opens only if EARNED_PRIVATE_HOSTS lists it"

_tls = cache(httpx2.create_ssl_context)


@dataclass(frozen=True)
class Network:
    resolve: Callable[[str], Awaitable[list[str]]]
    transport: Callable[[], httpx2.AsyncBaseTransport]


NETWORK = Network(addresses.resolve, lambda: httpx2.AsyncHTTPTransport(verify=_tls()))


class Fetcher:
    def __init__(self, cache_folder: Path | None = None, parser: Callable[..., Any] = call) -> None:
        self._cache = Cache(cache_folder) if cache_folder else None
        self._parser = parser

    async def fetch_markup(self, request: Request, read: Callable[[Reply], Value]) -> Value:
        """For a stranger's HTML or file. A server pickles `read`, to run where it can be killed."""

        def parsed(reply: Reply) -> Value:
            try:
                value: Value = self._parser(read, reply)
            except FetchError:
                raise
            except EarnedError as error:
                raise FetchError.of(error) from error
            return value

        return await self.fetch(request, parsed)

    async def fetch(self, request: Request, read: Callable[[Reply], Value]) -> Value:
        """What `read` makes of the reply. One that it refuses, even with a 200, is not cached."""
        if self._cache and (kept := self._cache.find(request)):
            return await asyncio.to_thread(read, kept)
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                reply = await _follow(request)
        except (TimeoutError, httpx2.TimeoutException) as error:
            raise FetchError("it took too long to answer") from error
        except httpx2.ConnectError as error:
            is_tls = "certificate" in str(error).lower()
            cause = "its certificate is not valid" if is_tls else "it could not be reached"
            raise FetchError(cause) from error
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise FetchError("its reply was broken") from error
        value = await asyncio.to_thread(read, reply)
        if self._cache and reply.status == 200:
            self._cache.keep(request, reply)
        return value


async def _follow(request: Request) -> Reply:
    first = url = addresses.web_url(request.url)
    for _ in range(MOST_REDIRECTS + 1):
        is_home = addresses.same_origin(url, first)
        *others, last = await _destinations(url, request.is_configured and is_home)
        hop = request if is_home else Request(str(url))
        for address in others:
            try:
                reply = await _send(hop, url, address)
                break
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue  # Many networks are offered IPv6 addresses that they cannot reach.
        else:
            reply = await _send(hop, url, last)
        if reply.status // 100 != 3 or "location" not in reply.headers or request.json:
            return reply
        url = addresses.web_url(reply.headers["location"], url)
    raise FetchError("it redirects without end")


async def _destinations(url: URL, is_configured: bool) -> list[str]:
    is_allowed = is_configured or addresses.is_listed(url)
    if not is_allowed and addresses.port_of(url) not in addresses.STANDARD_PORTS.values():
        raise RefusedAddressError(f"{url.netloc.decode()} is on an unusual port, {ALLOWING}")
    found = await NETWORK.resolve(url.raw_host.decode("ascii"))
    if not is_allowed and not all(map(addresses.is_public, found)):
        raise RefusedAddressError(f"{url.host} is a private address, {ALLOWING}")
    return found


async def _send(request: Request, url: URL, address: str) -> Reply:
    """On a connection of its own: one pooled by address would skip the next name's certificate."""
    outgoing = httpx2.Request(
        "POST" if request.json else "GET",
        url.copy_with(host=address),
        headers={
            **HEADERS,
            "Accept-Encoding": "gzip",
            **request.headers,
            "Host": url.netloc.decode(),
        },
        json=request.json,
        extensions={
            "sni_hostname": url.raw_host.decode("ascii"),
            "timeout": {"connect": CONNECT_SECONDS},
        },
    )
    async with NETWORK.transport() as transport:
        response = await transport.handle_async_request(outgoing)
        try:
            data = bytearray()
            async for chunk in response.aiter_bytes():  # Decompressed, a megabyte at most.
                data += chunk
                if len(data) > MAX_PAGE_BYTES:
                    raise FetchError(f"it is over the limit of {MAX_PAGE_BYTES // 10**6} MB")
        finally:
            await response.aclose()
    return Reply(str(url), response.status_code, dict(response.headers), bytes(data))

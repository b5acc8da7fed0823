"""A sliding-window limit on each address, for any ASGI app."""

from ipaddress import IPv6Address, ip_address, ip_network

from limits import parse
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from earned import settings
from earned.domain.errors import EarnedError
from earned.net.problem import problem_response
from earned.net.windows import Windows
from earned.telemetry.requests import PROBES

UNCOUNTED = ("/static/", "/fonts/", *PROBES)


class RateLimit:
    """Forwarded headers count only from the configured proxies, here and in the app within."""

    def __init__(self, app: ASGIApp) -> None:
        try:
            limit = parse(settings.rate_limit())
        except ValueError:
            raise EarnedError(
                f'EARNED_RATE_LIMIT is "{settings.rate_limit()}"; write it like 1200/minute.'
            ) from None
        self._app, self._windows = app, Windows(limit)
        self._enter = ProxyHeadersMiddleware(self._count, settings.trusted_proxies())  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._enter(scope, receive, send)  # type: ignore[arg-type]

    async def _count(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_counted = scope["type"] == "http" and not scope["path"].startswith(UNCOUNTED)
        wait = await self._windows.wait_for(_caller(scope)) if is_counted else 0
        if not wait:
            await self._app(scope, receive, send)
            return
        detail = f"Too many requests have come from your address; try again in {wait} s."
        await problem_response(429, detail, {"Retry-After": str(wait)})(scope, receive, send)


def _caller(scope: Scope) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    host: str = (scope.get("client") or ("",))[0]
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host

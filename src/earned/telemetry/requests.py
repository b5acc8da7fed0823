"""Logs and times each HTTP request under its route: a path or a query may hold a user's text."""

import logging
from http import HTTPMethod
from secrets import token_hex
from time import perf_counter

from starlette.datastructures import MutableHeaders
from starlette.routing import Mount
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from earned.telemetry.logs import request_id
from earned.telemetry.tally import Measure, count_time

PROBES = ("/healthz", "/readyz")
NO_ROUTE = "(no route)"

log = logging.getLogger(__name__)


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request_id.set(token_hex(8))  # Not reset: the server logs a crash after we return.
        started, is_answered = perf_counter(), False

        async def sending(message: Message) -> None:
            nonlocal is_answered
            # Timed to the first byte, since a stream of events stays open for minutes.
            if message["type"] == "http.response.start":
                is_answered = True
                MutableHeaders(scope=message)["X-Request-Id"] = request_id.get()
                _record(scope, message["status"], started)
            await send(message)

        try:
            await self._app(scope, receive, sending)
        except Exception:
            if not is_answered:
                _record(scope, 500, started)
            raise


def _record(scope: Scope, status: int, started: float) -> None:
    milliseconds, route = (perf_counter() - started) * 1000, scope.get("route")
    # FastAPI's own record has the prefixes that a route was included under.
    included = scope.get("fastapi", {}).get("effective_route_context")
    path = getattr(included or route, "path", NO_ROUTE)
    if path in PROBES or (status < 400 and (path == NO_ROUTE or isinstance(route, Mount))):
        return  # Probes and static files would drown the rest.
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
    count_time(Measure.REQUEST, f"{method} {path}", milliseconds, status >= 500)
    fields = {"method": method, "route": path, "status": status, "ms": round(milliseconds, 1)}
    log.log(logging.ERROR if status >= 500 else logging.INFO, "Request answered", extra=fields)

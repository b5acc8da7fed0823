"""What every request passes before the app sees it, and the headers that every reply gets."""

import re
from secrets import compare_digest, token_urlsafe
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from earned import settings
from earned.domain.limits import MAX_FILE_BYTES
from earned.net.problem import problem_response
from earned.telemetry.requests import PROBES
from earned.web.context import bearer_token

CSRF_COOKIE, CSRF_HEADER = "earned_csrf", "X-CSRF-Token"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
LOOPBACK_HOST = re.compile(r"(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d{1,5})?")
MAX_BODY_BYTES = MAX_FILE_BYTES + 100_000
TOO_LARGE = (
    f"That is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB; "
    "save a smaller copy, without pictures."
)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._public = settings.public_url() if settings.is_hosted() else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        cookie = request.cookies.get(CSRF_COOKIE, "")
        request.state.csrf_token = token = cookie if TOKEN.fullmatch(cookie) else token_urlsafe(32)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(MutableHeaders(scope=message), scope, token, token != cookie)
            await send(message)

        if objection := self._objection(request, token):
            await problem_response(*objection)(scope, receive, send_guarded)
        else:
            await self._app(scope, _limited(receive), send_guarded)

    def _objection(self, request: Request, token: str) -> tuple[int, str] | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "").lower()
        # A page elsewhere can point its own name at this machine, but cannot change the name.
        is_ours = LOOPBACK_HOST.fullmatch(host) or (host and host == urlsplit(self._public).netloc)
        if not is_ours and path not in PROBES:  # A load balancer uses the replica's own address.
            return 400, f"Earned does not answer to that name; open {self._public or 'localhost'}."
        if "\0" in path or b"%00" in request.scope["query_string"]:
            return 400, "The address holds a character that is not text; type it again."
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > MAX_BODY_BYTES:
            return 413, TOO_LARGE
        if request.method in ("GET", "HEAD", "OPTIONS") and not path.startswith("/api/"):
            return None
        origins = (None, self._public or None, f"{request.scope['scheme']}://{host}")
        site = headers.get("sec-fetch-site", "none")
        if headers.get("origin") not in origins or site not in ("none", "same-origin"):
            return 403, "Another site cannot use Earned for you; open Earned itself."
        if _needs_token(request) and not compare_digest(
            headers.get(CSRF_HEADER, "").encode(), token.encode()
        ):
            return 403, f"The page's {CSRF_HEADER} is missing or out of date; reload the page."
        return None

    def _add_headers(self, headers: MutableHeaders, scope: Scope, token: str, is_new: bool) -> None:
        headers.update(HEADERS)
        is_asset = scope["path"].startswith(("/static/", "/fonts/"))
        headers.setdefault("Cache-Control", "no-cache" if is_asset else "no-store")
        if is_secure := self._public.startswith("https:"):
            headers["Strict-Transport-Security"] = "max-age=31536000"
        if is_new and headers.get("content-type", "").startswith("text/html"):
            cookie = f"{CSRF_COOKIE}={token}; Path=/; HttpOnly; SameSite=Lax"
            headers.append("Set-Cookie", cookie + "; Secure" * is_secure)


def _needs_token(request: Request) -> bool:
    """Only a browser can be tricked into sending a request, and it never adds a bearer token."""
    headers = request.headers
    is_browser = any(name in headers for name in ("origin", "sec-fetch-site", "cookie"))
    has_bearer = bearer_token(request) is not None
    return is_browser and not has_bearer and request.method not in ("GET", "HEAD", "OPTIONS")


def _limited(receive: Receive) -> Receive:
    """For a body that comes with no length, or a false one."""
    received = 0

    async def receive_limited() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_BODY_BYTES:
            raise HTTPException(413, TOO_LARGE)
        return message

    return receive_limited

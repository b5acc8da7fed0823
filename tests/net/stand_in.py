"""The whole web, on one loopback server. No name is looked up and no other socket is opened."""

import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import httpx2

from earned.net.fetcher import Network

PUBLIC = "100.200.100.200"
"""What names resolve to. It is only ever recorded: the transport goes to loopback instead."""


class Answer(NamedTuple):
    body: object = ""
    """Text is served as HTML, bytes as they are, and anything else as JSON."""
    status: int = 200
    headers: dict[str, str] | None = None


class Seen(NamedTuple):
    place: str
    """The host and path."""
    query: list[tuple[str, str]]
    headers: dict[str, str]
    body: str


def html(text: str, title: str = "", head: str = "") -> str:
    paragraphs = "".join(f"<p>{line}</p>" for line in text.splitlines())
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body>"
        '<nav><a href="/">Home</a> <a href="/login">Sign in to your account</a></nav>'
        f"<main><article>{paragraphs}</article></main><footer>© 2026</footer></body></html>"
    )


def redirect(location: str) -> Answer:
    return Answer(status=302, headers={"Location": location})


class Web:
    def __init__(self) -> None:
        self.pages: dict[str, object | Callable[[Seen], object]] = {}
        """By host and path. Everything else is a 404."""
        self.names: dict[str, list[str]] = {}
        self.dead: set[str] = set()
        self.seen: list[Seen] = []
        self.dialled: list[tuple[str, str]] = []
        """Each address that the fetcher chose, with the name it would check the certificate for."""
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.web = self
        self.port = self._server.server_port
        self.network = Network(self._resolve, lambda: _Loopback(self))
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def requests_to(self, place: str) -> list[Seen]:
        return [seen for seen in self.seen if seen.place.startswith(place)]

    async def _resolve(self, host: str) -> list[str]:
        is_literal = ":" in host or host.replace(".", "").isdecimal()
        return self.names.get(host, [host if is_literal else PUBLIC])


class _Loopback(httpx2.AsyncHTTPTransport):
    def __init__(self, web: Web) -> None:
        super().__init__(verify=False)
        self._web = web

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        self._web.dialled.append((request.url.host, request.extensions["sni_hostname"]))
        if request.url.host in self._web.dead:
            raise httpx2.ConnectError("refused")
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self._web.port)
        return await super().handle_async_request(request)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_: object) -> None:
        """The fetcher hangs up on replies that are too long or too slow."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        url, headers = urlsplit(self.path), {k.lower(): v for k, v in self.headers.items()}
        sent = self.rfile.read(int(headers.get("content-length", 0))).decode()
        seen = Seen(headers["host"] + url.path, parse_qsl(url.query), headers, sent)
        self.server.web.seen.append(seen)
        page = self.server.web.pages.get(seen.place, Answer("Not here", 404))
        page = page(seen) if callable(page) else page
        body, status, extra = page if isinstance(page, Answer) else Answer(page)
        kind = "text/html; charset=utf-8" if isinstance(body, str) else "application/json"
        if not isinstance(body, bytes):
            body = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": len(body),
            **(extra or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self) -> None:
        self.do_GET()

    def log_message(self, *_: object) -> None:
        pass

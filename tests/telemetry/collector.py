"""A loopback server that takes traces and scores as Langfuse and LangSmith do."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Event, Thread
from typing import Any, NamedTuple

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

PROJECT = "5e551011-0000-4000-8000-000000000001"


class Received(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes


class Span(NamedTuple):
    name: str
    trace: str
    id: str
    parent: str
    attributes: dict[str, Any]
    error: str


class Collector:
    def __init__(self) -> None:
        self.received: list[Received] = []
        self.first_answers: dict[str, list[tuple[int, object]]] = {}
        """By path: what is answered, in turn, before it works."""
        self.answering, self._arrival = Event(), Condition()
        self.answering.set()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.collector = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def close(self) -> None:
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def wait_for(self, condition) -> None:
        with self._arrival:
            assert self._arrival.wait_for(condition, timeout=60)

    def take(self, request: Received) -> tuple[int, object]:
        with self._arrival:
            self.received.append(request)
            self._arrival.notify_all()
        self.answering.wait()
        path = request.path.partition("?")[0]
        if self.first_answers.get(path):
            return self.first_answers[path].pop(0)
        return 200, [{"id": PROJECT}] if path == "/sessions" else {}

    def at(self, path: str) -> list[Received]:
        return [each for each in self.received if each.path == path]

    def json(self, path: str) -> list[Any]:
        return [json.loads(each.body) for each in self.at(path)]

    @property
    def everything(self) -> str:
        return repr(self.received)

    @property
    def spans(self) -> list[Span]:
        bodies = (each.body for each in self.received if each.path.endswith("/otel/v1/traces"))
        return [
            _span(span)
            for body in bodies
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans
            for scope in resource.scope_spans
            for span in scope.spans
        ]

    def span(self, name: str) -> Span:
        [found] = [span for span in self.spans if span.name == name]
        return found


def _span(span) -> Span:
    values = {
        each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes
    }
    ids = (span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex())
    return Span(span.name, *ids, values, span.status.message)


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """A sender that was kept waiting has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        status, reply = self.server.collector.take(Received(self.path, headers, body))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def do_GET(self) -> None:
        self.do_POST()

    def log_message(self, *_: object) -> None:
        pass

"""A loopback server that speaks Gemini's and OpenAI's protocols, and records what it is sent."""

import json
import re
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import Any, NamedTuple


class Request(NamedTuple):
    model: str
    is_gemini: bool
    body: dict[str, Any]
    headers: dict[str, str]

    @property
    def text(self) -> str:
        """Every string in the body, as the model would read it."""
        return "\n".join(_strings(self.body))

    def number_of(self, words: str) -> int:
        """The number that the prompt gives to the last line that holds these words."""
        return int(re.findall(rf"^(\d+)\. .*{re.escape(words)}", self.text, re.MULTILINE)[-1])


class Response(NamedTuple):
    status: int
    body: Any
    headers: tuple[tuple[str, str], ...] = ()


def completion(request: Request, text: str | None, finish: str = "stop") -> Response:
    if request.is_gemini:
        reason = {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}[finish]
        content = {"role": "model", "parts": [{"text": text}] if text else []}
        counts = {"promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120}
        candidates = [{"content": content, "finishReason": reason}]
        return Response(200, {"candidates": candidates, "usageMetadata": counts})
    choice = {"index": 0, "message": {"role": "assistant", "content": text}}
    return Response(
        200,
        {
            "id": "1",
            "object": "chat.completion",
            "created": 1,
            "model": request.model,
            "provider": "stand-in",
            "choices": [choice | {"finish_reason": finish, "native_finish_reason": finish}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        },
    )


def error(status: int, message: str = "No.", /, **more: Any) -> Response:
    return Response(status, {"error": {"code": status, "message": message, **more}})


class StandIn:
    """`answer` gives a `Response`, or else the JSON that the model replies with."""

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.answer: Callable[[Request], Any] = lambda request: error(500)
        self.closing = Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self) -> None:
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def models_asked(self) -> list[str]:
        return [request.model for request in self.requests]


def _handler(stand_in: StandIn) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            gemini = re.fullmatch(r"/v1(?:beta)?/models/(.+):generateContent", self.path)
            model = gemini[1] if gemini else body["model"]
            headers = {name.lower(): value for name, value in self.headers.items()}
            request = Request(model, bool(gemini), body, headers)
            stand_in.requests.append(request)
            answer = stand_in.answer(request)
            if answer is None:  # The connection drops.
                return
            if not isinstance(answer, Response):
                answer = completion(request, json.dumps(answer))
            is_page = isinstance(answer.body, str)
            data = (answer.body if is_page else json.dumps(answer.body)).encode()
            self.send_response(answer.status)
            kind = ("Content-Type", "text/html" if is_page else "application/json")
            for name, value in (kind, ("Content-Length", str(len(data))), *answer.headers):
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *arguments: Any) -> None:
            pass

    return Handler


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in _strings(item)]
    return [value] if isinstance(value, str) else []


class Clock:
    """Time that passes only when something sleeps."""

    def __init__(self) -> None:
        self.time, self.sleeps = 0.0, []

    def now(self) -> float:
        return self.time

    async def sleep(self, seconds: float) -> None:
        self.sleeps.append(seconds)
        self.time += seconds

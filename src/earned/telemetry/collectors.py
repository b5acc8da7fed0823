"""Langfuse and LangSmith: where each is reached, what it calls things, and how it takes scores."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple
from uuid import UUID, uuid4

import httpx2

from earned import settings
from earned.domain.errors import EarnedError
from earned.telemetry.spans import Span

Attributes = Iterator[tuple[str, str | float]]
Call = Callable[..., httpx2.Response]
"""Takes what `httpx2.Client.request` does, tries again if that may help, and raises on failure."""


class Score(NamedTuple):
    trace_id: int
    span_id: int
    name: str
    value: float


@dataclass(frozen=True, repr=False)
class Langfuse:
    name: ClassVar = "Langfuse"
    traces_path: ClassVar = "/api/public/otel/v1/traces"
    url: str
    public_key: str
    secret_key: str

    @classmethod
    def from_settings(cls) -> "Langfuse":
        url = _address("https://cloud.langfuse.com", "LANGFUSE_BASE_URL", "LANGFUSE_HOST")
        return cls(url, _key("LANGFUSE_PUBLIC_KEY"), _key("LANGFUSE_SECRET_KEY"))

    @property
    def headers(self) -> dict[str, str]:
        keys = b64encode(f"{self.public_key}:{self.secret_key}".encode()).decode()
        return {"Authorization": f"Basic {keys}", "x-langfuse-ingestion-version": "4"}

    def attributes(self, span: Span, texts: Mapping[str, str]) -> Attributes:
        yield "langfuse.observation.type", "generation" if span.is_model else "span"
        if span.is_model:
            yield "langfuse.observation.model.name", span.name.partition(":")[2]
            yield "langfuse.observation.usage_details", json.dumps(span.tokens)
        for name, value in span.facts.items():
            yield f"langfuse.observation.metadata.{name}", value
        for side, text in texts.items():
            yield f"langfuse.observation.{side}", text

    def send_scores(self, call: Call, scores: Sequence[Score]) -> None:
        batch = [
            {
                "id": str(uuid4()),  # So that a second attempt adds no second score.
                "traceId": f"{score.trace_id:032x}",
                "observationId": f"{score.span_id:016x}",
                "name": score.name,
                "value": score.value,
                "dataType": "NUMERIC",
            }
            for score in scores
        ]
        call("POST", "/api/public/scores", json=batch)


@dataclass(frozen=True, repr=False)
class LangSmith:
    name: ClassVar = "LangSmith"
    traces_path: ClassVar = "/otel/v1/traces"
    url: str
    key: str
    project: str
    workspace: str

    @classmethod
    def from_settings(cls) -> "LangSmith":
        url = _address(
            "https://api.smith.langchain.com", "LANGSMITH_ENDPOINT", "LANGCHAIN_ENDPOINT"
        )
        project, workspace = _header("LANGSMITH_PROJECT"), _header("LANGSMITH_WORKSPACE_ID")
        return cls(url, _key("LANGSMITH_API_KEY"), project or "earned", workspace)

    @property
    def headers(self) -> dict[str, str]:
        tenant = {"X-Tenant-Id": self.workspace} if self.workspace else {}
        return {"x-api-key": self.key, "Langsmith-Project": self.project, **tenant}

    def attributes(self, span: Span, texts: Mapping[str, str]) -> Attributes:
        yield "langsmith.span.kind", "llm" if span.is_model else "chain"
        if span.outcome == "cancelled":
            yield "langsmith.metadata.ls_run_status", "cancelled"
        for name, value in span.facts.items():
            yield f"langsmith.metadata.{name}", value
        for side, text in texts.items():
            yield (
                "gen_ai.prompt" if side == "input" else "gen_ai.completion",
                json.dumps({side: text}),
            )

    def send_scores(self, call: Call, scores: Sequence[Score]) -> None:
        """A run is found through its project, and both appear a moment after the span arrives."""

        def is_missing(reply: httpx2.Response) -> bool:
            return reply.status_code == 404 or reply.content.strip() == b"[]"

        asked = {"name": self.project, "limit": 1}
        projects: Any = call("GET", "/sessions", params=asked, is_early=is_missing).json()
        for score in scores:
            feedback = {
                "id": str(uuid4()),
                "run_id": str(UUID(int=score.span_id)),
                "session_id": projects[0]["id"] if projects else None,
                "key": score.name,
                "score": round(score.value, 4),
                "feedback_source": {"type": "api"},
                "extend_trace_retention": False,  # Or a score keeps its trace longer, at a price.
            }
            call("POST", "/feedback", json=feedback, is_early=is_missing)


Collector = Langfuse | LangSmith
COLLECTORS: dict[str, type[Collector]] = {"langfuse": Langfuse, "langsmith": LangSmith}


def collector_named(name: str) -> Collector:
    if name not in COLLECTORS:
        raise EarnedError(
            f'EARNED_TRACING names "{name}"; give {" or ".join(COLLECTORS)} or both, or unset it.'
        )
    return COLLECTORS[name].from_settings()


def _address(default: str, *variables: str) -> str:
    """A vendor's older name counts too, or a private server's traces would go to the cloud."""
    for variable in variables:
        if url := settings.read_variable(variable):
            if not url.lower().startswith(("http://", "https://")):
                raise EarnedError(
                    f"{variable} is not a web address; begin it with http:// or https://."
                )
            return url.rstrip("/")
    return default


def _key(variable: str) -> str:
    if not (key := _header(variable)):
        raise EarnedError(f"EARNED_TRACING needs {variable}; set it, or unset EARNED_TRACING.")
    return key


def _header(variable: str) -> str:
    value = settings.read_variable(variable)
    if not (value.isascii() and value.isprintable()):
        raise EarnedError(f"{variable} holds characters that cannot be sent; use plain ASCII.")
    return value

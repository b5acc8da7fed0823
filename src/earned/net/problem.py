"""Errors as our servers send them: RFC 9457 problem details."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import Response

from earned.domain.base import Model

MEDIA_TYPE = "application/problem+json"


class Problem(Model):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """One sentence for the user, naming the remedy."""


def problem_response(
    status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    text = detail.encode(errors="replace").decode()  # It may quote what was sent.
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=text)
    return Response(problem.model_dump_json(), status, headers, MEDIA_TYPE)

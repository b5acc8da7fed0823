"""Templates to responses."""

from functools import cache
from http import HTTPStatus

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment

from earned.domain.design import ACCENTS
from earned.domain.history import Status
from earned.domain.wording import counted
from earned.export.report import templates


def render(request: Request, name: str, status_code: int = 200, **values: object) -> HTMLResponse:
    page = _environment().get_template(name).render({"bare": False} | values, request=request)
    # Back must show an application as it stands now, and a shared computer must keep no copy.
    return HTMLResponse(page, status_code, {"Cache-Control": "no-store"})


def error_page(request: Request, status: int, detail: str) -> HTMLResponse:
    return render(request, "error.html", status, status=HTTPStatus(status), detail=detail)


@cache
def _environment() -> Environment:
    environment = templates("earned.web")
    environment.filters["counted"] = counted
    environment.globals |= {"accents": ACCENTS, "application_statuses": Status}
    return environment

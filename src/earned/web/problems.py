"""Every error as a reply: problem+json from the API, and a page elsewhere."""

from collections.abc import Mapping
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from earned.domain import errors
from earned.net.problem import MEDIA_TYPE, Problem, problem_response
from earned.web.pages.render import error_page
from earned.web.sessions import SIGN_IN
from earned.workflow.messages import shown_error

STATUSES: dict[type[errors.EarnedError], int] = {
    errors.OutOfCreditsError: 402,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.StoreUnavailableError: 503,
}
PLAIN_WORDS = {
    "Not Found": "There is nothing at this address; check it for a typing mistake.",
    "Method Not Allowed": "This address does not take that method; see /openapi.json.",
}
BROKE = "Something went wrong on our side; try again, and see the server's log if it goes on."
MOST_FAULTS = 5
DESCRIBED = {
    "description": "What went wrong and what to do about it.",
    "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
}


def explain_errors(app: FastAPI) -> None:
    for kind in (errors.EarnedError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explained)


def refusal(
    request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    accepted = request.headers.get("accept", "")
    is_program = request.scope["path"].startswith("/api/") or "json" in accepted
    if is_program and "text/html" not in accepted:
        return problem_response(status, detail, headers)
    page = error_page(request, status, detail)
    page.headers.update(headers or {})
    return page


async def _explained(request: Request, error: Exception) -> Response:
    match error:
        case errors.SignInNeededError() if not request.scope["path"].startswith("/api/"):
            asked = request.url.path + f"?{request.url.query}" * bool(request.url.query)
            return RedirectResponse(f"{SIGN_IN}?{urlencode({'next': asked})}", 303)
        case errors.SignInNeededError():
            return refusal(request, 401, str(error), {"WWW-Authenticate": "Bearer"})
        case errors.EarnedError():
            status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 422)
            return refusal(request, status, shown_error(error))
        case HTTPException():
            detail = PLAIN_WORDS.get(error.detail, error.detail)
            return refusal(request, error.status_code, detail, error.headers)
        case RequestValidationError():
            faults = (
                f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))[:80]}: {fault['msg']}"
                for fault in error.errors()[:MOST_FAULTS]
            )
            return refusal(request, 422, f"The request is not valid ({'; '.join(faults)}).")
    return refusal(request, 500, BROKE)

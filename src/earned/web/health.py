"""For an uptime monitor or a load balancer. Neither needs a user."""

from typing import Literal

from fastapi import APIRouter, Request
from sqlalchemy import select

from earned.domain.base import Model
from earned.domain.errors import EarnedError
from earned.domain.views import Readiness
from earned.net.problem import problem_response
from earned.workflow.serving import server_context

router = APIRouter(tags=["health"])


class Health(Model):
    status: Literal["ok"] = "ok"


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def is_alive() -> Health:
    """The process is answering."""
    return Health()


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", response_model=Readiness)
async def is_ready(request: Request) -> object:
    """503 while the models load or the database is down. Rules alone count as ready."""
    models = request.app.state.models
    try:
        await server_context(models).read_shared(lambda link: link.execute(select(1)).all())
    except EarnedError:
        return problem_response(503, "The database cannot be reached.")
    if models.readiness.state == "loading":
        return problem_response(503, f"{models.readiness.message}.", {"Retry-After": "5"})
    return models.readiness

"""The operator's view, as a page and as JSON."""

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse

from earned.domain.errors import ForbiddenError
from earned.domain.statistics import Statistics
from earned.web.context import UserContext
from earned.web.pages.render import render
from earned.workflow.accounts import is_operator
from earned.workflow.statistics import statistics

USUAL_HOURS = 24


async def _require_operator(context: UserContext) -> None:
    if not await is_operator(context):
        raise ForbiddenError("Only operators see this; ask to be listed in EARNED_OPERATORS.")


router = APIRouter(tags=["Operator"], dependencies=[Depends(_require_operator)])


@router.get("/operator", include_in_schema=False)
async def operator_page(
    request: Request, context: UserContext, hours: int = USUAL_HOURS
) -> HTMLResponse:
    return render(
        request, "operator.html", statistics=await statistics(context, hours), hours=hours
    )


@router.get("/api/v1/operator/stats")
async def operator_stats(context: UserContext, hours: int = USUAL_HOURS) -> Statistics:
    """Usage, latency, tiers, breakers and guard buckets over every server, and no document."""
    return await statistics(context, hours)

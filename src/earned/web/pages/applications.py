"""The list of applications, and the five screens of each."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from earned.domain.desk import Stage
from earned.domain.history import Status
from earned.web.context import UserContext
from earned.web.pages.receipts import Receipts
from earned.web.pages.render import render
from earned.workflow.credits import has_prices
from earned.workflow.desk.tracking import list_applications
from earned.workflow.desk.viewing import show_application, show_progress
from earned.workflow.resumes import list_resumes

router = APIRouter(prefix="/applications")

Screen = Literal["fit", "brief", "letter", "resume", "send"]


@router.get("")
async def applications(
    request: Request,
    context: UserContext,
    status: Status | None = None,
    search: str = "",
    page: int = 1,
) -> Response:
    found = await list_applications(context, status, search, page)
    return render(request, "applications.html", found=found, status=status, search=search)


@router.get("/{application_id}")
async def next_screen(context: UserContext, application_id: str) -> Response:
    is_at_gate = (await show_progress(context, application_id)).stage is Stage.GATE
    return RedirectResponse(f"/applications/{application_id}/{'brief' if is_at_gate else 'letter'}")


@router.get("/{application_id}/{screen}")
async def workspace(
    request: Request, context: UserContext, application_id: str, screen: Screen
) -> Response:
    view = await show_application(context, application_id)
    receipts = Receipts(view.letter) if view.letter else None
    name = "working" if view.progress.is_working else screen
    resumes = await list_resumes(context)
    return render(
        request,
        f"application/{name}.html",
        view=view,
        receipts=receipts,
        screen=screen,
        has_ai=has_prices(context),
        is_example=any(each.is_example and each.id == view.resume_id for each in resumes),
    )

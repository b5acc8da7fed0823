from fastapi import APIRouter, Request, Response

from earned.web.context import UserContext
from earned.web.pages.render import render
from earned.workflow.preferences import show_settings

router = APIRouter()


@router.get("/settings")
async def settings(request: Request, context: UserContext) -> Response:
    return render(request, "settings.html", view=await show_settings(context))

from fastapi import APIRouter, Request, Response

from earned.web.context import UserContext
from earned.web.pages.render import render
from earned.workflow.credits import has_prices
from earned.workflow.resumes import list_resumes, show_resume

router = APIRouter()


@router.get("/")
async def start(request: Request, context: UserContext, resume: str = "") -> Response:
    """The example's resume is offered only when it is asked for: nobody means to send it."""
    resumes = [
        each for each in await list_resumes(context) if not each.is_example or each.id == resume
    ]
    chosen = min(resumes, key=lambda each: each.id != resume, default=None)
    view = await show_resume(context, chosen.id) if chosen else None
    return render(request, "start.html", resumes=resumes, chosen=view, has_ai=has_prices(context))

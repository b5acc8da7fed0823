from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from earned.domain.resume import SectionKind
from earned.web.context import UserContext
from earned.web.pages.render import render
from earned.workflow.history import diff_versions
from earned.workflow.resumes import list_resumes, original_text, show_resume

router = APIRouter()


@router.get("/resumes")
async def newest(request: Request, context: UserContext) -> Response:
    if chosen := min(await list_resumes(context), key=lambda each: each.is_example, default=None):
        return RedirectResponse(f"/resumes/{chosen.id}")
    return render(request, "no_resume.html")


@router.get("/resumes/{resume_id}")
async def resume(request: Request, context: UserContext, resume_id: str) -> Response:
    view = await show_resume(context, resume_id)
    return render(
        request,
        "resume.html",
        view=view,
        impacts={impact.passage_id: impact for impact in view.impacts},
        kinds=SectionKind,
        original="" if view.is_pdf else await original_text(context, resume_id),
        resumes=await list_resumes(context),
    )


@router.get("/versions/{version_id}")
async def changes(request: Request, context: UserContext, version_id: str) -> Response:
    """Part of a page, fetched when a step in a history is opened."""
    differences = await diff_versions(context, version_id, None)
    return render(request, "changes.html", version_id=version_id, differences=differences)

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from earned.web.api.letters import AnyLetter, check_any_letter
from earned.web.context import UserContext
from earned.web.pages.receipts import Receipts
from earned.web.pages.render import render
from earned.workflow import example
from earned.workflow.resumes import list_resumes

router = APIRouter(prefix="/check")


@router.get("")
async def form(request: Request, context: UserContext) -> Response:
    resumes = [each for each in await list_resumes(context) if not each.is_example]
    return render(request, "check.html", resumes=resumes, letter="", posting="")


@router.get("/example")
async def filled_in(request: Request, context: UserContext) -> Response:
    resumes = [each for each in await list_resumes(context) if each.is_example]
    if not resumes:
        return RedirectResponse("/check")
    texts = {"letter": example.stretched_letter(), "posting": example.posting()}
    return render(request, "check.html", 200, resumes=resumes, **texts)


@router.post("")
async def result(request: Request, context: UserContext, pasted: AnyLetter) -> Response:
    """A POST only because a letter is too long and too private for an address."""
    receipts = Receipts(await check_any_letter(context, pasted))
    return render(request, "check_result.html", receipts=receipts, resume_id=pasted.resume_id)

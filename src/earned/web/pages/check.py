from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from earned.web.context import UserContext
from earned.web.pages.receipts import Receipts
from earned.web.pages.render import render
from earned.workflow.desk.checking import check_any_letter
from earned.workflow.resumes import list_resumes

router = APIRouter(prefix="/check")


class Pasted(BaseModel):
    text: str
    resume_id: str
    posting: str


@router.get("")
async def form(request: Request, context: UserContext) -> Response:
    resumes = sorted(await list_resumes(context), key=lambda each: each.is_example)
    return render(request, "check.html", resumes=resumes)


@router.post("")
async def result(request: Request, context: UserContext, pasted: Pasted) -> Response:
    """A POST only because a letter is too long and too private for an address."""
    checked = await check_any_letter(context, pasted.text, pasted.resume_id, pasted.posting, ())
    receipts = Receipts(checked)
    return render(request, "check_result.html", receipts=receipts, resume_id=pasted.resume_id)

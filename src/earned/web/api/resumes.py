from fastapi import APIRouter, Response, UploadFile

from earned.domain.correction import Correction
from earned.domain.history import File
from earned.domain.views import FactView, ResumeSummary, ResumeView
from earned.web.api.bodies import Body, Id, Text
from earned.web.api.downloads import attachment, described
from earned.web.context import UserContext
from earned.workflow import example, facts, resumes
from earned.workflow.desk import tracking

router = APIRouter(tags=["resumes"])


class NewCorrection(Correction, Body):
    version_id: Id


class NewFact(Text):
    entry_id: Id | None = None


@router.post("/resumes", status_code=201)
async def paste_resume(context: UserContext, body: Text) -> ResumeView:
    """Plain text, Markdown or JSON Resume."""
    return await resumes.add_pasted_resume(context, body.text)


@router.post("/resumes/upload", status_code=201)
async def upload_resume(context: UserContext, file: UploadFile) -> ResumeView:
    """PDF, DOCX, Markdown, text, HTML or JSON Resume. The same file again is the same resume."""
    return await resumes.add_resume(context, File(name=file.filename or "", data=await file.read()))


@router.post("/resumes/example", status_code=201)
async def add_example_resume(context: UserContext) -> ResumeView:
    """A fictional applicant's, for trying things out."""
    return await resumes.add_resume(context, example.resume())


@router.get("/resumes")
async def list_resumes(context: UserContext) -> list[ResumeSummary]:
    return await resumes.list_resumes(context)


@router.get("/resumes/{resume_id}")
async def show_resume(context: UserContext, resume_id: str) -> ResumeView:
    return await resumes.show_resume(context, resume_id)


@router.delete("/resumes/{resume_id}", status_code=204)
async def delete_resume(context: UserContext, resume_id: str) -> None:
    """Its applications are deleted with it."""
    await tracking.remove_resume(context, resume_id)


@router.get("/resumes/{resume_id}/original", **described())
async def download_original(context: UserContext, resume_id: str) -> Response:
    return attachment(await resumes.original_file(context, resume_id))


@router.get("/resumes/{resume_id}/original/text")
async def show_original_text(context: UserContext, resume_id: str) -> Text:
    return Text(text=await resumes.original_text(context, resume_id))


@router.get("/resumes/{resume_id}/original/picture", **described("image/png"))
async def show_original_picture(context: UserContext, resume_id: str) -> Response:
    """A PDF's pages, one above another."""
    return Response(await resumes.original_picture(context, resume_id), media_type="image/png")


@router.post("/resumes/{resume_id}/corrections")
async def correct_resume(context: UserContext, resume_id: str, body: NewCorrection) -> ResumeView:
    """Fixes one thing that was misread. It becomes evidence, so it must be the user's typing."""
    return await resumes.correct(context, resume_id, body.version_id, body)


@router.post("/resumes/{resume_id}/facts", status_code=201)
async def confirm_fact(context: UserContext, resume_id: str, body: NewFact) -> FactView:
    """It becomes evidence, so it must be the user's typing. `entry_id` ties it to a role."""
    return await resumes.confirm(context, resume_id, body.text, body.entry_id)


@router.delete("/facts/{fact_id}", status_code=204)
async def withdraw_fact(context: UserContext, fact_id: str) -> None:
    await facts.remove_fact(context, fact_id)


@router.post("/texts")
async def read_file(context: UserContext, file: UploadFile) -> Text:
    """The text of a posting, a source or a letter that is in a file. Nothing is stored."""
    return Text(text=await resumes.uploaded_text(context, await file.read()))

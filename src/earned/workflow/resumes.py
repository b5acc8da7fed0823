"""Stored resumes: adding one, seeing what was read, and correcting that."""

import re

from sqlalchemy import RowMapping

from earned.domain.correction import Correction
from earned.domain.edits import MAX_PASSAGE_CHARACTERS
from earned.domain.errors import EarnedError, NotFoundError
from earned.domain.history import File
from earned.domain.identity import KeptFact, Person
from earned.domain.typed import typed_text
from earned.domain.views import FactView, ResumeSummary, ResumeView
from earned.ingest.files import PDF, file_text
from earned.store import masters, tables, versions
from earned.store.facts import list_facts
from earned.store.records import Records
from earned.tailor.impact import score_bullets
from earned.workflow import example
from earned.workflow.applicant import Applicant, stored_applicant, uploaded_applicant
from earned.workflow.context import Context
from earned.workflow.corrections import correct_master
from earned.workflow.facts import confirm_about
from earned.workflow.messages import shown_notices

LONGEST_FILE_NAME = 120


async def add_resume(context: Context, upload: File) -> ResumeView:
    """One of our exports leads to the resume that it came from, and stores nothing."""
    name = re.sub(r"[^\w .,()&+'-]", "", re.split(r"[\\/]", upload.name)[-1]).strip(" .")
    named = File(name=name[-LONGEST_FILE_NAME:] or "resume", data=upload.data)
    applicant = await uploaded_applicant(context, named)
    view = await show_resume(context, await context.write(_keep, applicant))
    return view.model_copy(update={"notices": shown_notices(*applicant.notices, *view.notices)})


async def add_pasted_resume(context: Context, text: str) -> ResumeView:
    if not text.strip():
        raise EarnedError("The resume is empty; paste its text or choose its file.")
    data = text.encode(errors="replace")
    return await add_resume(context, File(name="Pasted resume.txt", data=data))


async def list_resumes(context: Context) -> list[ResumeSummary]:
    return [_summary(row) for row in await context.read(Records.find, tables.resumes)]


async def show_resume(context: Context, resume_id: str) -> ResumeView:
    return await context.read(_view, resume_id)


async def original_file(context: Context, resume_id: str) -> File:
    master = await context.read(masters.newest_master, resume_id)
    return await context.read(masters.original_file, master.id)


async def original_text(context: Context, resume_id: str) -> str:
    return await uploaded_text(context, (await original_file(context, resume_id)).data)


async def original_picture(context: Context, resume_id: str) -> bytes:
    from earned.ingest.preview import stacked_pages

    data = (await original_file(context, resume_id)).data
    if not PDF.search(data[:1024]):
        raise NotFoundError("Only a PDF has a picture; read this resume's text instead.")
    return await context.parse(stacked_pages, data)


async def uploaded_text(context: Context, data: bytes) -> str:
    return await context.parse(file_text, data, "file")


async def correct(
    context: Context, resume_id: str, version_id: str, correction: Correction
) -> ResumeView:
    value = " ".join(typed_text(correction.value, "correction", MAX_PASSAGE_CHARACTERS).split())
    typed = correction.model_copy(update={"value": value})
    await context.write(correct_master, resume_id, version_id, typed)
    return await show_resume(context, resume_id)


async def confirm(context: Context, resume_id: str, text: str, entry_id: str | None) -> FactView:
    master = await context.read(masters.newest_master, resume_id)
    return _fact_view(await confirm_about(context, master.content, text, entry_id))


def applicant_of(records: Records, resume_id: str) -> Applicant:
    return stored_applicant(records, masters.newest_master(records, resume_id).id)


def _keep(records: Records, applicant: Applicant) -> str:
    """An earlier file, uploaded again, becomes the newest version once more."""
    master = applicant.master or masters.keep_master(records, applicant.upload, applicant.resume)
    is_newest = masters.newest_master(records, master.resume_id).content == master.content
    if not is_newest and records.newest(tables.masters, blob_id=applicant.upload.sha256):
        versions.restore_version(records, master.id)
    return master.resume_id


def _summary(row: RowMapping) -> ResumeSummary:
    return ResumeSummary(
        id=row["id"],
        file_name=row["file_name"],
        name=row["person"].name,
        is_example=row["file_name"] == example.RESUME_NAME,
        created_at=row["created_at"],
    )


def _view(records: Records, resume_id: str) -> ResumeView:
    master = masters.newest_master(records, resume_id)
    [row] = records.find(tables.resumes, id=resume_id)
    return ResumeView(
        **dict(_summary(row)),
        version_id=master.id,
        content=master.content,
        is_pdf=bool(PDF.search(masters.original_file(records, master.id).data[:1024])),
        impacts=score_bullets(master.content),
        facts=tuple(map(_fact_view, list_facts(records, Person.of(master.content)))),
        history=versions.version_steps(records, resume_id=resume_id),
        notices=shown_notices(*stored_applicant(records, master.id).notices),
    )


def _fact_view(fact: KeptFact) -> FactView:
    return FactView(id=fact.id, text=fact.text, role=fact.role.label if fact.role else "")

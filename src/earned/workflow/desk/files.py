"""An application's documents. A download is recorded, and a preview is not."""

import re
from asyncio import to_thread
from dataclasses import replace
from typing import Literal

from earned.domain.design import Design
from earned.domain.errors import EarnedError, NotFoundError
from earned.domain.history import File
from earned.domain.views import FileSet
from earned.export.pdf import letter_pdf, resume_pdf
from earned.letter.builtin import Draft
from earned.review.ats import ats_checks
from earned.store.applications import file_runs, stored_files
from earned.store.desks import change_desk
from earned.store.records import Records
from earned.tailor.arrangement import least_relevant_first
from earned.verify.letterhead import as_letter
from earned.verify.second_opinion import SecondOpinion
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, digest, keep_derived, open_case
from earned.workflow.desk.letter import grounds_of
from earned.workflow.desk.tailoring import workspace_of
from earned.workflow.documents import Request, make_documents
from earned.workflow.results import OWN_LAYOUT
from earned.workflow.resume_files import export_tailored
from earned.workflow.tailor import warnings
from earned.workflow.writing import CheckedLetter

NO_SUCH_FILE = "This application has no such file; reload to see those that it has."


async def set_design(context: Context, application_id: str, design: Design) -> Design:
    await context.write(lambda records: change_desk(records, application_id, design=design))
    return design


async def preview(
    context: Context, application_id: str, document: Literal["letter", "resume"]
) -> bytes:
    from earned.ingest.preview import stacked_pages

    case = await context.read(open_case, application_id)

    def drawn() -> bytes:
        design = case.desk.design
        if document == "resume":
            return stacked_pages(resume_pdf(case.version.content, design).data)
        letter, resume = as_letter(case.sheet.text), case.applicant.resume
        return stacked_pages(letter_pdf(letter, resume, case.job, design, context.today).data)

    return await to_thread(drawn)


async def download(context: Context, application_id: str, name: str) -> File:
    case = await context.read(open_case, application_id)
    if name not in downloads(case):
        raise NotFoundError(NO_SUCH_FILE)
    await keep_current_files(context, case)
    return await context.read(_named_file, case.id, None, name)


async def earlier_file(context: Context, application_id: str, number: int, name: str) -> File:
    return await context.read(_named_file, application_id, number, name)


async def keep_current_files(context: Context, case: Case) -> tuple[str, ...]:
    """Adds a set of files, unless the newest is current. Gives what should be said of them."""
    desk, basis = case.desk, _files_basis(context, case)
    if case.is_fresh("files", basis):
        return desk.file_notices
    workspace = await workspace_of(context, case)
    if sheet := desk.sheet:
        grounds, typed = grounds_of(case), as_letter(sheet.text)
        checked = CheckedLetter(
            Draft(typed, sheet.left_out, ()),
            await to_thread(grounds.check, context, typed.text),
            grounds.sources,
            grounds.confirmed,
            sheet.authorship,
            SecondOpinion(questions=sheet.questions),
        )
        earlier = (*(desk.findings.notices if desk.findings else ()), *sheet.notices)
        request = Request(workspace, checked, desk.design, sheet.research, earlier, sheet.usage)
        notices = (await make_documents(context, request)).file_notices
    else:
        notices = (await export_tailored(context, workspace, desk.design)).notices
    await context.write(keep_derived, case.id, {"files": basis}, {"file_notices": notices})
    return notices


def current_file_notices(context: Context, case: Case) -> tuple[str, ...]:
    notices = case.desk.file_notices
    return notices if notices and case.is_fresh("files", _files_basis(context, case)) else ()


def _files_basis(context: Context, case: Case) -> str:
    letter = (grounds_of(case), case.sheet.text) if case.desk.sheet else None
    return digest(letter, case.version.id, case.desk.design, case.desk.fit, context.today)


async def with_review(context: Context, case: Case) -> Case:
    """The ATS checks, and what is unsupported or too long, for the resume as it stands."""
    desk, resume = case.desk, case.version.content
    basis = digest(case.version.id, case.fit_basis, desk.design)
    if desk.fit is None or case.is_fresh("review", basis):
        return case
    order = await to_thread(least_relevant_first, resume, case.job, desk.fit)
    try:
        pdf = await to_thread(resume_pdf, resume, desk.design, order)
        ats, notice = await to_thread(ats_checks, resume, desk.fit, pdf.data, pdf.pages), pdf.notice
    except EarnedError as error:  # A character that no font has must not hide the letter too.
        ats, notice, basis = (), str(error), ""
    unsupported = await warnings(await workspace_of(context, case))
    parts = {"ats": ats, "resume_notices": (*unsupported, notice)}
    await context.write(keep_derived, case.id, {"review": basis}, parts)
    return replace(case, desk=desk.model_copy(update=parts))


def downloads(case: Case) -> tuple[str, ...]:
    is_word = case.applicant.upload.name.lower().endswith(".docx")
    own_layout = [OWN_LAYOUT] if is_word and case.version.application_id else []
    resume = ("resume.pdf", "resume.docx", *own_layout)
    if case.desk.sheet is None:
        return resume
    return ("letter.pdf", "letter.docx", "letter.txt", *resume, "report.html")


def file_sets(records: Records, case: Case) -> tuple[FileSet, ...]:
    """A run that wrote only some files stands with the newest of the others."""
    sets, names = [], set[str]()
    for number, (moment, files) in enumerate(file_runs(records, case.id).items(), start=1):
        names |= files.keys()
        is_sent = number == case.desk.sent_set
        sets.append(
            FileSet(number=number, created_at=moment, names=tuple(sorted(names)), is_sent=is_sent)
        )
    return tuple(reversed(sets))


def _named_file(records: Records, application_id: str, number: int | None, name: str) -> File:
    """Under a name that tells it from the other letters in a downloads folder."""
    case = open_case(records, application_id)
    data = stored_files(records, application_id, number, name).get(name)
    if data is None:
        raise NotFoundError(NO_SUCH_FILE)
    person = case.applicant.resume.contact.name.partition(",")[0]
    words = re.findall(r"\w+", f"{person[:40]} {case.job.company[:40]}")
    return File(name="-".join((*words, name)), data=data)

"""The main job's last stages: documents and review."""

from asyncio import to_thread
from dataclasses import dataclass

from earned.domain.application import ApplicationReport
from earned.domain.design import Design
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.resume import Resume
from earned.domain.source import Research
from earned.domain.writing import Usage
from earned.export.docx import letter_docx
from earned.export.pdf import letter_pdf
from earned.export.report import report_html
from earned.review.ats import ats_checks
from earned.review.interview import prepare_interview
from earned.telemetry import traced
from earned.workflow.context import Context
from earned.workflow.resume_files import keep_sent, tailored_files
from earned.workflow.tailor import Workspace
from earned.workflow.writing import CheckedLetter


@dataclass(frozen=True)
class Request:
    workspace: Workspace
    """The applicant and the posting, with the tailoring that the user accepted."""
    letter: CheckedLetter
    design: Design
    research: Research
    notices: tuple[str, ...]
    """Of the lookups and the language models."""
    usage: Usage | None


@dataclass(frozen=True)
class Application:
    report: ApplicationReport
    files: dict[str, bytes]
    """By name, all but `report.json`, which is the report itself."""
    file_notices: tuple[str, ...]


@traced("documents")
async def make_documents(context: Context, request: Request) -> Application:
    workspace, design = request.workspace, request.design
    # The letter rests on the master; only the exported resume is the tailored one.
    resume, job, fit = workspace.applicant.resume, workspace.job, workspace.fit
    letter = request.letter
    draft, check = letter.draft, letter.check

    context.progress("Making the documents")
    files, letter_notice = await to_thread(letter_files, context, draft.letter, resume, job, design)
    made = await tailored_files(context, workspace, design)
    files |= made.files

    context.progress("Reviewing")
    notices = (
        *workspace.applicant.notices,
        *request.notices,
        *check.notices,
        *fit.notices,
        *draft.notices,
        letter_notice,
        *made.notices,
        *workspace.notices,
    )
    report = ApplicationReport(
        written_on=context.today,
        resume=resume,
        job=job,
        sources=letter.sources,
        research=request.research,
        confirmed=letter.confirmed,
        fit=fit,
        letter=draft.letter,
        check=check,
        left_out=draft.left_out,
        ats=await to_thread(
            ats_checks, workspace.version.content, fit, made.pdf.data, made.pdf.pages
        ),
        interview=letter.opinion.sharpened(prepare_interview(check, fit, resume, job)),
        tailoring=workspace.report,
        authorship=letter.authorship,
        usage=request.usage,
        design=design,
        notices=tuple(dict.fromkeys(filter(None, notices))),
    )
    files["letter.txt"] = draft.letter.text.encode()
    files["report.html"] = (await to_thread(report_html, report)).encode()
    await context.write(keep_sent, workspace.application.id, files)
    return Application(report, files, tuple(filter(None, (letter_notice, *made.notices))))


def letter_files(
    context: Context, letter: Letter, resume: Resume, job: Job, design: Design
) -> tuple[dict[str, bytes], str]:
    """The PDF and DOCX by name, and a notice if the letter is over one page."""
    pdf = letter_pdf(letter, resume, job, design, context.today)
    docx = letter_docx(letter, resume, job, design, context.today)
    return {"letter.pdf": pdf.data, "letter.docx": docx}, pdf.notice

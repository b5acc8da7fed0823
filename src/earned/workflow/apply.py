"""The main job: fit, draft, verdicts, documents, review."""

from asyncio import to_thread
from dataclasses import dataclass, field

from earned.domain.application import ApplicationReport
from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.history import BlockedText, Generation
from earned.domain.job import Job
from earned.domain.letter import Answers, Letter, LetterOptions
from earned.domain.resume import Resume
from earned.export.docx import letter_docx
from earned.export.pdf import letter_pdf
from earned.export.report import report_html
from earned.letter.answers import answer_facts
from earned.letter.builtin import write_letter
from earned.review.ats import ats_checks
from earned.review.interview import prepare_interview
from earned.store.applications import log_generation, save_letter
from earned.store.records import Records
from earned.workflow.analyze import fit_of
from earned.workflow.context import Context
from earned.workflow.resume_files import keep_sent, tailored_files
from earned.workflow.tailor import Workspace


@dataclass(frozen=True)
class Request:
    workspace: Workspace
    """The applicant and the posting, with the tailoring that the user accepted."""
    sources: tuple[str, ...] = ()
    answers: Answers = field(default_factory=Answers)
    options: LetterOptions = field(default_factory=LetterOptions)
    design: Design = field(default_factory=Design)


@dataclass(frozen=True)
class Application:
    report: ApplicationReport
    files: dict[str, bytes]
    """By name, all but `report.json`, which is the report itself."""


async def apply(context: Context, request: Request) -> Application:
    workspace, design = request.workspace, request.design
    # The letter rests on the master; only the exported resume is the tailored one.
    resume, job, fit = workspace.applicant.resume, workspace.job, workspace.fit
    answered = answer_facts(request.answers)
    confirmed = (*workspace.applicant.confirmed, *answered)
    if answered:
        fit = await to_thread(fit_of, context, resume, job, confirmed)

    context.progress("Writing and checking the letter")
    verifier = await to_thread(context.verifier, resume, job, request.sources, confirmed)
    draft = await to_thread(
        write_letter, resume, job, fit, request.sources, request.answers, request.options,
        today=context.today, check=verifier.check,
    )  # fmt: skip
    check = await to_thread(verifier.check, draft.letter.text)
    if check.blocked:
        raise EarnedError(
            f"No letter could be written that passes the check ({check.blocked[0].reasons[0]}); "
            "see what was read from the resume with `earned parse`."
        )

    context.progress("Making the documents")
    files, letter_notice = await to_thread(letter_files, context, draft.letter, resume, job, design)
    made = await tailored_files(context, workspace, design)
    files |= made.files

    context.progress("Reviewing")
    notices = (
        *workspace.applicant.notices,
        *check.notices,
        *fit.notices,
        *draft.notices,
        letter_notice,
        *made.notices,
    )
    report = ApplicationReport(
        written_on=context.today,
        resume=resume,
        job=job,
        sources=request.sources,
        confirmed=confirmed,
        fit=fit,
        letter=draft.letter,
        check=check,
        left_out=draft.left_out,
        ats=await to_thread(
            ats_checks, workspace.version.content, fit, made.pdf.data, made.pdf.pages
        ),
        interview=prepare_interview(check, fit, resume, job),
        tailoring=workspace.report,
        design=design,
        notices=tuple(dict.fromkeys(filter(None, notices))),
    )
    files["letter.txt"] = draft.letter.text.encode()
    files["report.html"] = report_html(report).encode()
    await context.write(_keep, workspace.application.id, report, files)
    return Application(report, files)


def _keep(
    records: Records, application_id: str, report: ApplicationReport, files: dict[str, bytes]
) -> None:
    save_letter(records, application_id, report.job, report.sources, report.letter)
    keep_sent(records, application_id, files)
    generation = Generation(
        kind="letter",
        writer="rules",
        passed=tuple(claim.text for claim in report.check.claims),
        blocked=tuple(
            BlockedText(text=claim.text, bucket=claim.objections[0].rule, reasons=claim.reasons)
            for claim in report.left_out
        ),
    )
    log_generation(records, application_id, generation)


def letter_files(
    context: Context, letter: Letter, resume: Resume, job: Job, design: Design
) -> tuple[dict[str, bytes], str]:
    """The PDF and DOCX by name, and a notice if the letter is over one page."""
    pdf = letter_pdf(letter, resume, job, design, context.today)
    docx = letter_docx(letter, resume, job, design, context.today)
    return {"letter.pdf": pdf.data, "letter.docx": docx}, pdf.notice

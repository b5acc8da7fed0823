"""The main job: fit, draft, verdicts, documents, review."""

from asyncio import to_thread
from dataclasses import dataclass, field

from earned.domain.application import ApplicationReport
from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.fit import POINTS, Fit
from earned.domain.job import Job
from earned.domain.letter import Answers, Letter, LetterOptions
from earned.domain.resume import Resume
from earned.export.docx import letter_docx, resume_docx
from earned.export.pdf import letter_pdf, resume_pdf
from earned.export.report import report_html
from earned.letter.answers import answer_facts
from earned.letter.builtin import write_letter
from earned.review.ats import ats_checks
from earned.review.interview import prepare_interview
from earned.workflow.analyze import fit_of
from earned.workflow.context import Context


@dataclass(frozen=True)
class Request:
    resume: Resume
    job: Job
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
    resume, job, design = request.resume, request.job, request.design
    confirmed = answer_facts(request.answers)

    context.progress("Matching the requirements")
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
    pdf = await to_thread(resume_pdf, resume, design, _least_relevant_first(resume, fit))
    files["resume.pdf"] = pdf.data
    files["resume.docx"] = await to_thread(resume_docx, resume, design)

    context.progress("Reviewing")
    notices = (
        *resume.notices,
        *check.notices,
        *fit.notices,
        *draft.notices,
        letter_notice,
        pdf.notice,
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
        ats=await to_thread(ats_checks, resume, fit, pdf.data, pdf.pages),
        interview=prepare_interview(check, fit, resume, job),
        design=design,
        notices=tuple(dict.fromkeys(filter(None, notices))),
    )
    files["letter.txt"] = draft.letter.text.encode()
    files["report.html"] = report_html(report).encode()
    return Application(report, files)


def letter_files(
    context: Context, letter: Letter, resume: Resume, job: Job, design: Design
) -> tuple[dict[str, bytes], str]:
    """The PDF and DOCX by name, and a notice if the letter is over one page."""
    pdf = letter_pdf(letter, resume, job, design, context.today)
    docx = letter_docx(letter, resume, job, design, context.today)
    return {"letter.pdf": pdf.data, "letter.docx": docx}, pdf.notice


def _least_relevant_first(resume: Resume, fit: Fit) -> list[str]:
    """Bullet ids by the fit they earn; among equals, the one further down the page first."""
    earned = {bullet.id: 0 for entry in resume.entries()[::-1] for bullet in entry.bullets[::-1]}
    for match in fit.requirements:
        for fact in match.evidence:
            if fact.id in earned:
                earned[fact.id] += POINTS[match.status]
    return sorted(earned, key=earned.__getitem__)

"""ATS checks and interview questions, for an application or for papers that are not stored."""

from asyncio import to_thread

from earned.domain.claim import CheckReport
from earned.domain.design import Design
from earned.domain.fit import Fit
from earned.domain.review import AtsCheck, InterviewPrep
from earned.export.pdf import resume_pdf
from earned.review.ats import ats_checks
from earned.review.interview import prepare_interview
from earned.workflow.assistant.letters import given_draft
from earned.workflow.assistant.papers import Papers, fit_for
from earned.workflow.context import Context

KEYWORD_CHECK = "Posting keywords"
NO_LETTER = "There is no letter yet, so only the gaps are covered; give `letter` for its questions."
BLOCKED = "Blocked sentences have no question; evidence_validator says what is wrong with them."


async def ats(context: Context, papers: Papers) -> list[AtsCheck]:
    fit = await fit_for(context, papers) if papers.job else Fit(requirements=())
    design = papers.case.desk.design if papers.case else Design()
    pdf = await to_thread(resume_pdf, papers.tailored, design)
    checks = await to_thread(ats_checks, papers.tailored, fit, pdf.data, pdf.pages)
    return [check for check in checks if papers.job or check.name != KEYWORD_CHECK]


async def interview(
    context: Context, papers: Papers, letter: str
) -> tuple[InterviewPrep, tuple[str, ...]]:
    fit, sheet = await fit_for(context, papers), papers.case and papers.case.desk.sheet
    text = given_draft(letter) if letter else sheet.text if sheet else ""
    check = await to_thread(papers.grounds.check, context, text) if text else CheckReport(claims=())
    notices = (*check.notices, *[NO_LETTER] * (not text), *[BLOCKED] * bool(check.blocked))
    return prepare_interview(check, fit, papers.applicant.resume, papers.posting), notices

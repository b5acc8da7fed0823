"""How the resume will be read by a tracking system, and the letter by an interviewer."""

from typing import Annotated

from pydantic import Field

from earned.mcp.arguments import ApplicationId, PostingArgument, ResumeArgument, read_papers
from earned.mcp.caller import Call, context_of
from earned.mcp.views import Quote, Result, View, quotes


class AtsResult(View):
    name: str
    passed: bool
    reason: str
    remedy: str = ""


class AtsReport(Result):
    checks: list[AtsResult]


async def ats_readiness(
    call: Call,
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
) -> AtsReport:
    """Run five checks of how an applicant tracking system will read the resume. There is no score.

    It tests the PDF that Earned would export, with any applied edits: text order, contact details,
    headings and dates, length and, given a posting, the keywords that the applicant really has.
    """
    from earned.workflow.assistant.review import ats

    papers = await read_papers(call, resume, posting, application_id)
    checks = await ats(context_of(call), papers)
    return AtsReport(
        checks=[AtsResult(**check.model_dump()) for check in checks],
        notices=list(papers.applicant.notices),
    )


class Question(View):
    claim: str
    question: str
    evidence: list[Quote]
    caution: str = Field("", description="What not to overstate.")


class Gap(View):
    requirement: str
    question: str
    advice: str
    evidence: list[Quote] = Field([])


class Defence(Result):
    questions: list[Question]
    gaps: list[Gap]


async def interview_defence(
    call: Call,
    letter: Annotated[str, Field(description="Default: the application's stored letter.")] = "",
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
) -> Defence:
    """Give the interview question behind each claim in a letter, and an honest answer to each gap.

    Each comes with the evidence to answer from. Check any answer that you script with
    evidence_validator. Nothing is stored.
    """
    from earned.workflow.assistant.review import interview

    papers = await read_papers(call, resume, posting, application_id)
    prep, notices = await interview(context_of(call), papers, letter)
    return Defence(
        questions=[
            Question(**each.model_dump(exclude={"evidence"}), evidence=quotes(each.evidence))
            for each in prep.questions
        ],
        gaps=[
            Gap(**each.model_dump(exclude={"evidence"}), evidence=quotes(each.evidence))
            for each in prep.gaps
        ],
        notices=list(notices),
    )

"""Looking up the employer and the applicant's public work. What is found waits at the gate."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from earned.domain.job import Job
from earned.domain.source import Findings, Lookups, SourceKind
from earned.mcp.arguments import (
    ApplicationId,
    PostingArgument,
    ResumeArgument,
    kept_case,
    read_papers,
    read_posting,
)
from earned.mcp.caller import Call, context_of
from earned.mcp.views import Result, View

if TYPE_CHECKING:
    from earned.workflow.desk.case import Case

Website = Annotated[str, Field(description="The employer's own site, if you know it.")]

NOT_KEPT = "Nothing was stored. To use these, call again with an application_id."
TO_GATE = "None counts until approved: call source_filter with this application_id."


class SourceView(View):
    id: str
    about: Literal["employer", "applicant"]
    title: str
    url: str = ""
    standing: str = Field(description="Its tier, from 1 (most trusted) to 3, and its date.")
    held_back: str = Field("", description="Why it may be about another company.")
    excerpt: str
    recommended: bool
    approved: bool


class Sources(Result):
    application_id: str = ""
    sources: list[SourceView]


def listed(findings: Findings, case: "Case | None", next_step: str) -> Sources:
    approved = case.desk.decided if case else ()
    views = [
        SourceView(
            **source.model_dump(include={"id", "title", "url", "excerpt", "held_back"}),
            about="applicant" if source.kind is SourceKind.PROOF else "employer",
            standing=source.standing,
            recommended=source.is_recommended,
            approved=source.id in approved,
        )
        for source in findings.sources
    ]
    return Sources(
        application_id=case.id if case else "",
        sources=views,
        notices=list(findings.notices),
        next_step=next_step if views else "",
    )


async def company_research(
    call: Call,
    application_id: ApplicationId = "",
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    company: Annotated[str, Field(description="The employer, if the posting lacks it.")] = "",
    website: Website = "",
) -> Sources:
    """Search the web for pages about the employer, each with its tier, date and an excerpt.

    Only the employer's name and the job title leave the machine. A `company` or `posting` alone is
    enough to look; with an application, the pages then wait for approval in source_filter.
    """
    from earned.workflow.assistant import gate
    from earned.workflow.sources import find_sources

    context, lookups = context_of(call), Lookups(research=True, website=website)
    if application_id or resume:
        case = await kept_case(call, resume, posting, application_id, company)
        found = await find_sources(context, case.job, lookups)
        return listed(found, await gate.add_findings(context, case, found), TO_GATE)
    is_named_only = company.strip() and not posting
    job = (
        Job(company=company, text="")
        if is_named_only
        else await read_posting(call, posting, company)
    )
    return listed(await find_sources(context, job, lookups), None, NOT_KEPT)


async def github_proofer(
    call: Call,
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
) -> Sources:
    """Find the applicant's own public GitHub repositories that bear out the resume's technologies.

    It uses the profile link in the resume's contact details, and no other account. A repository
    becomes evidence only once the person approves it in source_filter. Finding none disproves
    nothing.
    """
    return await _proofs(call, resume, posting, application_id, Lookups(github=True))


async def huggingface_proofer(
    call: Call,
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
) -> Sources:
    """Find the applicant's public Hugging Face models, with their weights and download counts.

    It uses the profile link in the resume's contact details, and no other account. A model becomes
    evidence only once the person approves it in source_filter.
    """
    return await _proofs(call, resume, posting, application_id, Lookups(hugging_face=True))


async def _proofs(
    call: Call, resume: str, posting: str, application_id: str, lookups: Lookups
) -> Sources:
    from earned.workflow.assistant import gate
    from earned.workflow.assistant.papers import keep
    from earned.workflow.sources import find_proofs

    context, papers = context_of(call), await read_papers(call, resume, posting, application_id)
    found = await find_proofs(context, papers.applicant.resume, lookups)
    if papers.job is None:
        return listed(found, None, NOT_KEPT)
    return listed(
        found, await gate.add_findings(context, await keep(context, papers), found), TO_GATE
    )

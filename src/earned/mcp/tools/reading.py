"""Reading a resume and a posting, and finding earlier work."""

from datetime import date
from typing import Annotated

from pydantic import Field

from earned.domain.fit import Fit, MatchStatus
from earned.domain.history import Status
from earned.domain.job import Job
from earned.domain.resume import Section, SectionKind
from earned.mcp.arguments import (
    ApplicationId,
    PostingArgument,
    ResumeArgument,
    kept_case,
    read_posting,
    read_resume,
)
from earned.mcp.caller import Call, context_of
from earned.mcp.views import Quote, Result, View, quotes


class EntryView(View):
    title: str = ""
    organization: str = ""
    detail: str = ""
    dates: str = ""
    bullets: list[str] = Field([])


class SectionView(View):
    kind: SectionKind
    lines: list[str] = Field([])
    entries: list[EntryView] = Field([])


class ParsedResume(Result):
    resume_id: str = Field(description="Pass it as `resume` to any tool.")
    name: str
    sections: list[SectionView]
    confirmed_facts: list[str] = Field([])


async def parse_resume(call: Call, resume: ResumeArgument) -> ParsedResume:
    """Read and store a resume: text, Markdown or JSON Resume, or on stdio a PDF or DOCX file.

    Use it to see the text of a file or a stored resume, or to check what was read. Other tools do
    not need it first.
    """
    from earned.workflow.resumes import add_resume

    applicant = await read_resume(call, resume)
    master, context = applicant.master, context_of(call)
    return ParsedResume(
        resume_id=master.resume_id if master else (await add_resume(context, applicant.upload)).id,
        name=applicant.resume.contact.name,
        sections=[_section(section) for section in applicant.resume.sections],
        confirmed_facts=[fact.text for fact in applicant.confirmed],
        notices=list(applicant.notices),
    )


def _section(section: Section) -> SectionView:
    entries = [
        EntryView(
            title=entry.title or ("" if entry.organization else entry.heading),
            organization=entry.organization,
            detail=entry.detail,
            dates=entry.period.text,
            bullets=[passage.text for passage in entry.passages],
        )
        for entry in section.entries
    ]
    return SectionView(kind=section.kind, lines=[e.text for e in section.lines], entries=entries)


class RequirementView(View):
    text: str
    required: bool
    status: MatchStatus | None = None
    reason: str = ""
    evidence: list[Quote] = Field([])


class Analysis(Result):
    application_id: str = ""
    resume_id: str = ""
    title: str
    company: str
    score: int | None = Field(None, description="The fit, from 0 to 100.")
    assessment: str = ""
    blockers: list[str] = Field([], description="Mandatory papers that the resume does not show.")
    requirements: list[RequirementView]
    conditions: list[str] = Field([])
    about_employer: list[str] = Field([], description="What a letter may say of the employer.")


async def jd_analyzer(
    call: Call,
    posting: PostingArgument = "",
    resume: ResumeArgument = "",
    application_id: ApplicationId = "",
    company: Annotated[str, Field(description="Only if it was misread or is missing.")] = "",
    title: Annotated[str, Field(description="The job title, likewise.")] = "",
) -> Analysis:
    """List a job posting's requirements and, given a resume, match each to quoted evidence.

    Start here. With a resume it scores the fit, and stores an application whose `application_id`
    other tools take. Write from the evidence, and claim nothing whose status is MISSING.
    """
    from earned.workflow.desk.fit import with_fit

    if not application_id.strip() and not resume.strip():
        return _of_posting(await read_posting(call, posting, company, title))
    case = await kept_case(call, resume, posting, application_id, company, title)
    fit = (await with_fit(context_of(call), case)).desk.fit
    assert fit
    return _of_posting(case.job).model_copy(
        update=_of_fit(fit)
        | {
            "application_id": case.id,
            "resume_id": case.application.resume_id,
            "notices": [*case.applicant.notices, *fit.notices],
            "next_step": "Draft from this evidence and call evidence_validator.",
        }
    )


def _of_posting(job: Job) -> Analysis:
    return Analysis(
        title=job.title,
        company=job.company,
        requirements=[RequirementView(text=r.text, required=r.required) for r in job.requirements],
        conditions=list(job.conditions),
        about_employer=list(job.about),
        next_step="Call again with `resume` to match these to evidence.",
    )


def _of_fit(fit: Fit) -> dict[str, object]:
    requirements = [
        RequirementView(
            text=match.text,
            required=match.required,
            status=match.status,
            reason="" if match.status is MatchStatus.STRONG_MATCH else match.reason,
            evidence=quotes(match.evidence),
        )
        for match in fit.requirements
    ]
    return {
        "score": fit.score,
        "assessment": fit.assessment,
        "blockers": list(fit.blockers),
        "requirements": requirements,
    }


class ApplicationRow(View):
    application_id: str
    title: str
    company: str
    status: Status
    started: date
    resume_id: str


class ResumeRow(View):
    resume_id: str
    name: str
    file_name: str


class Listing(View):
    resumes: list[ResumeRow]
    applications: list[ApplicationRow]
    pages: int


async def list_applications(
    call: Call, page: Annotated[int, Field(ge=1, le=100_000)] = 1
) -> Listing:
    """List the person's stored resumes and applications, newest first, with their ids.

    Use it to continue earlier work, or to find a resume that they added in the web app.
    """
    from earned.workflow.desk import tracking
    from earned.workflow.resumes import list_resumes

    context = context_of(call)
    found = await tracking.list_applications(context, page=page)
    resumes = [each for each in await list_resumes(context) if not each.is_example]
    return Listing(
        resumes=[ResumeRow(resume_id=r.id, name=r.name, file_name=r.file_name) for r in resumes],
        applications=[
            ApplicationRow(
                **each.model_dump(include={"title", "company", "status", "resume_id"}),
                application_id=each.id,
                started=each.created_at.date(),
            )
            for each in found.items
        ],
        pages=found.pages,
    )

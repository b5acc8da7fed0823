"""A resume and a posting as the caller gave them, with whatever is stored for the pair."""

from asyncio import to_thread
from dataclasses import dataclass, replace

from earned.domain.errors import EarnedError
from earned.domain.fit import Fit
from earned.domain.history import content_digest
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.store import tables
from earned.store.applications import posting_digest
from earned.store.records import Records
from earned.store.versions import get_version
from earned.workflow.analyze import fit_of
from earned.workflow.applicant import Applicant
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, open_case
from earned.workflow.desk.fit import current_fit
from earned.workflow.desk.receipts import Grounds
from earned.workflow.tailor import start_application
from earned.workflow.writing import with_answers


@dataclass(frozen=True)
class Papers:
    applicant: Applicant
    job: Job | None = None
    case: Case | None = None

    @property
    def posting(self) -> Job:
        if self.job is None:
            raise EarnedError("This needs a `posting` as well, or an `application_id`.")
        return self.job

    @property
    def tailored(self) -> Resume:
        return self.case.version.content if self.case else self.applicant.resume

    @property
    def grounds(self) -> Grounds:
        if self.case:
            return grounds_at_gate(self.case)
        return Grounds(self.applicant.resume, self.job, (), self.applicant.confirmed)


def grounds_at_gate(case: Case) -> Grounds:
    """What a new text may rest on, which can be more or less than the stored letter did."""
    desk, resume = case.desk, case.applicant.resume
    confirmed = with_answers(case.applicant, desk.wishes)
    if desk.findings is None:
        return Grounds(resume, case.job, case.application.sources, confirmed)
    approved = desk.findings.approve(desk.decided)
    return Grounds(resume, case.job, approved.texts, (*confirmed, *approved.proofs))


async def stored_papers(context: Context, application_id: str) -> Papers:
    return _of(await context.read(open_case, application_id))


async def given_papers(context: Context, applicant: Applicant, job: Job | None) -> Papers:
    """Stores nothing. The same texts lead to the same application as its id does."""
    case = await context.read(_find, applicant, job) if job and context.has_store else None
    if case is None:
        return Papers(applicant, job)
    return replace(_of(case), applicant=replace(case.applicant, notices=applicant.notices))


async def keep(context: Context, papers: Papers, company: str = "", title: str = "") -> Case:
    """The application, started if it is new, and renamed if names are given."""
    job = papers.posting
    named = job.renamed(company, title)
    if papers.case and named == job:
        return papers.case

    def start(records: Records) -> Case:
        if papers.case is None:
            return open_case(records, start_application(records, papers.applicant, named)[0].id)
        records.change(tables.applications, papers.case.id, job=named)
        return open_case(records, papers.case.id)

    return await context.write(start)


async def fit_for(context: Context, papers: Papers) -> Fit:
    if papers.case:
        return await current_fit(context, papers.case)
    applicant = papers.applicant
    return await to_thread(fit_of, context, applicant.resume, papers.posting, applicant.confirmed)


def _of(case: Case) -> Papers:
    return Papers(case.applicant, case.job, case)


def _find(records: Records, applicant: Applicant, job: Job) -> Case | None:
    wanted = content_digest(applicant.resume)
    for row in records.find(tables.applications, posting_sha256=posting_digest(job)):
        if content_digest(get_version(records, row["master_id"]).content) == wanted:
            return open_case(records, row["id"])
    return None

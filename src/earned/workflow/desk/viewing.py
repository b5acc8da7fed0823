"""One application as a whole, and its progress as it goes."""

from asyncio import sleep
from collections.abc import AsyncIterator

from earned.domain.desk import Desk, Progress
from earned.domain.source import Findings
from earned.domain.views import ApplicationView, GateView, SourceSwitch
from earned.domain.writing import BUILT_IN
from earned.store.desks import get_progress
from earned.store.records import Records
from earned.workflow.context import Context
from earned.workflow.desk import files
from earned.workflow.desk.case import Case, open_case
from earned.workflow.desk.fit import with_fit
from earned.workflow.desk.letter import letter_view, with_receipts
from earned.workflow.desk.tailoring import tailoring_view
from earned.workflow.messages import shown_notices

POLL_SECONDS = 0.1


async def show_application(context: Context, application_id: str) -> ApplicationView:
    """Whatever has gone stale is first made again. No language model is asked."""
    case = await context.read(open_case, application_id)
    if not case.progress.is_working:
        case = await files.with_review(context, await _with_shown_fit(context, case))
    if case.desk.sheet:
        case = await with_receipts(context, case)
    return await context.read(_view, case, files.current_file_notices(context, case))


async def show_progress(context: Context, application_id: str) -> Progress:
    return await context.read(get_progress, application_id)


async def follow_progress(context: Context, application_id: str) -> AsyncIterator[Progress]:
    """Each change, until the work stops. It reads the store, so the work may be anywhere."""
    last = None
    while last is None or last.is_working:
        await sleep(POLL_SECONDS if last else 0)
        if (progress := await show_progress(context, application_id)) != last:
            yield (last := progress)


async def _with_shown_fit(context: Context, case: Case) -> Case:
    """A language model's reading stands until the letter is next written."""
    fit = case.desk.fit
    return case if fit and fit.reader != BUILT_IN else await with_fit(context, case)


def _view(records: Records, case: Case, file_notices: tuple[str, ...]) -> ApplicationView:
    application, desk, gate = case.application, case.desk, _gate(case.desk)
    fit_notices = desk.fit.notices if desk.fit else ()
    return ApplicationView(
        id=case.id,
        resume_id=application.resume_id,
        title=case.job.title,
        company=case.job.company,
        status=application.status,
        stage=case.progress.stage,
        score=desk.fit.score if desk.fit else None,
        notes=application.notes,
        created_at=application.created_at,
        progress=case.progress,
        job=case.job,
        wishes=desk.wishes,
        design=desk.design,
        fit=desk.fit,
        gate=gate,
        letter=letter_view(case) if desk.sheet else None,
        tailoring=tailoring_view(records, case),
        ats=desk.ats,
        answers=desk.answers,
        downloads=files.downloads(case),
        file_sets=files.file_sets(records, case),
        notices=shown_notices(
            *case.applicant.notices,
            *gate.notices,
            *fit_notices,
            *desk.resume_notices,
            *file_notices,
        ),
    )


def _gate(desk: Desk) -> GateView:
    findings, lookups = desk.findings or Findings(), desk.lookups
    return GateView(
        sources=tuple(SourceSwitch(**dict(s), on=s.id in desk.on) for s in findings.sources),
        notices=shown_notices(*findings.notices),
        research=lookups.research,
        website=lookups.website,
        github=lookups.github,
        hugging_face=lookups.hugging_face,
    )

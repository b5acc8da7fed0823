"""The list of applications, and where each stands with its employer."""

from contextlib import suppress
from functools import partial

from earned.domain.errors import EarnedError
from earned.domain.history import Status
from earned.domain.views import ApplicationList, ApplicationSummary
from earned.store import listing, removal, tables
from earned.store.applications import file_runs
from earned.store.records import Records
from earned.workflow import history
from earned.workflow.context import Context
from earned.workflow.desk.case import open_case
from earned.workflow.desk.files import keep_current_files
from earned.workflow.desk.steps import fail

SEARCHED_WORDS = 10


async def list_applications(
    context: Context, status: Status | None = None, search: str = "", page: int = 1
) -> ApplicationList:
    search = " ".join(search.split()[:SEARCHED_WORDS])
    return await context.read(listing.application_page, status, search, page)


async def track(
    context: Context, application_id: str, status: Status | None, notes: str | None
) -> ApplicationSummary:
    """A letter that was pasted into a form, and never downloaded, is recorded all the same."""
    if status is Status.SENT and not await context.read(file_runs, application_id):
        with suppress(EarnedError):  # What cannot be printed can still have been sent.
            await keep_current_files(context, await context.read(open_case, application_id))
    await history.track(context, application_id, status, notes)
    return await context.read(listing.application_summary, application_id)


async def remove_application(context: Context, application_id: str) -> None:
    await fail(context, application_id, "It was deleted.")
    await context.write(removal.remove_application, application_id)


async def remove_resume(context: Context, resume_id: str) -> None:
    """Its applications go with it, so any that is waiting its turn gets its credit back."""
    of_resume = partial(Records.ids, resume_id=resume_id)
    for application_id in await context.read(of_resume, tables.applications):
        await fail(context, application_id, "It was deleted.")
    await context.write(removal.remove_resume, resume_id)

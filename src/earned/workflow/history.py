"""Looking back: versions of a resume, and what each application sent."""

from asyncio import to_thread
from dataclasses import dataclass

from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.history import Application, Difference, LoggedGeneration, Status, Version
from earned.domain.typed import typed_line, typed_text
from earned.store import applications, versions
from earned.store.desks import change_desk
from earned.store.masters import original_file
from earned.store.records import Records
from earned.tailor.comparison import compare
from earned.workflow import corrections
from earned.workflow.context import Context

LONGEST_NAME, LONGEST_NOTES = 100, 20_000


@dataclass(frozen=True)
class Dossier:
    application: Application
    runs: list[list[str]]
    """The names of the files that each run wrote, oldest first."""
    log: list[LoggedGeneration]


async def list_versions(context: Context, application_id: str | None) -> list[Version]:
    if application_id:
        await context.read(applications.get_application, application_id)
    return await context.read(versions.list_versions, application_id)


async def name_version(context: Context, version_id: str, name: str) -> Version:
    name = typed_line(name, "name", LONGEST_NAME)
    return await context.write(versions.name_version, version_id, name)


async def diff_versions(context: Context, first: str, second: str | None) -> list[Difference]:
    """From the first to the second or, given one, what that step changed."""
    new = await context.read(versions.get_version, second or first)
    if second:
        old = await context.read(versions.get_version, first)
    else:
        old = await context.read(versions.version_before, new)
    return await to_thread(compare, old.content, new.content)


async def restore_version(context: Context, version_id: str) -> tuple[Version, Version]:
    """The restored version, and the one to restore in order to undo this."""
    restored = await context.write(corrections.restore, version_id)
    return restored, await context.read(versions.version_before, restored)


async def version_files(
    context: Context, version_id: str, design: Design
) -> tuple[dict[str, bytes], tuple[str, ...]]:
    """A master as it was uploaded, or a tailored version's exports; and any notices."""
    from earned.workflow.resume_files import resume_files

    version = await context.read(versions.get_version, version_id)
    if version.application_id is None:
        original = await context.read(original_file, version.id)
        return {original.name: original.data}, ()
    application = await context.read(applications.get_application, version.application_id)
    made = await resume_files(context, application, version, design)
    return made.files, made.notices


async def list_applications(context: Context) -> list[Application]:
    return await context.read(applications.list_applications)


async def dossier(context: Context, application_id: str) -> Dossier:
    application = await context.read(applications.get_application, application_id)
    runs = await context.read(applications.file_runs, application.id)
    log = await context.read(applications.generation_log, application.id)
    return Dossier(application, [sorted(run) for run in runs.values()], log)


async def track(
    context: Context, application_id: str, status: Status | None, notes: str | None
) -> Application:
    notes = None if notes is None else typed_text(notes, "note", LONGEST_NOTES)
    return await context.write(_track, application_id, status, notes)


def _track(
    records: Records, application_id: str, status: Status | None, notes: str | None
) -> Application:
    """On leaving the draft status, the files last written are taken for the ones sent."""
    was_draft = applications.get_application(records, application_id).status is Status.DRAFT
    if status is Status.DRAFT:
        change_desk(records, application_id, sent_set=None)
    elif status and was_draft and status is not Status.WITHDRAWN:
        runs = applications.file_runs(records, application_id)
        change_desk(records, application_id, sent_set=len(runs) or None)
    return applications.track(records, application_id, status, notes)


async def sent_files(context: Context, application_id: str, run: int | None) -> dict[str, bytes]:
    """The newest of each file as of a run, counted from 1; by default the last."""
    await context.read(applications.get_application, application_id)
    runs = await context.read(applications.file_runs, application_id)
    if not runs:
        raise EarnedError("Nothing was written for that application yet; run `earned apply`.")
    if run is not None and not 1 <= run <= len(runs):
        raise EarnedError(f"There is no run {run}; choose one from 1 to {len(runs)}.")
    return await context.read(applications.stored_files, application_id, run)

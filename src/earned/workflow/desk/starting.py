"""Setting an application to work. Each function stores what is wanted, and returns at once."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

from earned.domain.desk import Desk, Progress, Stage
from earned.domain.errors import ConflictError, EarnedError
from earned.domain.letter import Wishes
from earned.domain.source import Findings, Lookups
from earned.store import tables
from earned.store.applications import get_application, open_application
from earned.store.desks import change_desk, get_desk, get_progress, set_progress
from earned.store.masters import newest_master
from earned.store.records import Records
from earned.workflow import credits, example
from earned.workflow.analyze import given_posting
from earned.workflow.context import Context
from earned.workflow.desk import background
from earned.workflow.desk.steps import ACTION
from earned.workflow.facts import require_own_answers
from earned.workflow.resumes import add_resume
from earned.workflow.sources import require_few, require_known
from earned.workflow.writing import require_possible

FEWEST_WORDS = 8


@dataclass(frozen=True)
class Order:
    """What the user asks of the writer."""

    wishes: Wishes = field(default_factory=Wishes)
    built_in: bool = False
    company: str = ""
    title: str = ""


async def start_application(
    context: Context, resume_id: str, posting: str, order: Order, lookups: Lookups
) -> str:
    """Gives the application's id. Asking for the same thing again leaves its letter alone."""
    _require_possible(context, order)
    await context.read(newest_master, resume_id)
    job = await given_posting(context, posting, order.company, order.title)
    if len(job.text.split()) < FEWEST_WORDS:
        raise EarnedError("That is too little to write from; paste the whole posting, or its link.")

    def begin(records: Records, run_id: str) -> tuple[str, bool]:
        master = newest_master(records, resume_id)
        before = records.ids(tables.applications, master_id=master.id)
        application = open_application(records, master, job)
        desk, progress = get_desk(records, application.id), get_progress(records, application.id)
        is_same = application.id in before and application.job == job
        is_same &= (desk.wishes, desk.lookups) == (order.wishes, lookups)
        is_begun = progress.is_working or desk.findings is not None
        if is_same and is_begun and progress.stage is not Stage.FAILED:
            return application.id, False
        parts = {"wishes": order.wishes, "built_in": order.built_in, **_looking_up(lookups)}
        _set_going(records, application.id, Stage.PREPARING, run_id, parts)
        records.change(tables.applications, application.id, job=job)
        return application.id, True

    return await _launch(context, begin, is_free=order.built_in or lookups.may_find)


async def start_example(context: Context) -> str:
    resume = await add_resume(context, example.resume())
    lookups = Lookups(given=(example.source(),))
    order = Order(built_in=context.is_account)  # Looking round should not cost a credit.
    return await start_application(context, resume.id, example.posting(), order, lookups)


async def wishes_of(context: Context, application_id: str) -> Wishes:
    return (await context.read(get_desk, application_id)).wishes


async def write_letter(
    context: Context, application_id: str, order: Order, approved: Collection[str] | None
) -> Progress:
    """Passes the gate, or writes again. None approves the sources that are switched on."""
    _require_possible(context, order)

    def plan(records: Records, desk: Desk) -> tuple[Stage, dict[str, Any]]:
        job = get_application(records, application_id).job.renamed(order.company, order.title)
        records.change(tables.applications, application_id, job=job)
        ids = require_known(desk.findings or Findings(), desk.on if approved is None else approved)
        is_prepared = desk.findings is not None or desk.lookups == Lookups()
        stage = Stage.WRITING if is_prepared else Stage.PREPARING
        return stage, {
            "wishes": order.wishes,
            "approved": ids if is_prepared else None,
            "is_gate_open": False,
        }

    return await _carry_on(context, application_id, plan, order.built_in)


async def add_sources(context: Context, application_id: str, lookups: Lookups) -> Progress:
    """What was asked for before stays. It ends at the gate, and writes nothing."""

    def plan(records: Records, desk: Desk) -> tuple[Stage, dict[str, Any]]:
        if lookups == Lookups():
            raise EarnedError(
                "There is nothing to add; paste a page or its link, or tick a search."
            )
        require_few((wider := desk.lookups + lookups).given)
        return Stage.PREPARING, {"lookups": wider, "stops_at_gate": True}

    return await _carry_on(context, application_id, plan, None)


async def propose_edits(context: Context, application_id: str, built_in: bool) -> Progress:
    return await _carry_on(context, application_id, lambda *_: (Stage.TAILORING, {}), built_in)


async def retry(context: Context, application_id: str, built_in: bool) -> Progress:
    failed_at = (await context.read(get_progress, application_id)).failed_at
    if failed_at is None:
        raise ConflictError("This application has not failed, so there is nothing to try again.")
    return await _carry_on(context, application_id, lambda *_: (failed_at, {}), built_in)


def _require_possible(context: Context, order: Order) -> None:
    require_possible(context.with_language_models(not order.built_in), order.wishes)


def _looking_up(lookups: Lookups) -> dict[str, Any]:
    return {"lookups": lookups, "findings": None, "approved": None, "stops_at_gate": False}


async def _carry_on(
    context: Context,
    application_id: str,
    plan: Callable[[Records, Desk], tuple[Stage, dict[str, Any]]],
    built_in: bool | None,
) -> Progress:
    """`built_in` is None for work that no language model writes."""

    def begin(records: Records, run_id: str) -> tuple[str, bool]:
        stage, parts = plan(records, get_desk(records, application_id))
        choice = {} if built_in is None else {"built_in": built_in}
        _set_going(records, application_id, stage, run_id, parts | choice)
        return application_id, True

    await context.read(get_progress, application_id)  # A wrong id is not a matter of credit.
    await _launch(context, begin, is_free=built_in is not False)
    return await context.read(get_progress, application_id)


def _set_going(
    records: Records, application_id: str, stage: Stage, run_id: str, parts: dict[str, Any]
) -> None:
    get_progress(records, application_id).require_idle()
    if wishes := parts.get("wishes"):
        require_own_answers(
            records, wishes.answers, get_desk(records, application_id).wishes.answers
        )
    change_desk(records, application_id, **parts)
    set_progress(records, application_id, Progress(stage=stage, run_id=run_id))


async def _launch(
    context: Context, begin: Callable[[Records, str], tuple[str, bool]], is_free: bool
) -> str:
    """The credit is taken first, so that a request without one changes nothing."""
    run_id, is_started = token_hex(8), False
    await credits.reserve(context, ACTION, run_id, built_in=is_free)
    try:
        application_id, is_started = await context.write(begin, run_id)
    finally:
        if not is_started:
            await credits.release(context, ACTION, run_id)
    if is_started:
        await background.start(context, application_id)
    return application_id

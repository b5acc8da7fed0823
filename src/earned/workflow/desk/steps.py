"""The background work. It starts from what is stored, so any process can run or rerun it."""

import logging
from asyncio import Queue, create_task, gather, get_running_loop
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from earned.domain.desk import Progress, Stage
from earned.domain.errors import EarnedError, NotFoundError
from earned.domain.source import Findings, SourceKind
from earned.store.desks import change_desk, get_progress, set_progress
from earned.store.records import Records
from earned.telemetry import traced
from earned.workflow import credits, tailor
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, keep_derived, open_case
from earned.workflow.desk.keeping import keep_written
from earned.workflow.messages import shown_error
from earned.workflow.stages import Stages

ACTION = "application"
MOST_ATTEMPTS = 3
KEPT_STOPPING = "The server stopped several times while working on this; try again."
BROKE = "Something went wrong on our side, and nothing of yours was lost; try again."

log = logging.getLogger(__name__)


class _SupersededError(Exception):
    """Another process finished this run, or the user has started a newer one."""


@dataclass(frozen=True)
class _Run:
    context: Context
    application_id: str
    run_id: str

    async def save(self, change: Callable[[Records], object], **progress: Any) -> None:
        """Only while this is still the application's run."""

        def fenced(records: Records) -> None:
            now = get_progress(records, self.application_id)
            if now.run_id != self.run_id or not now.is_working:
                raise _SupersededError
            change(records)
            set_progress(records, self.application_id, now.model_copy(update=progress))

        await self.context.write(fenced)

    async def note(self, **progress: Any) -> None:
        await self.save(lambda _: None, **progress)


async def advance(context: Context, application_id: str) -> None:
    """Works until the application needs its user. A failure is stored, not raised."""
    with suppress(NotFoundError, _SupersededError):
        progress = await context.read(get_progress, application_id)
        if not progress.is_working:  # It was queued twice.
            return
        try:
            await _work(_Run(context, application_id, progress.run_id), progress)
        except (NotFoundError, _SupersededError):
            raise
        except EarnedError as error:
            await fail(context, application_id, shown_error(error), progress.run_id)
        except Exception:
            log.exception("A step failed", extra={"run": progress.run_id})
            await fail(context, application_id, BROKE, progress.run_id)


async def fail(context: Context, application_id: str, message: str, run_id: str = "") -> None:
    """Ends the given run, or whichever is under way, and returns its credit."""
    with suppress(NotFoundError, _SupersededError):
        progress = await context.read(get_progress, application_id)
        run = _Run(context, application_id, run_id or progress.run_id)
        await credits.release(context, ACTION, run.run_id)
        await run.note(stage=Stage.FAILED, error=message, failed_at=progress.stage)


@traced("step")
async def _work(run: _Run, progress: Progress) -> None:
    if progress.attempts >= MOST_ATTEMPTS:
        raise EarnedError(KEPT_STOPPING)
    await run.note(attempts=progress.attempts + 1)
    async with _reporting(run) as context:
        case = await context.read(open_case, run.application_id)
        if case.progress.stage is Stage.PREPARING:
            await _prepare(run, context, case)
            case = await context.read(open_case, case.id)
        if case.progress.run_id != run.run_id:
            return
        if not case.progress.is_working:
            await credits.release(context, ACTION, run.run_id)
            return
        step = _tailor if case.progress.stage is Stage.TAILORING else _write
        async with credits.charged(
            context, ACTION, run.run_id, built_in=case.desk.built_in
        ) as context:
            await step(run, context, case)


async def _prepare(run: _Run, context: Context, case: Case) -> None:
    """Goes on to the letter unless something was found that the user has to decide on."""
    context = context.with_language_models(False) if case.desk.built_in else context
    with _stages(context, case, None) as stages:
        fit, *_ = await gather(stages.fit(), stages.sources(), stages.proofs())
        earlier = case.desk.findings or Findings()  # Some may have come by MCP, with no lookup.
        findings = (await stages.findings()).after(earlier)
    is_all_given = all(source.kind is SourceKind.GIVEN for source in findings.sources)
    seen = {source.id for source in earlier.sources} - {*case.desk.on}
    on = tuple(
        source.id
        for source in findings.sources
        if source.id in case.desk.on or (source.is_recommended and source.id not in seen)
    )
    waits = case.desk.stops_at_gate or not is_all_given
    gate = {"approved": on, "is_gate_open": waits, "stops_at_gate": False}
    parts = {"fit": fit, "findings": findings, **gate}
    await run.save(
        lambda records: keep_derived(records, case.id, {"fit": case.fit_basis}, parts),
        stage=Stage.GATE if waits else Stage.WRITING,
    )


async def _write(run: _Run, context: Context, case: Case) -> None:
    with _stages(context, case, case.desk.findings or Findings()) as stages:
        ids = case.desk.on
        await gather(stages.letter(ids), stages.edits(), stages.research(ids))
        written = await stages.written(ids)
    await run.save(lambda records: keep_written(records, written), stage=Stage.READY)


async def _tailor(run: _Run, context: Context, case: Case) -> None:
    with _stages(context, case, Findings()) as stages:
        context.progress("Proposing and checking edits")
        workspace = await tailor.second_guessed(context, await stages.edits())
    await run.save(
        lambda records: change_desk(records, case.id, fit=workspace.fit),
        stage=Stage.GATE if case.desk.is_gate_open else Stage.READY,
    )


def _stages(context: Context, case: Case, findings: Findings | None) -> Stages:
    desk = case.desk
    return Stages(
        context,
        case.applicant,
        case.job,
        desk.lookups,
        desk.wishes,
        application_id=case.id,
        known_fit=case.fresh_fit,
        known_findings=findings,
    )


@asynccontextmanager
async def _reporting(run: _Run) -> AsyncIterator[Context]:
    """A context whose progress is stored, for whichever replica is showing it."""
    loop, said = get_running_loop(), Queue[str]()

    async def store() -> None:
        steps: dict[str, None] = {}
        with suppress(EarnedError, _SupersededError):
            while True:
                steps[await said.get()] = None
                await run.note(steps=tuple(steps))

    def say(step: str) -> None:
        loop.call_soon_threadsafe(said.put_nowait, step)

    storing = create_task(store())
    try:
        yield replace(run.context, progress=say)
    finally:
        storing.cancel()

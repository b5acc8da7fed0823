"""Background work taken from the queue. Any number of workers may run, and any may be killed."""

import logging
from asyncio import create_task, sleep
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Status
from procrastinate.manager import JobManager

from earned.domain.errors import StoreUnavailableError
from earned.store import queue
from earned.store.desks import unfinished
from earned.workflow.context import Context
from earned.workflow.desk.steps import advance

HEARTBEAT_SECONDS = 5
SILENT_SECONDS = 30
"""A worker that has been silent for this long is taken for dead."""
SWEEP_SECONDS = 10
GRACE_SECONDS = 25
"""How long work under way may go on after SIGTERM. What is left passes to another worker."""

log = logging.getLogger(__name__)


async def work(new_context: Callable[[], Context], at_once: int) -> None:
    """Runs until SIGINT or SIGTERM."""
    context = new_context()
    app = queue.receiver(context.store.engine)

    @app.task(name=queue.TASK)
    async def step(user: str, application_id: str) -> None:
        await advance(replace(new_context(), user=user), application_id)

    async with app.open_async():
        sweeping = create_task(_keep_sweeping(context, app.job_manager))
        try:
            await app.run_worker_async(
                concurrency=at_once,
                delete_jobs="always",
                update_heartbeat_interval=HEARTBEAT_SECONDS,
                stalled_worker_timeout=SILENT_SECONDS,
                shutdown_graceful_timeout=GRACE_SECONDS,
            )
        except ConnectorException as error:
            raise StoreUnavailableError(
                "The worker lost its database; start it again once PostgreSQL is back."
            ) from error
        finally:
            sweeping.cancel()


async def _keep_sweeping(context: Context, jobs: JobManager) -> None:
    while True:
        try:
            await _sweep(context, jobs)
        except Exception:
            log.warning("The queue could not be swept", exc_info=True)
        await sleep(SWEEP_SECONDS)


async def _sweep(context: Context, jobs: JobManager) -> None:
    """Drops dead workers' jobs, then queues every unfinished application that has none."""
    for job in await jobs.get_stalled_jobs(seconds_since_heartbeat=SILENT_SECONDS):
        with suppress(ConnectorException):  # Another worker's sweep dropped it first.
            await jobs.finish_job(job, Status.FAILED, delete_job=True)
    waiting = await context.read_shared(unfinished)
    queued = {job.lock for job in await jobs.list_jobs_async()}
    for user, application_id in waiting:
        if queue.lock_of(user, application_id) not in queued:
            await context.write_shared(queue.enqueue, user, application_id)

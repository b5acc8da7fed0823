"""Where background work runs: in this process or, with the queue, in `earned worker`."""

import logging
from asyncio import AbstractEventLoop, Semaphore, Task, create_task, get_running_loop, sleep
from contextvars import Context as Variables
from dataclasses import replace
from weakref import WeakKeyDictionary

from earned import settings
from earned.domain.errors import StoreUnavailableError
from earned.store.desks import unfinished
from earned.workflow.context import Context
from earned.workflow.desk.steps import advance
from earned.workflow.serving import SharedModels

AT_ONCE = 4
RETRY_SECONDS = 5.0

log = logging.getLogger(__name__)
_running: set[Task[None]] = set()
_places = WeakKeyDictionary[AbstractEventLoop, Semaphore]()


async def start(context: Context, application_id: str) -> None:
    if settings.uses_queue():
        from earned.store import queue

        await context.write_shared(queue.enqueue, context.user, application_id)
        return
    task = create_task(_in_turn(context, application_id), name=context.user, context=Variables())
    _running.add(task)  # The loop itself holds tasks only weakly.
    task.add_done_callback(_running.discard)


async def resume_all(context: Context) -> None:
    """Takes up what the last server to stop left unfinished. Workers do that for the queue."""
    if settings.uses_queue():
        return
    for user, application_id in await context.read_shared(unfinished):
        await start(replace(context, user=user), application_id)


def stop_all(context: Context) -> None:
    """The user's work in this process, which would otherwise go on asking models about them."""
    for task in _running:
        if task.get_name() == context.user:
            task.cancel()


async def _in_turn(context: Context, application_id: str) -> None:
    if isinstance(context.models, SharedModels):
        await context.models.warmed()
    async with _places.setdefault(get_running_loop(), Semaphore(AT_ONCE)):
        while True:
            try:
                return await advance(context, application_id)
            except StoreUnavailableError:  # Not even the failure could be stored.
                log.warning("A step is waiting for the database")
                await sleep(RETRY_SECONDS)

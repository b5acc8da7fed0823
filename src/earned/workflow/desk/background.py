"""Where background work runs: in this process."""

from asyncio import AbstractEventLoop, Semaphore, Task, create_task, get_running_loop
from contextvars import Context as Variables
from dataclasses import replace
from functools import lru_cache

from earned.store.desks import unfinished
from earned.workflow.context import Context
from earned.workflow.desk.steps import advance
from earned.workflow.serving import SharedModels

AT_ONCE = 4
_running: set[Task[None]] = set()


async def start(context: Context, application_id: str) -> None:
    task = create_task(_in_turn(context, application_id), name=context.user, context=Variables())
    _running.add(task)  # The loop itself holds tasks only weakly.
    task.add_done_callback(_running.discard)


async def resume_all(context: Context) -> None:
    """Takes up what the last server to stop left unfinished."""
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
    async with _places(get_running_loop()):
        await advance(context, application_id)


@lru_cache(maxsize=1)
def _places(loop: AbstractEventLoop) -> Semaphore:
    return Semaphore(AT_ONCE)

from typing import Annotated

from typer import Option

from earned.domain.errors import EarnedError


def worker(
    jobs: Annotated[int, Option(min=1, max=64, help="Applications to work on at once.")] = 4,
) -> None:
    """Do a hosted Earned's background work, from the queue in PostgreSQL."""
    from earned.workflow.memory import keep_tidy, share_one_heap

    share_one_heap()

    import asyncio

    from earned import settings
    from earned.workflow.hosting import prepare_hosting
    from earned.workflow.operations import observed
    from earned.workflow.serving import SharedModels, rehearse, server_context

    if not settings.uses_queue():
        raise EarnedError(
            "A worker needs the queue; set EARNED_QUEUE=postgresql here and for `earned serve`."
        )
    prepare_hosting()
    from earned.workflow.worker import work

    models = SharedModels()
    # The queue's driver cannot use the event loop that Windows has by default.
    with observed("worker"), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        models.warm()
        rehearse(models)
        keep_tidy()
        runner.run(work(lambda: server_context(models), jobs))

"""The user's data as a whole: out, in again, or gone."""

import shutil
from asyncio import to_thread

from earned import settings
from earned.domain.errors import EarnedError
from earned.store import archive
from earned.workflow.context import Context
from earned.workflow.memory import forget_texts
from earned.workflow.runs import unfinished_runs


async def count_data(context: Context) -> dict[str, int]:
    return await context.read(archive.count_rows)


async def export_data(context: Context) -> bytes:
    return await context.read(archive.export_rows)


async def import_data(context: Context, data: bytes) -> dict[str, int]:
    return await context.write(archive.import_rows, data)


async def delete_data(context: Context) -> None:
    """Every row, uploads included, the user's caches and checkpoints, and any saved keys."""
    await to_thread(lambda: context.store.delete_user(context.user))
    for run in unfinished_runs(context):  # Their checkpoints may be in PostgreSQL.
        await to_thread(run.discard)
    await to_thread(forget_texts)
    if not context.is_account:
        settings.keys_file().unlink(missing_ok=True)
    folder = settings.user_folder(context.user)
    try:
        await to_thread(shutil.rmtree, folder)
    except FileNotFoundError:
        pass
    except OSError as error:
        raise EarnedError(
            f"{folder} could not be deleted ({error.strerror}); delete it by hand."
        ) from error

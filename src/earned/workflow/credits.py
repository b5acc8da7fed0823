"""Paying for language models. An account's context has none until it has been through `charged`."""

from asyncio import CancelledError, shield
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256

from earned.domain.errors import EarnedError
from earned.domain.writing import BUILT_IN
from earned.store.ledger import Charge, Ledger
from earned.workflow.context import Context


@asynccontextmanager
async def charged(
    context: Context, action: str, *inputs: object, built_in: bool = False
) -> AsyncIterator[Context]:
    """Gives the context to do the work with, having first taken a credit.

    The credit is returned unless a model answered, and after a crash. Work with the same action
    and inputs shares a charge while that is open, which covers a double click and a retried job.
    """
    if built_in or not _costs(context):
        yield context.with_language_models(False) if built_in else context
        return
    charge, paid = await _charge(context, action, inputs), context.with_language_models(True)
    try:
        yield paid
    except CancelledError:
        if charge.is_new:  # Else it is a step's, which will be run again.
            await shield(_close(context, charge, _has_answer(paid)))
        raise
    except Exception as error:
        await _close(context, charge, isinstance(error, EarnedError) and _has_answer(paid))
        raise
    await shield(_close(context, charge, _has_answer(paid)))


async def reserve(context: Context, action: str, *inputs: object, built_in: bool = False) -> None:
    """Opens the charge for a background step, so that the request itself can be refused."""
    if not built_in and _costs(context):
        await _charge(context, action, inputs)


async def release(context: Context, action: str, *inputs: object) -> None:
    """Refunds what was reserved for a step that will not run."""
    if context.is_account:
        key = _key(action, inputs)
        await context.write_shared(lambda link: Ledger(link, context.user).refund_open(key))


def has_prices(context: Context) -> bool:
    """With no language model set up, nothing costs a credit."""
    return bool(context.with_language_models(True).llm.tiers)


def _costs(context: Context) -> bool:
    """False inside `charged`, so that an action made of others is paid for once."""
    return context.is_account and context.language_models is None and has_prices(context)


def _has_answer(context: Context) -> bool:
    calls = usage.log if (usage := context.llm.usage) else ()
    return any(call.tier != BUILT_IN and not call.reused for call in calls)


async def _charge(context: Context, action: str, inputs: object) -> Charge:
    key = _key(action, inputs)
    return await context.write_shared(lambda link: Ledger(link, context.user).charge(action, key))


async def _close(context: Context, charge: Charge, is_used: bool) -> None:
    await context.write_shared(lambda link: Ledger(link, context.user).close(charge.id, is_used))


def _key(action: str, inputs: object) -> str:
    return sha256(ascii((action, inputs)).encode()).hexdigest()[:32]

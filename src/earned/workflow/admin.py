"""What an operator does to accounts. `who` is an email address or an id. No document is shown."""

from dataclasses import replace
from secrets import token_hex

from sqlalchemy import Connection

from earned import settings
from earned.domain.account import Account, EntryKind, Plan, Statement
from earned.domain.errors import EarnedError
from earned.domain.typed import typed_text
from earned.store import accounts
from earned.store.ledger import Ledger
from earned.workflow.accounts import own_account, own_statement, sign_out
from earned.workflow.context import LOCAL_USER, Context
from earned.workflow.data import delete_data

LONGEST_TEXT = 300


async def list_accounts(context: Context) -> list[Account]:
    return await context.read_shared(accounts.find_accounts, None)


async def find_account(context: Context, who: str) -> Account:
    return await own_account(await _acting_as(context, who))


async def statement(context: Context, who: str) -> Statement:
    return await own_statement(await _acting_as(context, who), limit=None)


async def token_owner(context: Context, who: str) -> Context:
    """Without sign-in the local user may have tokens, for MCP clients on other machines."""
    if who == LOCAL_USER and not settings.is_hosted():
        return context
    return await _acting_as(context, who)


async def grant(context: Context, who: str, amount: int, note: str, key: str | None) -> bool:
    """A negative amount takes credits back. False if the key has been used, and nothing changed."""
    account = await find_account(context, who)
    note = typed_text(note, "note", LONGEST_TEXT)
    key = typed_text(key or token_hex(), "key", LONGEST_TEXT)

    def add(connection: Connection) -> bool:
        ledger = Ledger(connection, account.id)
        ledger.lock()
        line = ledger.add(EntryKind.GRANT, amount, note, f"grant {key}")
        if (balance := ledger.balance()) < 0:
            raise EarnedError(f"The balance is {balance - amount}; take back no more than that.")
        return line is not None

    return await context.write_shared(add)


async def set_plan(context: Context, who: str, plan: Plan) -> Account:
    return await _change(await _acting_as(context, who), plan=plan)


async def set_suspended(context: Context, who: str, is_suspended: bool) -> Account:
    """Sessions end for good. Tokens work again once the account is restored."""
    owner = await _acting_as(context, who)
    account = await _change(owner, is_suspended=is_suspended)
    if is_suspended and account.email:
        await sign_out(owner, None)
    return account


async def erase(context: Context, who: str) -> Account:
    owner = await _acting_as(context, who)
    await delete_data(owner)
    return await own_account(owner)


async def _change(owner: Context, **values: object) -> Account:
    await owner.write_shared(lambda link: accounts.change_account(link, owner.user, **values))
    return await own_account(owner)


async def _acting_as(context: Context, who: str) -> Context:
    who = typed_text(who, "account", LONGEST_TEXT).lower()
    found = await context.read_shared(accounts.find_accounts, who)
    if not found:
        raise EarnedError(
            f'Nobody has signed in as "{who}"; `earned admin accounts` lists those who have.'
        )
    if len(found) > 1:
        ids = " or ".join(account.id for account in found)
        raise EarnedError(f"Several accounts have the address {who}; give {ids}.")
    return replace(context, user=found[0].id)

"""Signing in, and finding whose a session or a token is."""

from asyncio import to_thread
from datetime import timedelta

from earned import settings
from earned.domain.account import Account, NewToken, Statement, Token, account_id, is_listed
from earned.domain.errors import ForbiddenError
from earned.domain.typed import typed_line
from earned.store import accounts
from earned.store.ledger import Ledger
from earned.workflow.context import LOCAL_USER, Context

SESSION_LIFETIME = timedelta(days=14)
LONGEST_TOKEN_NAME = 60


def free_credits() -> int:
    return settings.whole_number("EARNED_FREE_CREDITS", 10)


async def sign_in(context: Context, subject: str, email: str) -> str:
    """Starts a session for someone whose address the provider has verified. Gives its secret."""
    email, user = email.strip().lower(), account_id(settings.issuer(), subject)
    if not _is_allowed(email):
        raise ForbiddenError(
            f"{email} is not on this service's list; use another account, "
            "or ask whoever runs it to add you."
        )
    if any(each.is_suspended for each in await context.read_shared(accounts.find_accounts, user)):
        raise ForbiddenError("This account is suspended; ask whoever runs this service.")

    def start() -> str:
        with context.store.writing(user) as records:
            accounts.enrol(records, email, free_credits())
            return accounts.start_session(records, SESSION_LIFETIME)

    return await to_thread(start)


async def sign_out(context: Context, session: str | None) -> None:
    """Of that session or, given none, everywhere."""
    await context.write(accounts.end_sessions, session)


async def user_for_session(context: Context, secret: str) -> str | None:
    return _admitted(await context.read_shared(accounts.holder_of, secret, True))


async def user_for_token(context: Context, token: str) -> str | None:
    return _admitted(await context.read_shared(accounts.holder_of, token, False))


async def own_account(context: Context) -> Account:
    """Looking at the balance is what returns the credits of work that died unnoticed."""
    user = context.user
    if await context.read_shared(lambda connection: Ledger(connection, user).abandoned()):
        await context.write_shared(lambda connection: Ledger(connection, user).refund_abandoned())
    [account] = await context.read_shared(accounts.find_accounts, user)
    return account


async def own_statement(context: Context, limit: int | None = 50) -> Statement:
    account = await own_account(context)
    entries = await context.read_shared(lambda link: Ledger(link, context.user).entries(limit))
    return Statement(account=account, entries=tuple(entries))


async def is_operator(context: Context) -> bool:
    if not context.is_account:
        return not settings.is_hosted()
    return (await own_account(context)).email in settings.email_list("EARNED_OPERATORS")


async def create_token(context: Context, name: str) -> NewToken:
    return await context.write(accounts.add_token, typed_line(name, "name", LONGEST_TOKEN_NAME))


async def list_tokens(context: Context) -> list[Token]:
    return await context.read(accounts.list_tokens)


async def revoke_token(context: Context, token_id: str) -> None:
    await context.write(accounts.revoke_token, token_id)


def _admitted(holder: accounts.Holder | None) -> str | None:
    """Asked at every request, so a suspension or a shorter allow-list takes effect at once."""
    if holder is None or holder.is_suspended:
        return None
    if holder.user == LOCAL_USER:
        return None if settings.is_hosted() else LOCAL_USER
    return holder.user if holder.email and _is_allowed(holder.email) else None


def _is_allowed(email: str) -> bool:
    allowed = settings.email_list("EARNED_ALLOWED_EMAILS")
    return not allowed or is_listed(email, allowed)

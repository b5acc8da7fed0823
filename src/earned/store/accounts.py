"""Accounts, and the sessions and tokens that lead to them."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256
from secrets import token_urlsafe
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from earned.domain.account import Account, EntryKind, NewToken, Plan, Token
from earned.domain.errors import EarnedError, ForbiddenError, NotFoundError
from earned.store.account_tables import accounts, credentials, ledger, profiles
from earned.store.ledger import Ledger
from earned.store.records import Records, upsert

TOKEN_PREFIX = "earned_"
"""So that a scanner, or a person, can tell what a leaked one is."""
MOST_TOKENS = 20


class Holder(NamedTuple):
    user: str
    email: str | None
    is_suspended: bool | None


def enrol(records: Records, email: str, allowance: int) -> None:
    """At every sign-in. Only the first one makes the account and gives the allowance."""
    account = upsert(records.connection, accounts).values(
        id=records.user, created_at=datetime.now(UTC), plan=Plan.FREE, is_suspended=False
    )
    records.connection.execute(account.on_conflict_do_nothing())
    Ledger(records.connection, records.user).add(EntryKind.ALLOWANCE, allowance, "", "allowance")
    if not records.add_once(profiles, id=records.user, email=email):
        records.change(profiles, records.user, email=email)


def require_profile(records: Records) -> None:
    """A step that was under way when its user deleted their data must not write any back."""
    if not records.count(profiles):
        raise ForbiddenError("This account's data was deleted; sign in again to start afresh.")


def find_accounts(connection: Connection, who: str | None) -> list[Account]:
    """Those with this id or email address, or all of them, oldest first."""
    balance = select(func.sum(ledger.c.amount)).where(ledger.c.account_id == accounts.c.id)
    email = func.coalesce(profiles.c.email, "").label("email")
    query = (
        select(accounts, email, balance.scalar_subquery().label("balance"))
        .outerjoin(profiles, profiles.c.user_id == accounts.c.id)
        .order_by(accounts.c.created_at)
    )
    if who is not None:
        query = query.where((profiles.c.email if "@" in who else accounts.c.id) == who)
    return [Account.model_validate(row) for row in connection.execute(query).mappings()]


def change_account(connection: Connection, account: str, **values: object) -> None:
    connection.execute(update(accounts).where(accounts.c.id == account).values(values))


def holder_of(connection: Connection, secret: str, is_session: bool) -> Holder | None:
    """A session's secret is no API token, nor the other way round."""
    expiry = credentials.c.expires_at
    query = (
        select(credentials.c.user_id, profiles.c.email, accounts.c.is_suspended)
        .outerjoin(profiles, profiles.c.user_id == credentials.c.user_id)
        .outerjoin(accounts, accounts.c.id == credentials.c.user_id)
        .where(_is(secret), expiry > datetime.now(UTC) if is_session else expiry.is_(None))
    )
    row = connection.execute(query).first()
    return Holder(*row) if row else None


def start_session(records: Records, lifetime: timedelta) -> str:
    now, secret = datetime.now(UTC), token_urlsafe(32)
    _remove(records, credentials.c.expires_at < now)
    records.add(credentials, sha256=_digest(secret), name="", expires_at=now + lifetime)
    return secret


def end_sessions(records: Records, secret: str | None) -> None:
    """That one or, given none, every one."""
    _remove(
        records, credentials.c.expires_at.is_not(None), *([] if secret is None else [_is(secret)])
    )


def add_token(records: Records, name: str) -> NewToken:
    if len(list_tokens(records)) >= MOST_TOKENS:
        raise EarnedError(f"There are {MOST_TOKENS} tokens already; revoke one first.")
    secret, now = TOKEN_PREFIX + token_urlsafe(32), records.next_moment(credentials)
    token_id = records.add(credentials, created_at=now, sha256=_digest(secret), name=name)
    return NewToken(id=token_id, name=name, created_at=now, secret=secret)


def list_tokens(records: Records) -> list[Token]:
    return [
        Token(id=row["id"], name=row["name"], created_at=row["created_at"])
        for row in records.find(credentials)
        if row["expires_at"] is None
    ]


def revoke_token(records: Records, token_id: str) -> None:
    if not records.remove(credentials, token_id):
        raise NotFoundError(f'There is no token "{token_id}"; the list of tokens shows their ids.')


def _remove(records: Records, *conditions: ColumnElement[bool]) -> None:
    own = credentials.c.user_id == records.user
    records.connection.execute(delete(credentials).where(own, *conditions))


def _is(secret: str) -> ColumnElement[bool]:
    return credentials.c.sha256 == _digest(secret)


def _digest(secret: str) -> str:
    """No salt or slow hash: 256 random bits cannot be guessed."""
    return sha256(secret.encode("utf-8", "replace")).hexdigest()

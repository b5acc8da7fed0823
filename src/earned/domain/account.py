"""People who sign in to a hosted Earned, and what they may spend."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from hashlib import sha256

from pydantic import computed_field

from earned.domain.base import Model

ACCOUNT_PREFIX = "account-"


def account_id(issuer: str, subject: str) -> str:
    """The same at every sign-in, whatever became of the person's email address or data."""
    return ACCOUNT_PREFIX + sha256(f"{issuer.rstrip('/')} {subject}".encode()).hexdigest()[:24]


def is_listed(email: str, listed: Collection[str]) -> bool:
    """A list holds addresses, and whole domains with or without their "@"."""
    domain = email.rpartition("@")[2]
    return any(entry in listed for entry in (email, domain, f"@{domain}"))


class Plan(StrEnum):
    FREE = "free"
    PRO = "pro"


class Account(Model):
    id: str
    email: str
    """Empty from the deletion of their data until they next sign in."""
    plan: Plan
    is_suspended: bool
    balance: int
    created_at: datetime

    @computed_field  # type: ignore[prop-decorator]
    @property
    def credits(self) -> int | None:
        """None is unlimited."""
        return None if self.plan is Plan.PRO else self.balance


class EntryKind(StrEnum):
    ALLOWANCE = "allowance"
    GRANT = "grant"
    CHARGE = "charge"
    USED = "used"
    """Closes a charge for which a model answered."""
    REFUND = "refund"
    """Closes any other charge."""


class Entry(Model):
    """One line of the ledger. The balance is the sum of the amounts."""

    created_at: datetime
    kind: EntryKind
    amount: int
    note: str


class Statement(Model):
    account: Account
    entries: tuple[Entry, ...]
    """Newest first."""


class Token(Model):
    id: str
    name: str
    created_at: datetime


class NewToken(Token):
    secret: str
    """Shown once: only its hash is kept."""

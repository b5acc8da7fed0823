"""Hosting's tables. None is in `tables.OWNED`, so an import cannot forge a token or a credit."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from earned.store.documents import Moment
from earned.store.tables import metadata, owned

# These two outlive the user's data, or deleting it would renew the allowance. They name nobody.
accounts = Table(
    "accounts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", Moment, nullable=False),
    Column("plan", Text, nullable=False),
    Column("is_suspended", Boolean, nullable=False),
)

# Triggers refuse to change or delete a line. A key is used once, and a charge closed once.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("account_id", Text, ForeignKey("accounts.id"), nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("kind", Text, nullable=False),
    Column("amount", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("closes", Integer, ForeignKey("ledger.id")),
    Index("ix_ledger_key", "account_id", "key", unique=True),
    Index("ix_ledger_closes", "closes", unique=True),
)

# One row, whose id is the user's.
profiles = owned("profiles", Column("email", Text, nullable=False))

# A browser's session, which expires, or an API token, which has a name instead.
credentials = owned(
    "credentials",
    Column("sha256", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("expires_at", Moment),
    Index("ix_credentials_sha256", "sha256", unique=True),
)

# Models' replies by the digest of the request. The local user's are files.
replies = owned("replies", Column("content", Text, nullable=False))

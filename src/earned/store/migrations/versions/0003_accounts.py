"""Accounts, their ledger, sessions and tokens. Released migrations are never edited."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

REFUSAL = "'The ledger is append-only.'"


def upgrade() -> None:
    op.create_table(
        "accounts",
        *_required(sa.Text, "id", "plan"),
        *_required(sa.DateTime, "created_at"),
        *_required(sa.Boolean, "is_suspended"),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
    )
    op.create_table(
        "ledger",
        *_required(sa.Integer, "id", "amount"),
        *_required(sa.Text, "account_id", "kind", "note", "key"),
        *_required(sa.DateTime, "created_at"),
        sa.Column("closes", sa.Integer),
        sa.PrimaryKeyConstraint("id", name="pk_ledger"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_ledger_account_id"),
        sa.ForeignKeyConstraint(["closes"], ["ledger.id"], name="fk_ledger_closes"),
    )
    op.create_index("ix_ledger_key", "ledger", ["account_id", "key"], unique=True)
    op.create_index("ix_ledger_closes", "ledger", ["closes"], unique=True)
    _make_append_only()

    columns = {
        "profiles": _required(sa.Text, "email"),
        "credentials": [
            *_required(sa.Text, "sha256", "name"),
            sa.Column("expires_at", sa.DateTime),
        ],
        "replies": _required(sa.Text, "content"),
    }
    for table, own in columns.items():
        op.create_table(
            table,
            *_required(sa.Text, "user_id", "id"),
            *_required(sa.DateTime, "created_at"),
            *own,
            sa.PrimaryKeyConstraint("user_id", "id", name=f"pk_{table}"),
            sa.ForeignKeyConstraint(
                ["user_id"], ["users.id"], name=f"fk_{table}_user_id", ondelete="CASCADE"
            ),
        )
    op.create_index("ix_credentials_sha256", "credentials", ["sha256"], unique=True)


def _required(kind: type[sa.types.TypeEngine[Any]], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _make_append_only() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for event in ("UPDATE", "DELETE"):
            op.execute(
                f"CREATE TRIGGER ledger_refuses_{event.lower()} BEFORE {event} ON ledger "
                f"BEGIN SELECT RAISE(ABORT, {REFUSAL}); END"
            )
        return
    op.execute(
        "CREATE FUNCTION ledger_refuses() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION {REFUSAL}; END $$"
    )
    op.execute(
        "CREATE TRIGGER ledger_refuses BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger "
        "EXECUTE FUNCTION ledger_refuses()"
    )

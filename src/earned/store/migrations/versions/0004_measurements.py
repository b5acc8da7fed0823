"""The operator's counts and the running servers. Released migrations are never edited."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "measurements",
        sa.Column("hour", sa.DateTime, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("measure", "name", "part")),
        sa.Column("amount", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("hour", "measure", "name", "part", name="pk_measurements"),
    )
    op.create_table(
        "servers",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("id", "role", "breakers")),
        *(sa.Column(name, sa.DateTime, nullable=False) for name in ("started_at", "seen_at")),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )

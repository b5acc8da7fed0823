"""Work in progress, and the indexes that a long list of applications needs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "desks",
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("score", sa.Integer),
        sa.Column("progress", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "id", name="pk_desks"),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="fk_desks_user_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id", "id"],
            ["applications.user_id", "applications.id"],
            name="fk_desks_user_id_id",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_applications_created", "applications", ["user_id", "created_at"])
    op.create_index("ix_applications_status", "applications", ["user_id", "status", "created_at"])

"""The first schema. Released migrations are never edited."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        *_texts("id"),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
    )
    _owned("blobs", {}, sa.Column("data", sa.LargeBinary, nullable=False))
    _owned("resumes", {}, *_texts("file_name", "person"))
    _owned("masters", {"resume_id": "resumes", "blob_id": "blobs"}, *_texts("name", "content"))
    _owned(
        "applications",
        {"resume_id": "resumes", "master_id": "masters"},
        *_texts("posting_sha256", "job", "sources", "status", "notes"),
        sa.Column("letter", sa.Text),
    )
    _owned(
        "versions",
        {"resume_id": "resumes", "application_id": "applications"},
        *_texts("name", "content"),
    )
    _owned("files", {"application_id": "applications", "blob_id": "blobs"}, *_texts("name"))
    _owned("fingerprints", {"master_id": "masters"})
    _owned("generations", {"application_id": "applications"}, *_texts("generation"))
    _owned("facts", {}, *_texts("text", "person"), sa.Column("role", sa.Text))
    for table in ("versions", "files", "generations"):
        op.create_index(f"ix_{table}_application", table, ["user_id", "application_id"])


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _owned(name: str, parents: dict[str, str], *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        *_texts("user_id", "id"),
        sa.Column("created_at", sa.DateTime, nullable=False),
        *_texts(*parents),
        *columns,
        sa.PrimaryKeyConstraint("user_id", "id", name=f"pk_{name}"),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=f"fk_{name}_user_id", ondelete="CASCADE"
        ),
        *(
            sa.ForeignKeyConstraint(
                ["user_id", column],
                [f"{parent}.user_id", f"{parent}.id"],
                name=f"fk_{name}_user_id_{column}",
                ondelete="CASCADE",
            )
            for column, parent in parents.items()
        ),
    )

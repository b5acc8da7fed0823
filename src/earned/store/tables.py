"""The schema. Every key starts with the user, so no row can point at another user's."""

from typing import Annotated

from pydantic import Field
from sqlalchemy import (
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)
from sqlalchemy.schema import SchemaItem

from earned.domain.desk import Desk, Progress, Stage
from earned.domain.history import Generation, Status
from earned.domain.identity import Person, RoleMark
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.resume import Resume
from earned.store.documents import Document, Moment

REVISION = "0004"
"""The newest migration. A test holds it, and these tables, equal to what Alembic builds."""

BareName = Annotated[str, Field(pattern=r"^\w[\w .-]*$")]
"""Stored files are written out under their names, so a name must not be a path."""

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    }
)

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", Moment, nullable=False),
)


def owned(name: str, *items: SchemaItem) -> Table:
    return Table(
        name,
        metadata,
        Column("user_id", Text, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("created_at", Moment, nullable=False),
        *items,
    )


def _link(column: str, table: str) -> tuple[SchemaItem, SchemaItem]:
    return (
        Column(column, Text, nullable=False),
        ForeignKeyConstraint(
            ["user_id", column], [f"{table}.user_id", f"{table}.id"], ondelete="CASCADE"
        ),
    )


# Uploads and exports, each kept once: the id is the SHA-256 of the data.
blobs = owned("blobs", Column("data", LargeBinary, nullable=False))

resumes = owned(
    "resumes",
    Column("file_name", Text, nullable=False),
    Column("person", Document(Person), nullable=False),
)

# Versions of a resume as its owner wrote it. These alone are evidence.
masters = owned(
    "masters",
    *_link("resume_id", "resumes"),
    *_link("blob_id", "blobs"),
    Column("name", Text, nullable=False),
    Column("content", Document(Resume), nullable=False),
)

applications = owned(
    "applications",
    *_link("resume_id", "resumes"),
    *_link("master_id", "masters"),
    Column("posting_sha256", Text, nullable=False),
    Column("job", Document(Job), nullable=False),
    Column("sources", Document(tuple[str, ...]), nullable=False),
    Column("letter", Document(Letter | None)),
    Column("status", Text, nullable=False, info={"holds": Status}),
    Column("notes", Text, nullable=False),
    Index("ix_applications_created", "user_id", "created_at"),
    Index("ix_applications_status", "user_id", "status", "created_at"),
)

# An application's work in progress, under the same id. The stage and score are copied out of the
# documents, so that lists and restarts need not read them.
desks = owned(
    "desks",
    ForeignKeyConstraint(
        ["user_id", "id"], ["applications.user_id", "applications.id"], ondelete="CASCADE"
    ),
    Column("stage", Text, nullable=False, info={"holds": Stage}),
    Column("score", Integer, info={"holds": int | None}),
    Column("progress", Document(Progress), nullable=False),
    Column("content", Document(Desk), nullable=False),
)

# Versions made for one application. They are only ever added; the newest is in use.
versions = owned(
    "versions",
    *_link("resume_id", "resumes"),
    *_link("application_id", "applications"),
    Column("name", Text, nullable=False),
    Column("content", Document(Resume), nullable=False),
    Index("ix_versions_application", "user_id", "application_id"),
)

# Files written together share their `created_at`.
files = owned(
    "files",
    *_link("application_id", "applications"),
    *_link("blob_id", "blobs"),
    Column("name", Text, nullable=False, info={"holds": BareName}),
    Index("ix_files_application", "user_id", "application_id"),
)

# The id is a hash of a resume that we exported: of its bytes, or of how it reads.
fingerprints = owned("fingerprints", *_link("master_id", "masters"))

generations = owned(
    "generations",
    *_link("application_id", "applications"),
    Column("generation", Document(Generation), nullable=False),
    Index("ix_generations_application", "user_id", "application_id"),
)

facts = owned(
    "facts",
    Column("text", Text, nullable=False),
    Column("person", Document(Person), nullable=False),
    Column("role", Document(RoleMark | None)),
)

OWNED = tuple(table for table in metadata.sorted_tables if table is not users)
"""Parents before children."""

"""Long lists of applications, a page at a time."""

from math import ceil

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Text, func, or_, select, type_coerce

from earned.domain.desk import Stage
from earned.domain.history import Status
from earned.domain.views import ApplicationList, ApplicationSummary
from earned.store.records import Records
from earned.store.tables import applications, desks

PAGE_SIZE = 25


def application_page(
    records: Records, status: Status | None, search: str, page: int
) -> ApplicationList:
    """Newest first. Every word of `search` must be in the posting or the notes."""
    own = applications.c.user_id == records.user
    by_status = select(applications.c.status, func.count()).where(own).group_by("status")
    counts = dict.fromkeys(Status, 0)
    counts |= {Status(name): count for name, count in records.connection.execute(by_status)}
    wanted = [
        *([applications.c.status == status] if status else []),
        *([applications.c.id.in_(_found(records, search.casefold().split()))] if search else []),
    ]
    total = records.connection.scalar(select(func.count()).where(own, *wanted)) or 0
    pages = max(1, ceil(total / PAGE_SIZE))
    page = min(max(page, 1), pages)
    items = _summaries(records, wanted, (page - 1) * PAGE_SIZE)
    return ApplicationList(items=items, total=total, page=page, pages=pages, counts=counts)


def application_summary(records: Records, application_id: str) -> ApplicationSummary:
    [summary] = _summaries(records, [applications.c.id == application_id], 0)
    return summary


def _found(records: Records, words: list[str]) -> list[str]:
    """SQL only narrows it down: it sees JSON's keys and escapes, and SQLite folds only ASCII."""
    stored = (type_coerce(applications.c.job, Text), applications.c.notes)
    plain = (word for word in words if word.isascii() and word.isalnum())
    query = select(applications.c.id, *stored).where(
        applications.c.user_id == records.user,
        *(or_(*(text.icontains(word) for text in stored)) for word in plain),
    )
    found = []
    for application_id, document, notes in records.connection.execute(query):
        job = from_json(document)["data"]
        text = " ".join((job["title"], job["company"], job["text"], notes)).casefold()
        if all(word in text for word in words):
            found.append(application_id)
    return found


def _summaries(
    records: Records, wanted: list[ColumnElement[bool]], skipped: int
) -> tuple[ApplicationSummary, ...]:
    query = (
        select(*applications.c["id", "resume_id", "status", "notes", "created_at", "job"])
        .add_columns(func.coalesce(desks.c.stage, Stage.READY.value).label("stage"), desks.c.score)
        .select_from(applications.outerjoin(desks))
        .where(applications.c.user_id == records.user, *wanted)
        .order_by(applications.c.created_at.desc())
        .offset(skipped)
        .limit(PAGE_SIZE)
    )
    rows = map(dict, records.connection.execute(query).mappings())
    return tuple(
        ApplicationSummary(title=job.title, company=job.company, **row)
        for row in rows
        for job in [row.pop("job")]
    )

"""Long lists of applications, a page at a time."""

from math import ceil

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
    texts = (type_coerce(applications.c.job, Text), applications.c.notes)
    wanted = [
        *([applications.c.status == status] if status else []),
        *(or_(*(t.icontains(word, autoescape=True) for t in texts)) for word in search.split()),
    ]
    total = records.connection.scalar(select(func.count()).where(own, *wanted)) or 0
    pages = max(1, ceil(total / PAGE_SIZE))
    page = min(max(page, 1), pages)
    items = _summaries(records, wanted, (page - 1) * PAGE_SIZE)
    return ApplicationList(items=items, total=total, page=page, pages=pages, counts=counts)


def application_summary(records: Records, application_id: str) -> ApplicationSummary:
    [summary] = _summaries(records, [applications.c.id == application_id], 0)
    return summary


def _summaries(
    records: Records, wanted: list[ColumnElement[bool]], skipped: int
) -> tuple[ApplicationSummary, ...]:
    query = (
        select(applications.c["id", "resume_id", "status", "notes", "created_at", "job"])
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

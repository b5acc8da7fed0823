"""Every server's counts by the hour, and which servers are running. They belong to no user."""

from collections import defaultdict
from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, Double, Table, Text, delete, func, select

from earned.domain.account import EntryKind
from earned.domain.statistics import KEPT_DAYS, Activity, Server
from earned.store.account_tables import ledger
from earned.store.documents import Document, Moment
from earned.store.records import upsert
from earned.store.tables import applications, metadata
from earned.telemetry.tally import Amounts

SILENCE = timedelta(minutes=2)
"""A server that has not reported for this long is taken to be gone."""

measurements = Table(
    "measurements",
    metadata,
    Column("hour", Moment, primary_key=True),
    Column("measure", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("amount", Double, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("seen_at", Moment, nullable=False),
    Column("breakers", Document(dict[str, str]), nullable=False),
)

Totals = dict[str, dict[str, dict[str, float]]]
"""By measure, name and part."""


def hour_of(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)


def report(connection: Connection, server: Server, amounts: Amounts) -> None:
    rows = [
        {"hour": hour_of(server.seen_at), "measure": measure, "name": name, "part": part}
        | {"amount": amount}
        # In one order everywhere, or two servers could each wait for the other's row.
        for (measure, name, part), amount in sorted(amounts.items())
    ]
    if rows:
        insert = upsert(connection, measurements)
        added = {"amount": measurements.c.amount + insert.excluded.amount}
        key = list(measurements.primary_key)
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=added), rows)
    insert = upsert(connection, servers).values(dict(server))
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=dict(server)))


def forget_old(connection: Connection, now: datetime) -> None:
    cutoff = hour_of(now) - timedelta(days=KEPT_DAYS)
    connection.execute(delete(measurements).where(measurements.c.hour < cutoff))
    connection.execute(delete(servers).where(servers.c.seen_at < cutoff))


def sign_off(connection: Connection, server_id: str) -> None:
    connection.execute(delete(servers).where(servers.c.id == server_id))


def running_servers(connection: Connection, now: datetime) -> tuple[Server, ...]:
    query = select(servers).where(servers.c.seen_at > now - SILENCE)
    rows = connection.execute(query.order_by(servers.c.role, servers.c.id)).mappings()
    return tuple(Server.model_validate(dict(row)) for row in rows)


def totals_since(connection: Connection, since: datetime) -> Totals:
    hour, measure, name, part, amount = measurements.c
    query = select(measure, name, part, func.sum(amount)).where(hour >= since)
    totals: Totals = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for row in connection.execute(query.group_by(measure, name, part).order_by(name)):
        totals[row[0]][row[1]][row[2]] = row[3]
    return totals


def activity_since(connection: Connection, since: datetime, letters: int) -> Activity:
    counts = select(func.count(applications.c.user_id.distinct()), func.count())
    users, started = connection.execute(counts.where(applications.c.created_at >= since)).one()
    lines = select(ledger.c.kind, func.count()).where(ledger.c.created_at >= since)
    kinds = dict(connection.execute(lines.group_by(ledger.c.kind)).all())
    return Activity(
        active_users=users,
        applications=started,
        letters=letters,
        credits_used=kinds.get(EntryKind.USED, 0),
        credits_refunded=kinds.get(EntryKind.REFUND, 0),
    )

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from earned.domain.errors import EarnedError
from earned.domain.statistics import Server
from earned.store import measurements
from earned.telemetry import tally
from earned.telemetry.tally import Measure, Tally, count_time
from earned.workflow.context import Context
from earned.workflow.statistics import statistics
from tests.store.filling import start


def report(store, name, amounts, hours_ago=0, **breakers):
    seen = datetime.now(UTC) - timedelta(hours=hours_ago)
    server = Server(id=name, role="web", started_at=seen, seen_at=seen, breakers=breakers)
    with store.shared(True) as connection:
        measurements.report(connection, server, amounts)


@pytest.fixture
def view(store, monkeypatch):
    monkeypatch.setattr(Context, "store", store)
    return lambda hours: asyncio.run(statistics(Context(None), hours))


def test_servers_that_report_at_once_add_up_and_their_times_merge(store, view, monkeypatch):
    monkeypatch.setattr(tally, "TALLY", counted := Tally())
    counted.is_open, halves = True, []
    for times in (range(1, 501), range(501, 1001)):
        for milliseconds in times:
            count_time(Measure.STAGE, "letter", milliseconds, failed=milliseconds > 990)
        halves.append(counted.take())
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: report(store, f"host:{n}", halves[n % 2]), range(4)))
    [letter] = view(1).stages
    assert (letter.count, letter.failed) == (2000, 20)
    assert (letter.median_ms, letter.p95_ms) == pytest.approx((500, 950), rel=0.1)


def test_the_view_keeps_to_its_period_and_to_servers_that_still_report(store, view):
    for user in ("ana", "ben"):
        start(store, user)
    stopped = {("guard", "no_op", "tailoring"): 1, ("guard", "number", "letter"): 2}
    report(store, "new", stopped, model="OPEN")
    report(store, "killed", stopped, hours_ago=5)
    report(store, "ancient", stopped, hours_ago=31 * 24)

    def buckets(hours):
        return {
            g.name: (g.letter, g.tailoring) for g in view(hours).guards if g.letter + g.tailoring
        }

    assert buckets(1) == {"no_op": (0, 1), "number": (2, 0)}
    assert buckets(720) == {"no_op": (0, 2), "number": (4, 0)}
    found = view(24)
    assert [(server.id, server.breakers) for server in found.servers] == [
        ("new", {"model": "OPEN"})
    ]
    assert (found.activity.active_users, found.activity.applications) == (2, 2)
    with store.shared(True) as connection:
        measurements.forget_old(connection, datetime.now(UTC))
        kept = measurements.totals_since(connection, datetime(2000, 1, 1, tzinfo=UTC))
    assert kept["guard"]["number"]["letter"] == 4
    with pytest.raises(EarnedError, match="1 to 720 hours"):
        view(721)

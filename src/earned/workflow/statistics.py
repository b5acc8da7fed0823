"""The operator's view, from what every server has reported."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from earned.domain.edits import Guard
from earned.domain.errors import EarnedError
from earned.domain.statistics import KEPT_DAYS, GuardBucket, Statistics, TierUse, Timing
from earned.store import measurements
from earned.telemetry.tally import Measure, percentile
from earned.workflow.context import Context

MOST_HOURS = KEPT_DAYS * 24
TIER_PARTS = ("answers", "reused", "input_tokens", "output_tokens")


async def statistics(context: Context, hours: int) -> Statistics:
    """Over the last hours, from the top of the first. The caller checks who may see it."""
    if not 1 <= hours <= MOST_HOURS:
        raise EarnedError(f"Counts are kept for {KEPT_DAYS} days; ask for 1 to {MOST_HOURS} hours.")
    return await context.read_shared(_gather, datetime.now(UTC), hours)


def _gather(connection: Connection, now: datetime, hours: int) -> Statistics:
    since = measurements.hour_of(now - timedelta(hours=hours))
    totals = measurements.totals_since(connection, since)
    guards, scores = totals[Measure.GUARD], totals[Measure.SCORE]
    letters = int(max((parts["count"] for parts in scores.values()), default=0))
    return Statistics(
        since=since,
        activity=measurements.activity_since(connection, since, letters),
        servers=measurements.running_servers(connection, now),
        tiers=tuple(
            TierUse(**dict(_timing(name, parts)), **{key: int(parts[key]) for key in TIER_PARTS})
            for name, parts in totals[Measure.TIER].items()
        ),
        mean_scores={name: round(of["total"] / of["count"], 3) for name, of in scores.items()},
        guards=tuple(
            GuardBucket(
                name=name,
                letter=int(guards[name]["letter"]),
                tailoring=int(guards[name]["tailoring"]),
            )
            for name in dict.fromkeys((*Guard, *guards))
        ),
        stages=_timings(totals[Measure.STAGE]),
        requests=_timings(totals[Measure.REQUEST]),
    )


def _timings(named: Mapping[str, Mapping[str, float]]) -> tuple[Timing, ...]:
    timings = (_timing(name, parts) for name, parts in named.items())
    return tuple(sorted(timings, key=lambda timing: -timing.count))


def _timing(name: str, parts: Mapping[str, float]) -> Timing:
    return Timing(
        name=name,
        count=int(parts["count"]),
        failed=int(parts["failed"]),
        median_ms=percentile(parts, 0.5),
        p95_ms=percentile(parts, 0.95),
    )

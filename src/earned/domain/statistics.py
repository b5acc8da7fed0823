"""What an operator sees: totals over every server, which name no user and hold no document."""

from datetime import datetime

from earned.domain.base import Model

KEPT_DAYS = 30


class Activity(Model):
    active_users: int
    """Those who started an application."""
    applications: int
    letters: int
    """Written by a server, rewrites included."""
    credits_used: int
    credits_refunded: int


class Timing(Model):
    name: str
    count: int
    failed: int
    median_ms: int | None
    p95_ms: int | None


class TierUse(Timing):
    """Counts and times are of requests, retries included."""

    answers: int
    reused: int
    """Answers given again from a stored reply, with nothing sent."""
    input_tokens: int
    output_tokens: int


class GuardBucket(Model):
    name: str
    letter: int
    tailoring: int


class Server(Model):
    id: str
    role: str
    started_at: datetime
    seen_at: datetime
    breakers: dict[str, str]
    """By model. Each server has its own, from its first request to that model."""


class Statistics(Model):
    since: datetime
    activity: Activity
    servers: tuple[Server, ...]
    tiers: tuple[TierUse, ...]
    mean_scores: dict[str, float]
    """Empty if no letter was written."""
    guards: tuple[GuardBucket, ...]
    stages: tuple[Timing, ...]
    requests: tuple[Timing, ...]

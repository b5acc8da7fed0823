"""Where requests are counted: in Redis, for all replicas together, or else in this process."""

import logging
import time
from asyncio import timeout
from math import ceil

from limits import RateLimitItem
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from limits.errors import StorageError

from earned import settings
from earned.domain.errors import EarnedError

REDIS_SECONDS = 1
REST_SECONDS = 10

log = logging.getLogger(__name__)


class Windows:
    """While Redis is down each replica counts by itself: nobody is shut out, or let off."""

    def __init__(self, limit: RateLimitItem) -> None:
        self._limit, self._rests_until = limit, 0.0
        self._own, self._shared = MovingWindowRateLimiter(MemoryStorage()), _shared_limiter()

    async def wait_for(self, caller: str) -> int:
        """Counts a request. Gives 0 if it may pass, and otherwise the seconds until one may."""
        if self._shared and time.monotonic() >= self._rests_until:
            try:
                async with timeout(REDIS_SECONDS):
                    return await self._count(self._shared, caller)
            except (StorageError, TimeoutError):
                self._rests_until = time.monotonic() + REST_SECONDS
                log.warning("Redis did not answer, so this replica counts requests by itself")
        return await self._count(self._own, caller)

    async def _count(self, limiter: MovingWindowRateLimiter, caller: str) -> int:
        if await limiter.hit(self._limit, caller):
            return 0
        window = await limiter.get_window_stats(self._limit, caller)
        return max(1, ceil(window.reset_time - time.time()))


def _shared_limiter() -> MovingWindowRateLimiter | None:
    if not (url := settings.redis_url()):
        return None
    try:
        storage = RedisStorage(f"async+{url}", wrap_exceptions=True, implementation="redispy")
    except ValueError:
        raise EarnedError(
            "EARNED_REDIS_URL is not a Redis address; write it like redis://host:6379."
        ) from None
    return MovingWindowRateLimiter(storage)

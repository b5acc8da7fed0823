import asyncio
import shutil

from limits import parse

from earned.net import windows
from earned.net.windows import Windows
from tests.hosting.cluster import free_port, running_redis
from tests.machine import missing


def test_replicas_share_a_limit_keep_one_while_redis_is_down_and_share_again(tmp_path, monkeypatch):
    if not shutil.which("redis-server"):
        missing("Redis")
    port = free_port()
    monkeypatch.setenv("EARNED_REDIS_URL", f"redis://127.0.0.1:{port}")
    monkeypatch.setattr(windows, "REST_SECONDS", 0)
    monkeypatch.setattr(windows, "REDIS_SECONDS", 60)

    async def passed(*replicas):
        return [await replica.wait_for("192.0.2.1") == 0 for replica in replicas]

    async def outage():
        first, second = Windows(parse("2/hour")), Windows(parse("2/hour"))
        with running_redis(tmp_path, port):
            assert await passed(first, second, first, second) == [True, True, False, False]
        assert await passed(first, first, first, second) == [True, True, False, True]
        with running_redis(tmp_path, port):
            assert await passed(second, first, second) == [True, True, False]

    asyncio.run(outage())

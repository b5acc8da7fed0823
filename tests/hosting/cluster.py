"""The services of `compose.yaml` as plain processes on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import httpx2
import psycopg

from tests.hosting.people import use_token
from tests.hosting.provider import Provider
from tests.llm.stand_in import StandIn
from tests.web.client import Api

PATIENCE_SECONDS = 240


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, httpx2.TransportError):
            if is_so():
                return
        time.sleep(0.1)
    raise TimeoutError("It did not happen.")


@contextmanager
def process(command: list[str], log: Path, **environment: str) -> Iterator[subprocess.Popen]:
    with log.open("wb") as output:
        started = subprocess.Popen(
            command, env=os.environ | environment, stdout=output, stderr=output, cwd=log.parent
        )
    with started:
        try:
            yield started
        finally:
            started.kill()


@contextmanager
def running_redis(folder: Path, port: int) -> Iterator[str]:
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with process(command, folder / "redis.log"):
        until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        yield f"redis://127.0.0.1:{port}"


class Cluster(ExitStack):
    """Two replicas and a worker. They start together on an empty database, and share no folder."""

    def __init__(self, folder: Path, postgres: str, **settings: str) -> None:
        super().__init__()
        self.folder, self.database = folder, f"{postgres}cluster"
        self._postgres, self._settings = postgres, settings
        self._ports = free_port(), free_port()
        self.replicas = [f"http://127.0.0.1:{port}" for port in self._ports]

    def start(self, jobs: int = 4) -> None:
        with psycopg.connect(f"{self._postgres}postgres", autocommit=True) as connection:
            connection.execute("CREATE DATABASE cluster")
        self.model = self.enter_context(closing(StandIn()))
        provider = self.enter_context(closing(Provider()))
        self._settings |= provider.settings(self.replicas[0]) | {
            "EARNED_DATABASE_URL": self.database,
            "EARNED_QUEUE": "postgresql",
            "EARNED_REDIS_URL": self.enter_context(running_redis(self.folder, free_port())),
            "EARNED_MODELS": f"openai:stand-in={self.model.url}/v1",
            "OPENAI_API_KEY": "stand-in-key",
        }
        servers = [self.run(f"web-{port}", "serve", "--port", str(port)) for port in self._ports]
        self.worker = self.run("worker", "worker", "--jobs", str(jobs))

        def has_worker() -> bool:
            return bool(self.query("SELECT id FROM procrastinate_workers"))

        for replica, server in zip(self.replicas, servers, strict=True):
            self._wait(server, lambda url=replica: self.client(url).get("/readyz").is_success)
        self._wait(self.worker, has_worker)

    def run(self, name: str, *arguments: str) -> subprocess.Popen:
        command = [sys.executable, "-m", "earned", *arguments]
        settings = self._settings | {"EARNED_HOME": str(self.folder / f"home-{name}")}
        return self.enter_context(process(command, self.folder / f"{name}.log", **settings))

    def client(self, replica: str) -> httpx2.Client:
        options = {"timeout": PATIENCE_SECONDS, "verify": False, "trust_env": False}
        return self.enter_context(httpx2.Client(base_url=replica, **options))

    def user(self, name: str) -> list[Api]:
        """Someone who has signed in, at each replica."""
        first, second = map(self.client, self.replicas)
        second.headers["Authorization"] = use_token(first, name)
        return [Api(first), Api(second)]

    def query(self, statement: str, *values: object) -> list[tuple]:
        with psycopg.connect(self.database) as connection:
            return connection.execute(statement, values).fetchall()

    def _wait(self, server: subprocess.Popen, is_ready: Callable[[], bool]) -> None:
        until(lambda: server.poll() is not None or is_ready())
        assert server.poll() is None, f"{server.args} stopped; see the logs in {self.folder}"

"""`earned serve`, and a client of its API."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import PIPE, Popen
from typing import Any

import httpx2

from benchmarks.speed.measuring import EARNED, Stopwatch, isolated, wait_until_idle
from benchmarks.speed.parts import Setup
from benchmarks.speed.samples import Sample

API = "/api/v1"


class Client:
    def __init__(self, http: httpx2.Client) -> None:
        self.http = http

    def __call__(self, method: str, path: str, **body: object) -> Any:
        return self.http.request(method, API + path, json=body or None).json()

    def upload(self, sample: Sample) -> str:
        file = (sample.resume.name, sample.resume.read_bytes())
        return self.http.post(f"{API}/resumes/upload", files={"file": file}).json()["id"]

    def start(self, resume_id: str, sample: Sample) -> str:
        """The new application's path."""
        started = self("POST", "/applications", resume_id=resume_id, posting=sample.papers.posting)
        return f"/applications/{started['id']}"

    def events(self, path: str) -> Iterator[str]:
        with self.http.stream("GET", f"{API}{path}/events") as reply:
            yield from reply.iter_lines()

    def finished(self, path: str) -> dict:
        list(self.events(path))
        application = self("GET", path)
        if application["stage"] != "ready":
            raise SystemExit(f"An application failed: {application['progress']}")
        return application

    def download(self, application: dict) -> None:
        for name in application["downloads"]:
            self.http.get(f"{API}/applications/{application['id']}/files/{name}")


@contextmanager
def served(setup: Setup, starting: Stopwatch) -> Iterator[Client]:
    command = [*EARNED, "serve", "--port", "0", "--no-browser"]
    with Popen(command, env=isolated(setup.home), stdout=PIPE, encoding="utf-8") as process:
        try:
            with starting():
                address = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
                while not httpx2.get(f"{address}/readyz", timeout=600, trust_env=False).is_success:
                    time.sleep(0.1)
            wait_until_idle()
            hooks = {"response": [httpx2.Response.raise_for_status]}
            with httpx2.Client(
                base_url=address, timeout=600, trust_env=False, event_hooks=hooks
            ) as http:
                yield Client(http)
        finally:
            process.terminate()

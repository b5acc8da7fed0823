"""Many people at once on two replicas, a worker, PostgreSQL and Redis, all started on loopback.

    python -m benchmarks.many_users [--users 50] [--seconds 120]

Each signs in, then applies, waits, reads, edits, takes notes and downloads, over and over, on a
replica drawn at random for each request. The language model is a stand-in that takes two seconds a
call. At the end, all that a server acknowledged is read back, and the ledger is audited.
"""

import argparse
import random
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

import httpx2

from tests.hosting.cluster import Cluster, until
from tests.llm.scripts import PLAIN, scripted
from tests.store.postgres import running_server, server_programs
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT
from tests.web.client import Api

CALL_SECONDS = 2
PAUSE_SECONDS = 4
CREDITS = 10


@dataclass
class Tally:
    statuses: list[int] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Visitor:
    name: str
    replicas: list[Api]
    tally: Tally
    saved: dict[str, dict[str, str]] = field(default_factory=dict)
    paid: int = 0

    def __post_init__(self) -> None:
        self._random = random.Random(self.name)

    def visit(self, deadline: float) -> None:
        self._pause()
        resume = self._ask("resume", "POST", "/api/v1/resumes", text=RESUME_TEXT).json()["id"]
        while time.monotonic() < deadline:
            self._apply(resume, f"{self.name} {len(self.saved)}")

    def losses(self) -> int:
        """Applications that are not as they were last acknowledged, and a wrong balance."""
        api = self.replicas[0]
        found = {path: api("GET", path) for path in self.saved}
        now = {
            path: {"notes": each["notes"], "letter": (each["letter"] or {}).get("text")}
            for path, each in found.items()
        }
        is_overcharged = api("GET", "/account")["account"]["credits"] != CREDITS - self.paid
        return sum(now[path] != self.saved[path] for path in now) + is_overcharged

    def _apply(self, resume: str, mark: str) -> None:
        order = {"resume_id": resume, "posting": f"{JOB_TEXT}\nReference: {mark}\n"}
        is_free, began = self.paid == CREDITS, time.perf_counter()
        started = self._ask("start", "POST", "/api/v1/applications", built_in=is_free, **order)
        path, self.paid = f"/applications/{started.json()['id']}", self.paid + (not is_free)
        self.saved[path] = saved = {}
        self._ask("wait", "GET", f"/api/v1{path}/events")
        self.tally.seconds["start to letter"].append(time.perf_counter() - began)
        self._ask("page", "GET", f"{path}/letter")
        letter = self._ask("page", "GET", f"/api/v1{path}/letter").json()
        self._pause()
        text = f"{letter['text']}\nI could start in {self._random.randint(2, 12)} weeks."
        edit = {"text": text, "revision": letter["revision"]}
        saved["letter"] = self._ask("edit", "PUT", f"/api/v1{path}/letter", **edit).json()["text"]
        self._pause()
        self._ask("notes", "PATCH", f"/api/v1{path}", notes=mark)
        saved["notes"] = mark
        self._ask("download", "GET", f"/api/v1{path}/files/letter.pdf")
        self._ask("page", "GET", "/applications")
        self._pause()

    def _ask(self, kind: str, method: str, path: str, **body: object) -> httpx2.Response:
        began = time.perf_counter()
        reply = self._random.choice(self.replicas).http.request(method, path, json=body or None)
        self.tally.statuses.append(reply.status_code)
        self.tally.seconds[kind].append(time.perf_counter() - began)
        return reply.raise_for_status()

    def _pause(self) -> None:
        time.sleep(self._random.uniform(0, 2 * PAUSE_SECONDS))


def measure(cluster: Cluster, users: int, seconds: float) -> bool:
    reply, tally = scripted(**PLAIN), Tally()
    cluster.model.answer = lambda request: time.sleep(CALL_SECONDS) or reply(request)
    visitors = [Visitor(name := f"user{n}", cluster.user(name), tally) for n in range(users)]
    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(users) as pool:
        visits = [pool.submit(visitor.visit, deadline) for visitor in visitors]
    stopped = [error for visit in visits if (error := visit.exception())]
    until(lambda: not cluster.query("SELECT id FROM procrastinate_jobs"))
    lost = sum(visitor.losses() for visitor in visitors)
    ledger = dict(cluster.query("SELECT kind, count(*) FROM ledger GROUP BY kind"))
    paid, statuses = sum(visitor.paid for visitor in visitors), Counter(tally.statuses)
    for kind, times in tally.seconds.items():
        tail = sorted(times)[len(times) * 95 // 100]
        print(f"{kind:<16}{len(times):>6}   median {median(times):6.2f} s   95% {tail:6.2f} s")
    print(f"Applications: {sum(len(each.saved) for each in visitors)}, {paid} of them paid for")
    print(f"Replies: {dict(statuses)}\nLedger: {ledger}")
    print(f"5xx: {sum(status >= 500 for status in tally.statuses)}. Lost or wrong: {lost}.")
    for error in stopped:
        print(f"A user was stopped by {error!r}")
    return not stopped and not lost and ledger.get("charge") == ledger.get("used") == paid


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--jobs", type=int, default=16, help="the worker's --jobs")
    given = parser.parse_args()
    logs = Path(mkdtemp(prefix="earned-many-users-"))
    print(f"The servers' logs are in {logs}", file=sys.stderr)
    # Everyone here has one address, so the limit is raised. Redis still counts every request.
    settings = {"EARNED_RATE_LIMIT": "100000/minute", "EARNED_FREE_CREDITS": str(CREDITS)}
    with (
        running_server(server_programs()) as postgres,
        Cluster(logs, postgres, **settings) as cluster,
    ):
        cluster.start(given.jobs)
        sys.exit(0 if measure(cluster, given.users, given.seconds) else 1)


if __name__ == "__main__":
    main()

"""Time a running server over HTTP: whole applications, rechecks, and pages over a full store.

    python benchmarks/serve.py benchmarks/applications

The folder holds pairs, NAME.resume.EXT and NAME.job.txt. Each application is a different resume and
posting, and each edit is a sentence that the server has not seen. Memory needs `ps`.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx2

from earned.store import tables
from earned.store.database import Store

API = "/api/v1"
PAGE_VIEWS = 40


@contextmanager
def server(home: str) -> Iterator[tuple[httpx2.Client, int]]:
    variables = {"EARNED_HOME": home, "EARNED_MODELS": "", "EARNED_RATE_LIMIT": "100000/minute"}
    variables |= {"EARNED_DATABASE_URL": "", "EARNED_LOG_LEVEL": "warning"}
    command = [sys.executable, "-m", "earned", "serve", "--port", "0", "--no-browser"]
    started = time.perf_counter()
    with subprocess.Popen(
        command, env=os.environ | variables, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            address = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            with httpx2.Client(base_url=address, timeout=600, trust_env=False) as http:
                http.get("/healthz")
                print(f"Answering after {time.perf_counter() - started:.1f} s")
                while not http.get("/readyz").is_success:
                    time.sleep(0.1)
                print(f"Ready after {time.perf_counter() - started:.1f} s")
                http.event_hooks = {"response": [httpx2.Response.raise_for_status]}
                yield http, process.pid
        finally:
            process.terminate()


def timed(action: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def report(name: str, seconds: list[float]) -> None:
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"{median(seconds) * 1000:8.1f} ms median {slow * 1000:8.1f} ms p95  {name}")


def memory(pid: int) -> str:
    listing = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,rss="], text=True)
    rows = [tuple(map(int, line.split())) for line in listing.splitlines()]
    own, parser = (sum(row[2] for row in rows if row[at] == pid) // 1024 for at in (0, 1))
    return f"{own} MB, and {parser} MB in the parser"


def apply(http: httpx2.Client, resume: Path, posting: Path) -> dict:
    """From the upload to the downloaded files."""
    added = http.post(f"{API}/resumes/upload", files={"file": (resume.name, resume.read_bytes())})
    wanted = {"resume_id": added.json()["id"], "posting": posting.read_text("utf-8")}
    path = f"{API}/applications/{http.post(f'{API}/applications', json=wanted).json()['id']}"
    http.get(f"{path}/events")
    application = http.get(path).json()
    for name in application["downloads"]:
        http.get(f"{path}/files/{name}")
    return application


def edit(http: httpx2.Client, application: dict, number: int) -> float:
    """Rewords the longest claim so that no rule settles it, and the model has to run."""
    letter = application["letter"]
    claim = max(
        letter["check"]["claims"], key=lambda each: (bool(each["evidence"]), len(each["text"]))
    )
    ending = f", which {('really', 'clearly', 'plainly', 'truly', 'surely')[number % 5]} helped."
    text = letter["text"][: claim["end"] - 1] + ending + letter["text"][claim["end"] :]
    body = {"text": text, "revision": letter["revision"]}
    return timed(http.put, f"{API}/applications/{application['id']}/letter", json=body)


def fill(home: str, total: int) -> None:
    """With copies of the applications there, each with its desk, files and log."""
    store = Store(f"sqlite:///{Path(home, 'earned.db')}")
    with store.writing("local") as records:
        originals = records.find(tables.applications)
        for number in range(total - len(originals)):
            row = dict(originals[number % len(originals)])
            old_id, _ = row.pop("id"), row.pop("created_at")
            new_id = records.add(tables.applications, **row | {"posting_sha256": f"copy {number}"})
            records.add_once(
                tables.desks, **{**records.newest(tables.desks, id=old_id), "id": new_id}
            )
            for table in (tables.files, tables.generations):
                for child in records.find(table, application_id=old_id):
                    copy = {"id": f"{child['id']}-{number}", "application_id": new_id}
                    records.add_once(table, **{**child, **copy})
    store.close()


def pages(application: dict) -> list[str]:
    own = f"/applications/{application['id']}"
    return [
        "/", "/applications", "/applications?page=20", "/applications?search=nurse",
        *(f"{own}/{screen}" for screen in ("fit", "brief", "letter", "resume", "send")),
        f"/resumes/{application['resume_id']}", "/check", "/settings",
        f"{API}/applications", f"{API}{own}",
    ]  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--applications", type=int, default=50)
    parser.add_argument("--stored", type=int, default=1000)
    options = parser.parse_args()
    resumes, postings = (sorted(options.folder.glob(name)) for name in ("*.resume.*", "*.job.txt"))
    pairs = (
        (resume, postings[(place + shift) % len(postings)])
        for shift in range(len(postings))
        for place, resume in enumerate(resumes)
    )
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, server(home) as (http, pid):
        applying, rechecking = [], []
        for number, pair in enumerate(islice(pairs, options.applications), start=1):
            started = time.perf_counter()
            application = apply(http, *pair)
            applying.append(time.perf_counter() - started)
            rechecking.append(edit(http, application, number // len(resumes)))
            if number % 10 == 0:
                print(f"After {number} applications: {memory(pid)}")
        report("a whole application, from upload to downloads", applying)
        report("an edited sentence, saved and rechecked", rechecking)
        fill(home, options.stored)
        print(f"With {http.get(f'{API}/applications').json()['total']:,} stored applications:")
        for page in pages(application):
            report(page, [timed(http.get, page) for _ in range(PAGE_VIEWS)])


if __name__ == "__main__":
    main()

"""One server over 50 whole applications, and then its pages over a full store."""

from pathlib import Path
from statistics import quantiles

from benchmarks.speed.measuring import Stopwatch, duration, megabytes, table
from benchmarks.speed.parts import Section, Setup, Target
from benchmarks.speed.web_server import API, Client, served
from earned.store import tables
from earned.store.database import Store

APPLICATIONS, STORED, PAGE_VIEWS = 50, 1000, 20
APPLY_SECONDS, MOST_MEGABYTES = 2.5, 512
EVERY = 10
NOISE_MEGABYTES = 10
"""Readings of an unchanging server differ by about this much."""


def run(setup: Setup) -> Section:
    applying, editing, sizes = setup.stopwatch(), setup.stopwatch(), []
    with served(setup, Stopwatch()) as api:
        for number in range(1, APPLICATIONS + 1):
            sample = setup.samples.take().saved()
            with applying():
                application = api.finished(api.start(api.upload(sample), sample))
                api.download(application)
            if number % 3 == 0:
                edit(api, application, editing)
            if number % EVERY == 0:
                sizes.append(megabytes())
        fill(setup.home, STORED)
        watches = {"A whole application": applying, "An edited sentence, rechecked": editing}
        for page in pages(application):
            name = page.replace(application["id"], "ID").replace(application["resume_id"], "ID")
            watch = watches[f"`GET {name}`"] = setup.stopwatch()
            for _ in range(PAGE_VIEWS):
                with watch():
                    api.http.get(page)
    rows = [[name, duration(w.seconds), duration(_slow(w))] for name, w in watches.items()]
    memory = (
        f"After every {EVERY} applications the server and its parser held "
        f"{', '.join(map(str, sizes))} MB. Their peak was {applying.peak} MB."
    )
    growth = sizes[-1] - sizes[-3]
    targets = (
        Target(
            f"A whole application in {APPLY_SECONDS} s, in a running server",
            duration(applying.seconds),
            applying.seconds <= APPLY_SECONDS,
        ),
        Target(
            f"The server within {MOST_MEGABYTES} MB after {APPLICATIONS} applications, not growing",
            f"{sizes[-1]} MB, {growth:+} MB over the last {2 * EVERY}",
            sizes[-1] <= MOST_MEGABYTES and growth <= NOISE_MEGABYTES,
        ),
    )
    return Section(f"{table(['Request', 'Median', '95th percentile'], rows)}\n\n{memory}", targets)


def edit(api: Client, application: dict, timed: Stopwatch) -> None:
    """Rewords the longest claim so that no rule settles it, and the model has to run."""
    letter = application["letter"]
    claims = letter["check"]["claims"]
    end = max(claims, key=lambda each: (bool(each["evidence"]), len(each["text"])))["end"]
    text = f"{letter['text'][: end - 1]}, which really helped.{letter['text'][end:]}"
    with timed():
        path = f"/applications/{application['id']}/letter"
        api("PUT", path, text=text, revision=letter["revision"])


def fill(home: Path, total: int) -> None:
    """With copies of the applications there, each with its desk, files and log."""
    store = Store(f"sqlite:///{home / 'earned.db'}")
    with store.writing("local") as records:
        originals = records.find(tables.applications)
        for number in range(total - len(originals)):
            row = dict(originals[number % len(originals)])
            old_id, _ = row.pop("id"), row.pop("created_at")
            new_id = records.add(tables.applications, **row | {"posting_sha256": f"copy {number}"})
            records.add_once(
                tables.desks, **{**records.newest(tables.desks, id=old_id), "id": new_id}
            )
            for kind in (tables.files, tables.generations):
                for child in records.find(kind, application_id=old_id):
                    copy = {"id": f"{child['id']}-{number}", "application_id": new_id}
                    records.add_once(kind, **{**child, **copy})
    store.close()


def pages(application: dict) -> list[str]:
    own = f"/applications/{application['id']}"
    return [
        "/", "/applications", "/applications?page=20", "/applications?search=nurse",
        *(f"{own}/{screen}" for screen in ("fit", "brief", "letter", "resume", "send")),
        f"/resumes/{application['resume_id']}", "/check", "/settings",
        f"{API}/applications", f"{API}{own}",
    ]  # fmt: skip


def _slow(watch: Stopwatch) -> float:
    return quantiles(watch.runs, n=20, method="inclusive")[-1]

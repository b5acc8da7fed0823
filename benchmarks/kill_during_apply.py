"""Kill a process at a random point while it applies edits, and look at what is left.

python benchmarks/kill_during_apply.py [--kills 200] [--database URL]
"""

import argparse
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from earned.domain.edits import Edit
from earned.domain.history import Application, File, Version
from earned.ingest.job import read_job
from earned.ingest.resume import read_resume
from earned.store.applications import open_application
from earned.store.database import Store
from earned.store.masters import keep_master
from earned.store.versions import SNAPSHOT, current_version, list_versions, revise
from earned.tailor.applying import apply_changes
from earned.tailor.paths import editable_slots

EXAMPLES = Path(__file__).parents[1] / "examples"
# Forking spares each victim its imports.
PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


def start(url: str, user: str) -> tuple[Application, list[Edit]]:
    path = EXAMPLES / "resume.md"
    with closing(Store(url)) as store, store.writing(user) as records:
        master = keep_master(
            records, File(name=path.name, data=path.read_bytes()), read_resume(path)
        )
        application = open_application(records, master, read_job(EXAMPLES / "job.txt"))
        slots = editable_slots(current_version(records, application).content).values()
    edits = [
        Edit(path=slot.path, before=slot.passage.text, after=f"{slot.passage.text}.", rationale="")
        for slot in slots
    ]
    return application, edits


def apply(url: str, user: str, application: Application, edits: list[Edit], pipe: Connection):
    store = Store(url)
    pipe.send("starting")
    with store.writing(user) as records:
        revise(records, application, "Tailored", partial(apply_changes, changes=edits))
    pipe.send("done")
    time.sleep(60)


def run_victim(url: str, user: str, delay: float | None) -> tuple[str, float]:
    """Its outcome and how long it lived. With no delay it is left to finish."""
    application, edits = start(url, user)
    ours, theirs = PROCESSES.Pipe()
    victim = PROCESSES.Process(target=apply, args=(url, user, application, edits, theirs))
    victim.start()
    theirs.close()
    ours.recv()
    began = time.perf_counter()
    ours.recv() if delay is None else time.sleep(delay)
    victim.kill()
    lived = time.perf_counter() - began
    victim.join()
    # As a writer, so that a commit that the server is still finishing is waited for.
    with closing(Store(url)) as store, store.writing(user) as records:
        return outcome(list_versions(records), edits), lived


def outcome(history: list[Version], edits: list[Edit]) -> str:
    master, *steps = history
    new = [(SNAPSHOT, master.content), ("Tailored", apply_changes(master.content, edits))]
    found = [(step.name, step.content) for step in steps]
    return "old" if not found else "new" if found == new else "half"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--database", help="an empty one; by default a temporary SQLite file")
    arguments = parser.parse_args()
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        url = arguments.database or f"sqlite:///{folder}/earned.db"
        duration = sorted(run_victim(url, f"timing {n}", None)[1] for n in range(3))[1]
        states = Counter(
            run_victim(url, f"victim {n}", chance.uniform(0, 1.2 * duration))[0]
            for n in range(arguments.kills)
        )
    print(
        f"{arguments.kills} kills within {1200 * duration:.0f} ms of the start: "
        f"{states['old']} left the old state, {states['new']} the new, {states['half']} half"
    )
    sys.exit(bool(states["half"]))


if __name__ == "__main__":
    main()

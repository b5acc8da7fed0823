"""Time and memory of the processes that the benchmark has started, children included."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from threading import Event, Thread

import psutil

EARNED = [sys.executable, "-m", "earned"]
SAMPLE_SECONDS = 0.05
QUIET_SECONDS = 0.5
MEGABYTE = 1 << 20


@dataclass
class Stopwatch:
    """`with watch():` adds one run. By CPU time, waiting is free and so is a busy machine."""

    by_cpu: bool = False
    runs: list[float] = field(default_factory=list)
    peak: int = 0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        clock, done = cpu_seconds if self.by_cpu else time.perf_counter, Event()
        watcher = Thread(target=self._watch, args=[done])
        watcher.start()
        began = clock()
        try:
            yield
            self.runs.append(clock() - began)
        finally:
            done.set()
            watcher.join()

    @property
    def seconds(self) -> float:
        return median(self.runs)

    def _watch(self, done: Event) -> None:
        while not done.wait(SAMPLE_SECONDS):
            self.peak = max(self.peak, megabytes())
        self.peak = max(self.peak, megabytes())


def megabytes() -> int:
    """Resident, so a library that two processes share counts twice."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            # For a moment, a process that is being started is a copy of its parent.
            if process.cmdline() != psutil.Process(process.ppid()).cmdline():
                total += process.memory_info().rss
    return round(total / MEGABYTE)


def cpu_seconds() -> float:
    total = sum(os.times()[2:4])
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def wait_until_idle() -> None:
    """A server goes on warming up after it first answers."""
    before = -1.0
    while (now := cpu_seconds()) - before > QUIET_SECONDS / 20:
        before = now
        time.sleep(QUIET_SECONDS)


def isolated(home: Path) -> dict[str, str]:
    """Variables for a new user with no key, who is not held to a rate."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("EARNED_") or name == "EARNED_MODEL_DIR"
    }
    own = {"EARNED_HOME": str(home), "EARNED_MODELS": "", "EARNED_LOG_LEVEL": "warning"}
    return kept | own | {"EARNED_RATE_LIMIT": "100000/minute"}


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    return "\n".join(lines)

"""Whole commands, each in a new process."""

import json
import subprocess
from pathlib import Path

from benchmarks.speed.features import Interface, compare, rounds
from benchmarks.speed.measuring import EARNED, Stopwatch, duration, isolated
from benchmarks.speed.parts import Section, Setup, Target
from benchmarks.speed.samples import LARGE

APPLY_SECONDS = 5
RANKED = 5


def command(variables: dict[str, str], *arguments: str | Path) -> str:
    done = subprocess.run(
        [*EARNED, *arguments],
        env=variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode and (done.returncode, arguments[0], bool(done.stdout)) != (1, "check", True):
        raise SystemExit(f"`earned {arguments[0]}` failed:\n{done.stderr}")
    return done.stdout


class CommandLine(Interface):
    name = "command line"
    lacks = {}  # noqa: RUF012

    def __init__(self, setup: Setup) -> None:
        self._take, self._variables = setup.samples.take, isolated(setup.home)

    def run(self, timed: Stopwatch, *arguments: str | Path) -> str:
        with timed():
            return command(self._variables, *arguments)

    def read(self, size: int, timed: Stopwatch) -> None:
        self.run(timed, "parse", self._take(size).resume)

    def fit(self, size: int, timed: Stopwatch) -> None:
        sample = self._take(size)
        self.run(timed, "analyze", sample.resume, sample.posting)

    def rank(self, size: int, timed: Stopwatch) -> None:
        samples = [self._take() for _ in range(RANKED * size)]
        self.run(timed, "rank", samples[0].resume, *(each.posting for each in samples))

    def check(self, size: int, timed: Stopwatch) -> None:
        sample = self._take(size)
        self.run(timed, "check", sample.letter, "--resume", sample.resume, "--job", sample.posting)

    def write(self, size: int, timed: Stopwatch) -> None:
        self._written = sample = self._take(size)
        out = sample.folder / "out"
        self.run(timed, "apply", sample.resume, sample.posting, "--out", out, "--yes")

    def tailor(self, size: int, timed: Stopwatch) -> None:
        sample = self._take(size)
        report = self.run(timed, "tailor", sample.resume, sample.posting, "--yes", "--json")
        self._version = json.loads(report)["version_id"]

    def export(self, size: int, timed: Stopwatch) -> None:
        resume, out = self._written.resume, self._written.folder / "out"
        self.run(timed, "export", out / "letter.txt", "--resume", resume, "--out", out)

    def history(self, size: int, timed: Stopwatch) -> None:
        self.run(timed, "history", "diff", self._version)


def run(setup: Setup) -> Section:
    terminal, helping = CommandLine(setup), setup.stopwatch()
    cold = rounds(terminal, setup, 1)
    for _ in range(setup.repeats - 1):
        terminal.write(1, cold["write"])
    for _ in range(setup.repeats):
        terminal.run(helping, "--help")
    markdown, targets = compare(terminal, cold, {}, rounds(terminal, setup, 1, LARGE))
    seconds = cold["write"].seconds
    name = f"A whole `earned apply` in {APPLY_SECONDS} s, cold"
    return Section(
        f"{markdown}\n\n`earned --help` takes {duration(helping.seconds)}.",
        (Target(name, duration(seconds), seconds <= APPLY_SECONDS), *targets),
    )

"""The public functions, in a program of their own."""

import json
import sys
from collections import defaultdict
from functools import partialmethod
from subprocess import PIPE, Popen

from benchmarks.speed.features import FEATURES, Interface, measure
from benchmarks.speed.measuring import Stopwatch, isolated
from benchmarks.speed.parts import Section, Setup

PROGRAM = [sys.executable, "-m", "benchmarks.speed.library_user"]


class Library(Interface):
    name = "library"
    lacks = {  # noqa: RUF012
        "rank": "sort by `analyze(resume, job).score`",
        **dict.fromkeys(("write", "tailor", "export", "history"), "use another interface"),
    }

    def __init__(self, setup: Setup) -> None:
        self._setup, self._process = setup, None

    def stop(self) -> None:
        if self._process:
            self._process.communicate()
        self._process = None

    def _call(self, feature: str, size: int, timed: Stopwatch) -> None:
        sample = self._setup.samples.take(size)
        line = json.dumps([feature, sample.resume, sample.posting, sample.letter], default=str)
        with timed():
            self._process = self._process or Popen(
                PROGRAM, stdin=PIPE, stdout=PIPE, text=True, env=isolated(self._setup.home)
            )
            print(line, file=self._process.stdin, flush=True)
            if not self._process.stdout.readline():
                raise SystemExit(f"The library failed to {feature}.")

    read = partialmethod(_call, "read")
    fit = partialmethod(_call, "fit")
    check = partialmethod(_call, "check")


def run(setup: Setup) -> Section:
    library, cold = Library(setup), defaultdict(setup.stopwatch)
    try:
        for feature in (each for each in FEATURES if each not in library.lacks):
            library.stop()
            getattr(library, feature)(1, cold[feature])
        return measure(library, setup, cold)
    finally:
        library.stop()

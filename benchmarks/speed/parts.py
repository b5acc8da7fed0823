"""What each part of the benchmark is given, and what it reports."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.measuring import Stopwatch
from benchmarks.speed.samples import Samples


@dataclass(frozen=True)
class Setup:
    samples: Samples
    home: Path
    repeats: int
    by_cpu: bool

    def stopwatch(self) -> Stopwatch:
        return Stopwatch(self.by_cpu)


class Target(NamedTuple):
    name: str
    figure: str
    is_met: bool


class Section(NamedTuple):
    markdown: str
    targets: tuple[Target, ...] = ()

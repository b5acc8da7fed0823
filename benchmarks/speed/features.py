"""Every feature through one interface: cold, warm, and on ten times the input."""

from collections import defaultdict
from collections.abc import Mapping

from benchmarks.speed.measuring import Stopwatch, duration, table
from benchmarks.speed.parts import Section, Setup, Target
from benchmarks.speed.samples import LARGE

FEATURES = ("read", "fit", "rank", "check", "write", "tailor", "export", "history")
MOST_GROWTH = 12


class Interface:
    """Has a method for each feature, given the size of input to take and a stopwatch.

    They are called in order, so `export` has what `write` made, and `history` what `tailor` did.
    """

    name: str
    lacks: Mapping[str, str]
    """What stands in for each feature that it does not have."""

    def round(self, size: int, watches: Mapping[str, Stopwatch]) -> None:
        for feature in FEATURES:
            if feature not in self.lacks:
                getattr(self, feature)(size, watches[feature])


def rounds(interface: Interface, setup: Setup, count: int, size: int = 1) -> dict[str, Stopwatch]:
    watches: dict[str, Stopwatch] = defaultdict(setup.stopwatch)
    for _ in range(count):
        interface.round(size, watches)
    return dict(watches)


def measure(interface: Interface, setup: Setup, cold: dict[str, Stopwatch]) -> Section:
    """Of a process that has done its cold round, and goes on running."""
    warm = rounds(interface, setup, LARGE)  # As many applicants as one large input holds.
    return compare(interface, cold, warm, rounds(interface, setup, setup.repeats, LARGE))


def compare(
    interface: Interface,
    cold: dict[str, Stopwatch],
    warm: dict[str, Stopwatch],
    large: dict[str, Stopwatch],
) -> Section:
    """Without warm runs, the large ones are cold too."""
    usual = warm or cold
    growth = {feature: large[feature].seconds / usual[feature].seconds for feature in usual}
    rows = [
        [
            feature,
            duration(cold[feature].seconds),
            duration(warm[feature].seconds) if warm else "",
            f"{max(cold[feature].peak, usual[feature].peak)} MB",
            f"{duration(large[feature].seconds)} ({growth[feature]:.1f}×)",
            f"{large[feature].peak} MB",
        ]
        for feature in usual
    ]
    header = ["Feature", "Cold", "Warm", "Peak", "Ten times the input", "Its peak"]
    absent = [f"- No {feature}: {instead}." for feature, instead in interface.lacks.items()]
    worst = max(growth, key=growth.__getitem__)
    target = Target(
        f"Ten times the input in {MOST_GROWTH} times the time: {interface.name}",
        f"{growth[worst]:.1f}× at worst ({worst})",
        growth[worst] <= MOST_GROWTH,
    )
    return Section("\n\n".join(filter(None, [table(header, rows), "\n".join(absent)])), (target,))

"""Times every feature through every interface, and prints Markdown for docs/benchmarks.md.

python -m benchmarks.speed training/data/validation
"""

import argparse
import platform
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.speed.command_line import command
from benchmarks.speed.measuring import isolated, table
from benchmarks.speed.parts import Section, Setup
from benchmarks.speed.samples import Samples

PARTS = {
    "library": ("Library", "library"),
    "cli": ("Command line", "command_line"),
    "http": ("HTTP", "over_http"),
    "mcp": ("MCP", "over_mcp"),
    "server": ("A long-running server", "long_running"),
    "addresses": ("Ranking web addresses", "addresses"),
    "model": ("With a slow language model", "approval"),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of files like those in training/data")
    parser.add_argument("--part", choices=PARTS, action="append", help="only this; repeatable")
    parser.add_argument("--repeats", type=int, choices=range(1, 11), default=3, metavar="1-10")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    options, began = parser.parse_args(), time.monotonic()
    sections: dict[str, Section] = {}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        command(isolated(Path(scratch, "home")), "doctor", "--download")
        for part in dict.fromkeys(options.part or PARTS):
            (title, module), folder = PARTS[part], Path(scratch, part)
            print(f"{time.monotonic() - began:3.0f} s  {title}...", file=sys.stderr)
            samples = Samples(options.data, folder)
            setup = Setup(samples, folder / "home", options.repeats, options.cpu)
            sections[title] = import_module(f"benchmarks.speed.{module}").run(setup)
    sys.stdout.reconfigure(encoding="utf-8")
    print(report(sections, options.cpu, time.monotonic() - began))


def report(sections: dict[str, Section], by_cpu: bool, seconds: float) -> str:
    machine = (
        f"{'CPU' if by_cpu else 'Wall-clock'} time on {psutil.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}. "
        f"The run took {seconds:.0f} s."
    )
    targets = sorted(target for section in sections.values() for target in section.targets)
    verdicts = ("", "") if by_cpu else ("**no**", "yes")
    rows = [[name, figure, verdicts[is_met]] for name, figure, is_met in targets]
    summary = [table(["Target", "Measured", "Met"], rows)] if rows else []
    details = (f"### {title}\n\n{section.markdown}" for title, section in sections.items())
    return "\n\n".join(["## Results", machine, *summary, *details])


if __name__ == "__main__":
    main()

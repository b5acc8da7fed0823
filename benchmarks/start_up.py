"""Wall time of whole commands on the example, each in a new process: `python start_up.py`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

EXAMPLES = Path(__file__).parents[1] / "examples"
RESUME, JOB = EXAMPLES / "resume.pdf", EXAMPLES / "job.txt"
COMMANDS = [
    ["--help"],
    ["parse", RESUME],
    ["analyze", RESUME, JOB],
    ["tailor", RESUME, JOB],
    ["apply", RESUME, JOB, "--out", "out"],
    ["check", "out/letter.txt", "--resume", RESUME],
]
RUNS = 3


def seconds(arguments: list, folder: str) -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "earned", *arguments],
        cwd=folder,
        env=os.environ | {"EARNED_HOME": folder},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for command in COMMANDS:
            print(f"{command[0]:8} {median(seconds(command, folder) for _ in range(RUNS)):.2f} s")

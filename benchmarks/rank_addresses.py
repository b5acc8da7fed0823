"""Times `earned rank` on postings served as web pages from a slow loopback server.

Usage: PYTHONPATH=. python benchmarks/rank_addresses.py training/data [--count 200]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.net.stand_in import Web, html
from training.corpus import read_applicant

RESUME = Path(__file__).parents[1] / "examples" / "resume.pdf"
DELAY_SECONDS = 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    postings = [read_applicant(path).posting for path in sorted(arguments.data.glob("*.txt"))]
    web = Web()
    host = f"127.0.0.1:{web.port}"
    for number in range(arguments.count):
        page = html(escape(postings[number % len(postings)]))
        web.pages[f"{host}/{number}"] = lambda _, page=page: time.sleep(DELAY_SECONDS) or page
    command = [sys.executable, "-m", "earned", "rank", RESUME, "--json"]
    with TemporaryDirectory() as home:
        started = time.perf_counter()
        output = subprocess.check_output(
            [*command, *(f"http://{place}" for place in web.pages)],
            env=os.environ | {"EARNED_HOME": home, "EARNED_PRIVATE_HOSTS": host},
            stderr=subprocess.DEVNULL,
        )
        seconds, used = time.perf_counter() - started, os.times()
    web.close()
    ranked = sum(row["score"] is not None for row in json.loads(output))
    print(
        f"{ranked} of {arguments.count} ranked ({min(len(postings), arguments.count)} different) "
        f"in {seconds:.1f} s, with {used.children_user + used.children_system:.1f} s of CPU"
    )


if __name__ == "__main__":
    main()

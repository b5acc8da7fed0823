"""`earned rank` on postings that a slow loopback server gives as web pages."""

import json
import time
from contextlib import closing
from html import escape

from benchmarks.speed.command_line import command
from benchmarks.speed.measuring import duration, isolated
from benchmarks.speed.parts import Section, Setup
from tests.net.stand_in import Web, html

COUNT, DELAY_SECONDS = 200, 0.3


def run(setup: Setup) -> Section:
    timed, resume = setup.stopwatch(), setup.samples.take().resume
    with closing(Web()) as web:
        host = f"127.0.0.1:{web.port}"
        for number in range(COUNT):
            page = html(escape(setup.samples.take().papers.posting))
            web.pages[f"{host}/{number}"] = lambda _, page=page: time.sleep(DELAY_SECONDS) or page
        variables = isolated(setup.home) | {"EARNED_PRIVATE_HOSTS": host}
        with timed():
            rows = command(variables, "rank", resume, "--json", *(f"http://{p}" for p in web.pages))
    ranked = sum(row["score"] is not None for row in json.loads(rows))
    return Section(
        f"Of {COUNT} addresses that each answer in {DELAY_SECONDS} s, `earned rank` ranked "
        f"{ranked} in {duration(timed.seconds)}, with a peak of {timed.peak} MB."
    )

import asyncio
import os
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import psycopg
import pytest

from earned import settings
from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.letter import Wishes
from earned.domain.source import Lookups
from earned.workflow.applicant import read_applicant
from earned.workflow.apply import open_run
from earned.workflow.context import Context
from earned.workflow.data import delete_data
from earned.workflow.runs import unfinished_runs
from tests.llm import scripts
from tests.research.samples import JOB, JOB_TEXT, LINKED_RESUME, SEARCH, serve_research
from tests.store.conftest import url  # noqa: F401  (fixtures)

APPLY = ("apply", "resume.txt", "job.txt", "--out", "out", "--research")
AT_A_TERMINAL = (
    "import sys; from earned.cli import main;"
    "sys.stdin.isatty = sys.stderr.isatty = lambda: True; main()"
)
LOOKUPS = Lookups(research=True, github=True)
REPLIES = scripts.PLAIN | {"summary": {"sentences": []}}


@pytest.fixture(autouse=True)
def _files(earned, web):
    Path("resume.txt").write_text(LINKED_RESUME, "utf-8")
    Path("job.txt").write_text(JOB_TEXT, "utf-8")
    serve_research(web)


def opened(context):
    applicant = asyncio.run(read_applicant(context, Path("resume.txt")))
    return open_run(context, applicant, JOB, LOOKUPS)


def tasks(stand_in):
    return Counter(map(scripts.task_of, stand_in.requests))


def forget_pages():
    for file in (settings.user_folder("local") / "pages").iterdir():
        file.unlink()


def test_a_process_killed_at_the_gate_resumes_there(earned, web, stand_in, tmp_path):
    stand_in.answer = scripts.scripted(**REPLIES)
    host = f"127.0.0.1:{web.port}"  # The other process has no injected network.
    web.pages[f"{host}/search"] = {"results": [{"url": f"http://{host}/about"}]}
    web.pages[f"{host}/about"] = web.pages["www.reuters.com/heron-flats"]
    variables = {
        "EARNED_TAVILY_URL": f"http://{host}",
        "EARNED_JINA_URL": f"http://{host}",
        "EARNED_PRIVATE_HOSTS": host,
        "EARNED_MODEL_DIR": str(tmp_path),
        "LANGSMITH_TRACING": "true",
        "LANGCHAIN_TRACING": "true",
        "LANGSMITH_API_KEY": "test",
        "LANGSMITH_ENDPOINT": f"http://{host}/langsmith",
    }

    def start(typed):
        process = subprocess.Popen(
            [sys.executable, "-c", AT_A_TERMINAL, *APPLY],
            env=os.environ | variables,
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
            encoding="utf-8",
        )  # fmt: skip
        process.stdin.write(typed)
        process.stdin.flush()
        return process

    with start("I like batteries.\n\n\n\n") as first:
        assert any("tier 3" in line for line in first.stderr)
        first.kill()
    assert (tasks(stand_in), Path("out").exists()) == ({"fit": 1}, False)
    requests = len(web.seen)
    forget_pages()

    with start("\n\n\n\n1\n\nstop\n") as second:
        said = second.communicate()[1]
    assert second.returncode == 0, said
    assert (tasks(stand_in)["fit"], len(web.seen)) == (1, requests)
    assert web.requests_to(f"{host}/langsmith") == []
    kept = Path("out/report.json").read_text("utf-8")
    assert ("Heron Flats" in kept, "I like batteries." in kept) == (True, True)
    assert unfinished_runs(Context(None)) == []


def test_each_step_can_be_taken_afresh_on_either_database(url, web, stand_in, no_models):  # noqa: F811
    def context():
        return Context(no_models, database_url=url)

    stand_in.answer = scripts.scripted(**REPLIES)
    with opened(context()) as run:
        blog = asyncio.run(run.start(Wishes())).sources[2].id
        with pytest.raises(EarnedError, match="not waiting at its review"):
            asyncio.run(run.finish((), Design()))
    forget_pages()
    with opened(context()) as run:
        asyncio.run(run.approve([blog]))
    saved = checkpoints(context())
    assert blog.encode() in saved
    assert [word for word in (b"Noor", b"Harbor", b"Brightwater") if word in saved] == []

    with opened(context()) as run:  # Going back to the gate keeps the earlier choice in view.
        assert asyncio.run(run.start(Wishes())).on == {blog}
        asyncio.run(run.approve([blog]))
    with opened(context()) as run:
        report = asyncio.run(run.finish((), Design())).report
    assert (report.research.approved, len(web.requests_to(SEARCH))) == ((blog,), 3)
    assert set(tasks(stand_in).values()) == {1}
    assert checkpoints(context()) == b""

    with opened(context()) as run:
        asyncio.run(run.start(Wishes()))
    asyncio.run(delete_data(context()))
    assert (checkpoints(context()), settings.user_folder("local").exists()) == (b"", False)


def checkpoints(context):
    if settings.sqlite_file(context.database_url):
        return b"".join((run.path / "steps.db").read_bytes() for run in unfinished_runs(context))
    with psycopg.connect(context.database_url) as connection:
        tables = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
        rows = [row for name in tables for row in connection.execute(f"SELECT * FROM {name}")]
    return b"".join(repr(row).encode() for row in rows)


def test_the_stages_on_each_side_of_the_gate_run_together(web, stand_in, no_models):
    def meeting(barrier, reply):
        return lambda asked: (barrier.wait(), reply(asked) if callable(reply) else reply)[1]

    before, after = threading.Barrier(5, timeout=20), threading.Barrier(3, timeout=20)
    barriers = {"fit": before, "letter": after, "edits": after, "summary": after}
    met = {task: meeting(barrier, REPLIES[task]) for task, barrier in barriers.items()}
    stand_in.answer = scripts.scripted(**REPLIES | met)
    web.pages[SEARCH] = meeting(before, web.pages[SEARCH])
    web.pages["api.github.com/users/noor-example/repos"] = meeting(before, [])
    with opened(Context(no_models)) as run:
        asyncio.run(run.approve(asyncio.run(run.start(Wishes())).on))
    assert (before.broken, after.broken, tasks(stand_in)["summary"]) == (False, False, 1)


def test_a_second_process_gets_a_run_of_its_own_and_old_runs_expire(no_models):
    context = Context(no_models)
    with opened(context), opened(context):
        runs = unfinished_runs(context)
    assert len(runs) == 2
    for run in runs:
        os.utime(run.path, (0, 0))
    with opened(context):
        assert len(unfinished_runs(context)) == 1


def test_check_and_rank_do_not_load_the_graph():
    code = (
        "import sys, earned.cli.app, earned.workflow.analyze, earned.workflow.check,"
        "earned.workflow.sources, earned.workflow.data; print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"langgraph", "trafilatura"} & set(loaded.stdout.split())

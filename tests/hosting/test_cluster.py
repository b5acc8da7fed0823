"""Two replicas, a worker, PostgreSQL and Redis, each a process of its own."""

import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.hosting.cluster import PATIENCE_SECONDS, Cluster, until
from tests.hosting.people import callback_for
from tests.llm.scripts import PLAIN, scripted, task_of
from tests.machine import missing
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT

SOURCE = "Brightwater Energy opened its second solar farm near Bend in 2025."


@pytest.fixture(scope="module")
def running(postgres, tmp_path_factory):
    if not shutil.which("redis-server"):
        missing("Redis")
    rules_alone = str(tmp_path_factory.mktemp("no-models"))
    with Cluster(tmp_path_factory.mktemp("logs"), postgres, EARNED_MODEL_DIR=rules_alone) as made:
        made.start()
        yield made


@pytest.fixture
def cluster(running):
    running.model.requests.clear()
    running.model.answer = scripted(**PLAIN)
    return running


def ledger(cluster, api):
    """How many lines of each kind, and the balance, once every charge is closed."""
    account = api("GET", "/account")["account"]["id"]

    def kinds():
        rows = cluster.query("SELECT kind FROM ledger WHERE account_id = %s", account)
        return Counter(kind for [kind] in rows if kind != "allowance")

    until(lambda: (seen := kinds())["charge"] == seen["used"] + seen["refund"])
    return kinds(), api("GET", "/account")["account"]["credits"]


def test_a_sign_in_begun_on_one_replica_ends_on_the_other(cluster):
    first, second = map(cluster.client, cluster.replicas)
    callback = callback_for(first, "ines")
    second.cookies = first.cookies
    assert second.get(callback).status_code == 303
    first.cookies = second.cookies
    assert "ines@example.com" in first.get("/account").text


def test_fifty_requests_at_once_on_ten_credits_make_ten_letters(cluster):
    replicas = cluster.user("noor")
    resume = replicas[0]("POST", "/resumes", text=RESUME_TEXT)["id"]

    def apply(number, **more):
        body = {"resume_id": resume, "posting": f"{JOB_TEXT}\nReference {number}\n", **more}
        return replicas[number % 2].http.post("/api/v1/applications", json=body)

    with ThreadPoolExecutor(50) as pool:
        replies = list(pool.map(apply, range(50)))
    assert Counter(reply.status_code for reply in replies) == {201: 10, 402: 40}
    free = apply(50, built_in=True)
    started = [reply.json()["id"] for reply in (*replies, free) if reply.is_success]
    letters = [replicas[1].settled(f"/applications/{each}")["letter"] for each in started]
    writers = [letter["authorship"]["writer"] for letter in letters]
    assert writers == ["openai:stand-in"] * 10 + ["built-in"]
    assert Counter(map(task_of, cluster.model.requests))["letter"] == 10
    assert ledger(cluster, replicas[0]) == ({"charge": 10, "used": 10}, 0)


def test_a_gate_opened_on_one_replica_is_answered_on_the_other(cluster):
    first, second = cluster.user("ravi")
    path, _ = first.written(built_in=True)
    first("POST", f"{path}/sources", sources=[SOURCE])
    waiting = first.settled(path)
    assert (waiting["stage"], ledger(cluster, first)) == ("gate", ({}, 10))
    second("POST", f"{path}/write", approved=[each["id"] for each in waiting["gate"]["sources"]])
    assert first.settled(path)["letter"]["authorship"]["writer"] == "openai:stand-in"
    assert any(SOURCE in request.text for request in cluster.model.requests)
    assert ledger(cluster, first) == ({"charge": 1, "used": 1}, 9)


def test_a_worker_killed_mid_call_leaves_one_letter_and_one_charge(cluster):
    api, _ = cluster.user("tomas")
    is_asked, is_killed = Event(), Event()

    def hang(request):
        is_asked.set()
        is_killed.wait(PATIENCE_SECONDS)

    cluster.model.answer = scripted(**PLAIN | {"letter": hang})
    path = api.start()
    assert is_asked.wait(PATIENCE_SECONDS)
    cluster.worker.kill()
    cluster.worker.wait()
    is_killed.set()
    assert (api("GET", path)["stage"], api("GET", "/account")["account"]["credits"]) == (
        "writing",
        9,
    )
    cluster.model.answer = scripted(**PLAIN)
    # In place of waiting for its silence to be noticed.
    cluster.query("UPDATE procrastinate_workers SET last_heartbeat = '2000-01-01' RETURNING id")
    cluster.worker = cluster.run("next-worker", "worker")
    letter = api.settled(path)["letter"]
    assert (letter["authorship"]["writer"], letter["revision"]) == ("openai:stand-in", 1)
    assert ledger(cluster, api) == ({"charge": 1, "used": 1}, 9)


def test_a_letter_that_no_model_wrote_is_refunded_and_no_disk_holds_anything(cluster):
    api, _ = cluster.user("uma")
    cluster.model.answer = scripted()
    _, application = api.written()
    assert application["letter"]["authorship"]["writer"] == "built-in"
    assert ledger(cluster, api) == ({"charge": 1, "refund": 1}, 10)
    assert list(cluster.folder.glob("home-*/**/*")) == []
    assert "Harbor" not in "".join(log.read_text("utf-8") for log in cluster.folder.glob("*.log"))

"""From a posting to a letter: the gate, progress, failures and restarts."""

import asyncio
import threading
from pathlib import Path

import pytest

from earned import settings
from earned.domain.desk import Progress, Stage
from earned.domain.errors import StoreUnavailableError
from earned.ingest.isolation import shared_parsers
from earned.store.database import Store
from earned.store.desks import set_progress
from earned.workflow import example, writing
from earned.workflow.context import Context
from earned.workflow.desk import background, steps
from tests.cli.conftest import earned  # noqa: F401  (a fixture)
from tests.llm import scripts
from tests.net.stand_in import html
from tests.research import samples
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT
from tests.web.client import served

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_the_example_runs_to_a_letter_with_no_further_request(api):
    path = f"/applications/{api('POST', '/applications/example')['id']}"
    events = api.events(path)
    assert [event["is_working"] for event in events] == [True] * (len(events) - 1) + [False]
    assert "Matching the requirements" in events[-1]["steps"]
    application = api("GET", path)
    letter = application["letter"]
    assert (application["company"], letter["check"]["fidelity"]) == ("Brightwater Energy", 1)
    assert all(
        letter["text"][c["start"] : c["end"]] == c["text"] for c in letter["check"]["claims"]
    )
    assert [source["title"] for source in letter["sources"]] == ["About the employer"]
    assert application["ats"][0]["passed"]
    assert (
        "The letter gives no reason for choosing this employer; add your own." in letter["notices"]
    )
    assert [resume["is_example"] for resume in api("GET", "/resumes")] == [True]


@pytest.mark.parametrize("name", ["resume.pdf", "job.txt", "source.txt"])
def test_the_packaged_example_is_the_one_in_the_repository(name):
    assert (example.FOLDER / name).read_bytes() == (EXAMPLES / name).read_bytes(), "Copy it again."


def test_starting_the_same_application_again_leaves_an_edited_letter_alone(api):
    path, _ = api.written()
    api("PUT", f"{path}/letter", text="Dear all,\n\nI would love to talk.", revision=1)
    assert api.start() == path
    assert api.settled(path)["letter"]["text"] == "Dear all,\n\nI would love to talk."


def test_writing_again_follows_new_wishes_and_keeps_the_edited_letter(api):
    path, _ = api.written(RESUME_TEXT, JOB_TEXT, addressee="Imre Okafor")
    api("PUT", f"{path}/letter", text="Mine.", revision=1)
    api("POST", f"{path}/write", why="I want to work on clean energy.", company="Brightwater")
    application = api.settled(path)
    letter = application["letter"]
    assert letter["text"].startswith("Dear Imre Okafor,")
    assert "I want to work on clean energy." in letter["text"]
    assert (letter["earlier"], letter["revision"]) == (["Mine."], 3)
    assert application["company"] == "Brightwater"


def test_a_posting_comes_from_its_address_and_never_from_a_file(api, web, tmp_path):
    web.pages["jobs.example.org/backend"] = html(JOB_TEXT)
    assert api.written(RESUME_TEXT, "https://jobs.example.org/backend")[1]["score"] > 0
    (file := tmp_path / "job.txt").write_text(JOB_TEXT, "utf-8")
    named = api.settled(api.start(RESUME_TEXT, JOB_TEXT + "Remote.", sources=[str(file)]))
    assert [source["text"] for source in named["letter"]["sources"]] == [str(file)]
    resume_id = named["resume_id"]
    reply = api.http.post(
        "/api/v1/applications", json={"resume_id": resume_id, "posting": str(file)}
    )
    assert "Kubernetes" not in reply.text


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"posting": RESUME_TEXT}, 422, "looks like a resume"),
        ({"posting": " "}, 422, "posting is empty"),
        ({"posting": "word " * 50_000}, 422, "shorten it"),
        ({"voice": "I write plainly."}, 422, "set one up, or leave out the sample."),
        ({"tone": "loud"}, 422, "tone: Input should be 'plain', 'warm' or 'formal'"),
        ({"resume_id": "gone"}, 404, "no resume"),
    ],
)
def test_a_bad_request_is_explained_and_starts_nothing(api, body, status, words):
    good = {"resume_id": api("POST", "/resumes", text=RESUME_TEXT)["id"], "posting": JOB_TEXT}
    assert words in api.refused(status, "POST", "/applications", **good | body)
    assert api("GET", "/applications")["total"] == 0


def test_a_gate_opened_by_one_server_is_answered_by_another(
    shared_models,
    web,
    either_store,
    tmp_path,
    monkeypatch,
):
    samples.serve_research(web)
    with served(shared_models) as api:
        path = api.start(RESUME_TEXT, samples.JOB_TEXT, research=True)
        waiting = api.settled(path)
    sources = waiting["gate"]["sources"]
    assert (waiting["stage"], waiting["letter"]) == ("gate", None)
    assert [(source["tier"], source["on"]) for source in sources] == [
        (1, True),
        (2, True),
        (3, False),
    ]

    monkeypatch.setenv("EARNED_HOME", str(tmp_path / "another replica"))
    fetched = len(web.seen)
    with served(shared_models) as api:
        assert "No source has the id" in api.refused(422, "POST", f"{path}/write", approved=["x"])
        api("POST", f"{path}/write", approved=[sources[1]["id"]])
        [page] = api.settled(path)["letter"]["sources"]
        assert (samples.PRESS_FACT in page["text"], len(web.seen)) == (True, fetched)

        api("POST", f"{path}/sources", sources=["Brightwater Energy was founded in 2016."])
        again = api.settled(path)
        assert again["stage"] == "gate"
        assert [source["on"] for source in again["gate"]["sources"]] == [True, False, True, False]


def test_a_restart_resumes_and_repeats_no_finished_model_call(shared_models, stand_in):
    reached = threading.Event()
    stand_in.answer = scripts.scripted(
        **scripts.PLAIN | {"opinion": lambda _: (reached.set(), stand_in.closing.wait(30), None)[2]}
    )
    with served(shared_models) as api:
        path = api.start()
        assert reached.wait(30)
        assert "still being worked on" in api.refused(409, "POST", f"{path}/write", tone="warm")
    stand_in.answer = scripts.scripted(**scripts.PLAIN)
    with served(shared_models) as api:
        letter = api.settled(path)["letter"]
    assert (scripts.MOVED in letter["text"], letter["authorship"]["writer"]) == (
        True,
        "openai:stand-in",
    )
    tasks = sorted(map(scripts.task_of, stand_in.requests))
    assert tasks == ["edits", "fit", "letter", "opinion", "opinion"]
    assert not (settings.user_folder("local") / "runs").exists()


def test_the_built_in_writer_can_be_chosen_over_a_model(api, stand_in):
    _, application = api.written(RESUME_TEXT, JOB_TEXT, built_in=True)
    assert (application["letter"]["authorship"]["writer"], stand_in.requests) == ("built-in", [])


def test_a_crash_is_stored_without_its_message_and_can_be_retried(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(writing, "write_letter", lambda *_, **__: {}["Noor"])
        path = api.start()
        progress = api.settled(path)["progress"]
    assert (progress["stage"], progress["error"]) == ("failed", steps.BROKE)
    api("POST", f"{path}/retry")
    assert api.settled(path)["letter"]["revision"] == 1
    assert "has not failed" in api.refused(409, "POST", f"{path}/retry")


def test_a_step_that_lost_the_database_goes_on_when_it_returns(api, monkeypatch):
    opened, refusals = Store.writing, [StoreUnavailableError("It is down.")] * 4

    def unless_down(store, user):
        if refusals:
            raise refusals.pop()
        return opened(store, user)

    async def losing(context, application_id):
        monkeypatch.setattr(Store, "writing", unless_down)
        await steps.advance(context, application_id)

    monkeypatch.setattr(background, "advance", losing)
    monkeypatch.setattr(background, "RETRY_SECONDS", 0)
    assert api.written()[1]["letter"]["revision"] == 1
    assert refusals == []


def test_a_fetched_page_is_read_where_it_can_be_killed(api, web, monkeypatch):
    asked = {"resume_id": api("POST", "/resumes", text=RESUME_TEXT)["id"]}
    gone = api.refused(422, "POST", "/applications", posting="https://jobs.example.org/0", **asked)
    assert "the job is closed" in gone
    web.pages["jobs.example.org/backend"] = html(JOB_TEXT * 200)
    monkeypatch.setattr(shared_parsers(), "_seconds", 1e-4)
    slow = api.refused(
        422, "POST", "/applications", posting="https://jobs.example.org/backend", **asked
    )
    assert "in the time and memory allowed; paste its text" in slow


def test_work_that_keeps_killing_the_server_is_given_up(api, shared_models):
    path, application = api.written()
    stuck = Progress(stage=Stage.WRITING, run_id="again", attempts=steps.MOST_ATTEMPTS)
    asyncio.run(Context(None).write(set_progress, application["id"], stuck))
    with served(shared_models) as restarted:
        after = restarted.settled(path)
    assert (after["progress"]["error"], after["letter"]) == (
        steps.KEPT_STOPPING,
        application["letter"],
    )


def test_a_step_run_twice_at_once_writes_one_letter(api, shared_models):
    path, application = api.written()
    context = Context(shared_models)

    async def twice():
        await context.write(
            set_progress, application["id"], Progress(stage=Stage.WRITING, run_id="a")
        )
        await asyncio.gather(*(steps.advance(context, application["id"]) for _ in range(2)))

    asyncio.run(twice())
    assert api("GET", f"{path}/letter")["revision"] == 2


def test_what_the_command_line_made_is_all_there(api, earned):  # noqa: F811
    arguments = ("resume.txt", "job.txt", "--out", "out", "--yes", "--why", "I like batteries.")
    report = earned.json("apply", *arguments)
    [listed] = api("GET", "/applications")["items"]
    path = f"/applications/{listed['id']}"
    application = api("GET", path)
    assert listed["score"] == report["fit"]["score"]
    assert application["letter"]["text"] == Path("out/letter.txt").read_text("utf-8")
    assert "I like batteries." in [fact["text"] for fact in application["letter"]["confirmed"]]
    assert application["tailoring"]["differences"] == report["tailoring"]["differences"]
    assert api.file(f"{path}/file-sets/1/letter.pdf") == Path("out/letter.pdf").read_bytes()

    typed = "Dear all,\n\nI typed this in the web app.\n"
    api("PUT", f"{path}/letter", text=typed, revision=application["letter"]["revision"])
    Path("out/letter.txt").write_text("Dear all,\n\nI worked at NASA.\n", "utf-8")
    earned("export", "out/letter.txt", "--resume", "resume.txt", "--out", "out")
    [blocked] = api("GET", f"{path}/letter")["blocked"]
    assert blocked["claim"]["text"] == "I worked at NASA."
    assert api("GET", f"{path}/letter")["earlier"] == [typed]

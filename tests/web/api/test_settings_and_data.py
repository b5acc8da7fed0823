"""Models, keys, the list of applications, and the user's data as a whole."""

import gc
import json
import os
import shutil

from earned import settings
from earned.domain.resume import Resume
from earned.ingest.isolation import shared_parsers
from earned.language.words import Word
from earned.store import applications, masters
from earned.workflow.context import Context
from tests.llm import scripts
from tests.store.filling import UPLOAD
from tests.store.test_schema import FIXTURES
from tests.tailor.samples import JOB, RESUME, RESUME_TEXT
from tests.web.client import served

KEY = "typed-into-the-page"


def test_a_hosted_model_needs_consent_and_its_key_is_used_but_never_shown(
    api, stand_in, monkeypatch
):
    monkeypatch.delenv("EARNED_MODELS")
    assert "never leave this machine" in api("GET", "/settings")["leaves_machine"][0]
    assert "Sent to gemini" in api.refused(422, "PUT", "/settings/models", models="gemini:lite")
    assert api("GET", "/settings")["models"] == []
    api("PUT", "/settings/models", models="gemini:lite", agreed=True)
    shown = api("PUT", "/settings/keys/GEMINI_API_KEY", key=f" {KEY}\n")
    assert (shown["keys"][0]["source"], shown["leaves_machine"][0][:14]) == (
        "saved",
        "Sent to gemini",
    )
    assert os.name == "nt" or settings.keys_file().stat().st_mode & 0o077 == 0

    stand_in.answer = scripts.scripted(ping={"ready": True})
    assert api("POST", "/settings/models/ping")["gemini:lite"].endswith("; working")
    assert stand_in.requests[0].headers["x-goog-api-key"] == KEY
    refusal = api.refused(422, "PUT", "/settings/keys/GEMINI_API_KEY", key=f"{KEY} and more")
    assert KEY not in json.dumps(shown) + api.file("/data").decode() + refusal
    api.refused(404, "PUT", "/settings/keys/EARNED_DATABASE_URL", key=KEY)
    assert api("DELETE", "/settings/keys/GEMINI_API_KEY")["keys"][0]["source"] == "environment"


def test_deleting_everything_leaves_nothing_on_disk(api, stand_in, earned_home):
    stand_in.answer = scripts.scripted(**scripts.PLAIN)
    path, _ = api.written()
    api("PUT", "/settings/keys/TAVILY_API_KEY", key=KEY)
    api("PUT", f"{path}/letter", text="Thank you, Harbor Ledger.", revision=1)
    [desk] = json.loads(api.file("/data"))["desks"]
    assert desk["content"]["sheet"]["text"] == "Thank you, Harbor Ledger."
    api("DELETE", "/data")
    assert set(api("GET", "/settings")["stored"].values()) == {0}
    assert [file.name for file in earned_home.rglob("*") if file.is_file()] == ["earned.db"]
    assert b"Harbor" not in (earned_home / "earned.db").read_bytes()


def test_deleting_everything_leaves_nothing_in_memory(api):
    def is_held():
        kept = (each for each in gc.get_objects() if type(each) in (Word, Resume))
        return any("Quollington" in repr(each) for each in kept)

    api.written(RESUME_TEXT.replace("Harbor", "Quollington"))
    parser = shared_parsers().run(os.getpid)
    assert is_held()
    api("DELETE", "/data")
    assert not is_held()
    assert shared_parsers().run(os.getpid) != parser


def test_deleting_one_thing_takes_its_files_too(api):
    path, application = api.written()
    api("PATCH", path, status="sent")
    assert len(json.loads(api.file("/data"))["blobs"]) == 7
    api("DELETE", path)
    assert len(json.loads(api.file("/data"))["blobs"]) == 1
    assert api.refused(404, "GET", path) == f'There is no application "{application["id"]}".'
    api.refused(404, "GET", f"{path}/events")
    api("DELETE", f"/resumes/{application['resume_id']}")
    assert b"Harbor" not in api.file("/data")


def test_the_list_is_paged_filtered_and_searched(shared_models, either_store):
    with either_store.writing("local") as records:
        master = masters.keep_master(records, UPLOAD, RESUME)
        for number in range(30):
            job = JOB.model_copy(update={"company": f"Firm{number}x", "text": f"Posting {number}"})
            newest = applications.open_application(records, master, job)
    with served(shared_models) as api:
        api("PATCH", f"/applications/{newest.id}", status="offer", notes="Asked for 100% remote")

        def companies(query):
            return [each["company"] for each in api("GET", f"/applications?{query}")["items"]]

        assert companies("")[:2] == ["Firm29x", "Firm28x"]
        assert companies("page=99") == [f"Firm{number}x" for number in range(4, -1, -1)]
        assert companies("search=firm7X+engineer") == ["Firm7x"]
        assert companies("search=%25") == companies("status=offer") == ["Firm29x"]
        assert companies("search=data") == companies("search=title") == []  # Keys in the store.
        api("PATCH", f"/applications/{newest.id}", notes="Met Élodie")
        assert companies("search=élodie") == ["Firm29x"]
        listed = api("GET", "/applications?status=draft")
        assert (listed["total"], listed["pages"], listed["counts"]["offer"]) == (29, 2, 1)


def test_an_application_from_the_first_release_opens_whole(shared_models, tmp_path, monkeypatch):
    file = shutil.copy(FIXTURES / "first-schema.db", tmp_path)
    monkeypatch.setenv("EARNED_DATABASE_URL", f"sqlite:///{file}")
    monkeypatch.setattr("earned.web.context.server_context", lambda models: Context(models, "noor"))
    with served(shared_models) as api:
        path = f"/applications/{api('GET', '/applications')['items'][0]['id']}"
        application = api("GET", path)
        assert api.file(f"{path}/file-sets/1/letter.pdf") == bytes(range(256))
        api("POST", f"{path}/write")
        [source] = api.settled(path)["letter"]["sources"]
    assert source["text"] == "Founded in 2016."
    assert (application["status"], application["notes"]) == ("sent", "Call on Friday")
    assert application["letter"]["check"]["claims"][0]["text"] == "I moved 40 databases."
    assert (len(application["fit"]["requirements"]), len(application["tailoring"]["history"])) == (
        4,
        2,
    )

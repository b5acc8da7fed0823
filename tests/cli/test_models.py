"""Set-up, doctor, form answers and scans."""

import base64
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from earned.inference import models
from tests.llm import scripts
from tests.llm.scripts import MOVED, REWROTE, cited, scripted
from tests.llm.stand_in import error
from tests.tailor.samples import RESUME_TEXT

ANSWER = ("answer", "resume.txt", "job.txt")
TRANSCRIBE = ("transcribe", "scan", "--out", "read.txt")


@pytest.fixture(autouse=True)
def rules_alone(earned, no_models, monkeypatch):
    monkeypatch.setattr(models, "LocalModels", lambda notify: no_models)


def test_a_hosted_cascade_is_kept_only_once_the_user_agrees(earned, stand_in, monkeypatch):
    monkeypatch.delenv("EARNED_MODELS")
    for refused in (earned("models", "use"), earned("models", "use", typing="n\n")):
        assert refused.code == 2
        assert "Google may train on what is sent" in refused.err
        assert "forbid sending personal information" in refused.err
    assert earned.json("doctor")["language models"].startswith("none")
    assert earned("models", "use", typing="y\n").code == 0
    assert earned.json("doctor")["language models"].startswith(
        "gemini:gemini-3.5-flash-lite, gemini:gemini-3.1-flash-lite, openrouter:"
    )
    earned("models", "off")
    assert earned.json("doctor")["language models"].startswith("none")
    assert stand_in.requests == []


def test_a_local_model_needs_no_consent_unless_it_is_relayed(earned, stand_in):
    assert "run on this machine" in earned("models", "use", "ollama:small:3b").out
    assert earned("models", "use", "ollama:large:120b-cloud").code == 2


def test_a_local_choice_keeps_its_address(earned, stand_in, monkeypatch):
    monkeypatch.delenv("EARNED_MODELS")
    monkeypatch.setenv("OPENAI_BASE_URL", stand_in.url)
    earned("models", "use", "openai:served")
    monkeypatch.setenv("OPENAI_BASE_URL", "changed since")
    stand_in.answer = lambda request: {"ready": True}
    assert earned.json("doctor", "--ping")["openai:served"] == "on this machine; working"


def test_doctor_pings_each_model(earned, stand_in, monkeypatch):
    monkeypatch.setenv("EARNED_MODELS", "gemini:flash, ollama:small")
    stand_in.answer = lambda request: error(404) if request.is_gemini else {"ready": True}
    found = earned.json("doctor", "--ping")
    assert found["gemini:flash"].endswith("the server has no such model (check its name)")
    assert found["ollama:small"] == "on this machine; working"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Describe your experience with PostgreSQL.", MOVED),
        ("Have you used Docker?", "My skills include Docker."),
    ],
)
def test_a_keyless_answer_speaks_to_the_question(earned, question, expected):
    assert earned(*ANSWER, question).out == f"{expected}\n"


def test_an_answer_keeps_to_the_limit_in_whole_sentences(earned):
    full, short = (
        earned.json(*ANSWER, "What are you most proud of?", "--limit", limit)["text"]
        for limit in ("1000", "110")
    )
    assert len(short) <= 110 < len(full)
    assert full.startswith(short)
    assert short.endswith(".")
    assert "(--limit)" in earned(*ANSWER, "What are you most proud of?", "--limit", "9").err


@pytest.mark.parametrize(
    "question", ["How have you used Kubernetes?", "Tell us about a time you failed."]
)
def test_what_the_resume_does_not_answer_is_left_to_the_user(earned, question):
    result = earned(*ANSWER, question)
    assert (result.code, result.out) == (2, "")
    assert "Nothing was found in your resume" in result.err


@pytest.mark.parametrize(
    "question",
    [
        "What are your salary expectations?",
        "Will you now or later require visa sponsorship?",
        "Are you willing to relocate?",
        "When can you start?",
        "Do you identify as a protected veteran?",
    ],
)
def test_personal_answers_come_only_from_the_user(earned, stand_in, question):
    assert "only you can answer" in earned(*ANSWER, question).err
    assert earned(*ANSWER, question, "--say", "no").out == "no\n"
    assert stand_in.requests == []


def test_a_motive_is_never_invented(earned):
    question = "Why do you want to work at Brightwater Energy?"
    assert "your reasons" in earned(*ANSWER, question).err
    said = earned(*ANSWER, question, "--say", "I care about clean energy.").out
    assert said.startswith("I care about clean energy. At Harbor Ledger, I ")


def test_a_models_answer_is_checked_like_a_letter(earned, stand_in):
    drafted = [REWROTE, "I saved the company $2M.", MOVED]
    stand_in.answer = scripted(
        answer=lambda request: {"sentences": cited(request, drafted)},
        repair={"repairs": []},
        opinion=scripts.opinion(),
    )
    result = earned.json(*ANSWER, "Tell us about a hard problem.")
    assert result["text"] == f"{REWROTE} {MOVED}"
    assert [claim["text"] for claim in result["left_out"]] == ["I saved the company $2M."]
    assert (result["authorship"]["writer"], result["usage"]["calls"]) == ("openai:stand-in", 3)


def test_a_blocked_draft_is_not_taken_as_the_users_own_words(earned, stand_in):
    invented = "I saved the company $2M."
    stand_in.answer = scripted(letter=scripts.letter([MOVED, invented], [REWROTE]))
    apply = ("apply", "resume.txt", "job.txt", "--out", "out", "--yes")
    assert earned(*apply).code == 0
    for command in ((*apply, "--proud-of"), (*ANSWER, "Why us?", "--say")):
        assert "sentence that was blocked" in earned(*command, invented).err


@pytest.mark.parametrize("kind", ["JPEG", "PDF"])
def test_a_scan_is_sent_only_with_consent_and_without_its_metadata(
    earned, stand_in, monkeypatch, kind
):
    monkeypatch.setenv("EARNED_MODELS", "gemini:flash")
    stand_in.answer = scripted(transcribe={"lines": RESUME_TEXT.splitlines()})
    exif = Image.Exif()
    exif[271] = "Sample Camera"
    Image.new("RGB", (60, 80), "white").save("scan", kind, exif=exif)
    refused = earned(*TRANSCRIBE)
    assert (refused.code, stand_in.requests) == (2, [])
    assert "A picture cannot be redacted" in refused.err

    assert "compare it with the scan" in earned(*TRANSCRIBE, "--yes").out
    assert Path("read.txt").read_text("utf-8") == RESUME_TEXT
    (request,) = stand_in.requests
    sent = base64.urlsafe_b64decode(request.body["contents"][0]["parts"][1]["inlineData"]["data"])
    assert Image.open(BytesIO(sent)).format == "JPEG"
    assert b"Sample Camera" not in sent


def test_a_scan_that_cannot_be_read_writes_nothing(earned, stand_in):
    Path("scan").write_text("Not a picture.", "utf-8")
    assert "give a PDF, PNG or JPEG" in earned(*TRANSCRIBE).err
    Image.new("L", (60, 80)).save("scan", "PNG")
    stand_in.answer = scripted()
    assert "name one that takes pictures" in earned(*TRANSCRIBE).err
    assert not Path("read.txt").exists()

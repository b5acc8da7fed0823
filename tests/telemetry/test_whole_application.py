"""A whole application under observation. The verifier runs on rules alone."""

import json
import re

import pytest

from earned.inference import models
from earned.workflow.operations import observed
from tests.cli.terminal import Terminal
from tests.llm import scripts
from tests.llm.scripts import MOVED, PLAIN, REWROTE, letter
from tests.llm.stand_in import error
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT
from tests.web.client import rules_alone, served

INVENTED = "At Harbor Ledger, I ran Kubernetes for 12 engineers."
WHY = "My neighbour Zebediah swears by your batteries."
APPLY = ("apply", "resume.txt", "job.txt", "--out", "out", "--yes", "--why", WHY)
REPLIES = PLAIN | {
    "letter": letter([MOVED, INVENTED, REWROTE]),
    "edits": scripts.edits(calendar="Manage the release calendar for 90 teams"),
}
NAMES = ("noor", "harbor", "brightwater", "zebediah", "kubernetes", "postgres", "example.com")


def quoted(output: str) -> set[str]:
    """The names, and any three words in a row, that it shares with the user's documents."""
    words = re.findall(r"\w+", f"{RESUME_TEXT} {JOB_TEXT} {WHY} {INVENTED} {MOVED}".lower())
    runs = {" ".join(words[start : start + 3]) for start in range(len(words) - 2)}
    said = " ".join(re.findall(r"\w+", output.lower()))
    return {run for run in runs if run in said} | {n for n in NAMES if n in output.lower()}


@pytest.fixture
def earned(tmp_path, monkeypatch, capsys, stand_in, no_models):
    """The first model refuses, quoting its request, and the second overclaims once."""
    terminal, answer = Terminal(tmp_path, monkeypatch, capsys), scripts.scripted(**REPLIES)
    monkeypatch.setattr(models, "LocalModels", lambda notify: no_models)
    monkeypatch.setenv("EARNED_MODELS", "openai:ill,openai:well")
    stand_in.answer = lambda asked: (
        answer(asked) if asked.model == "well" else error(400, asked.text)
    )
    return terminal


def test_a_command_is_one_trace_in_both_with_scores_and_no_text(earned, flush, langfuse, langsmith):
    earned.json(*APPLY)
    flush()
    assert sorted(langfuse.spans) == sorted(langsmith.spans)
    assert len({span.trace for span in langfuse.spans}) == 1
    names = {span.id: span.name for span in langfuse.spans}
    tree = {(names.get(span.parent), span.name) for span in langfuse.spans}
    assert {name for parent, name in tree if parent == "earned apply"} == {
        "resume", "posting", "fit", "research", "proofs", "letter", "tailoring", "opinion",
        "documents",
    }  # fmt: skip
    assert {("letter", "ask.letter"), ("opinion", "ask.repair"), ("tailoring", "ask.edits")} <= tree

    asking = langfuse.span("ask.fit")
    assert asking.attributes["langsmith.metadata.tier"] == "openai:well"
    refused, answered = (span for span in langfuse.spans if span.parent == asking.id)
    assert (refused.name, refused.error) == ("openai:ill", "it refused the request (HTTP 400)")
    assert {
        "langfuse.observation.type": "generation",
        "langfuse.observation.model.name": "well",
        "langfuse.observation.usage_details": '{"input": 100, "output": 20}',
        "langsmith.span.kind": "llm",
        "gen_ai.request.model": "well",
        "gen_ai.usage.input_tokens": 100,
    }.items() <= answered.attributes.items()

    [scores] = langfuse.json("/api/public/scores")
    expected = {"overclaim_count": 1, "strong_skills_used": 2, "grounding_fidelity": 0.6667}
    assert {score["name"]: score["value"] for score in scores} == expected
    assert {each["key"]: each["score"] for each in langsmith.json("/feedback")} == expected
    assert {score["observationId"] for score in scores} == {langfuse.span("opinion").id}
    assert quoted(langfuse.everything + langsmith.everything) == set()


def test_opting_in_adds_prompts_and_replies_but_still_no_name(
    earned, flush, langsmith, monkeypatch
):
    monkeypatch.setenv("EARNED_TELEMETRY_TEXT", "1")
    earned.json(*APPLY)
    flush()
    found = quoted(langsmith.everything)
    assert {"harbor", "i ran kubernetes", "moved 40 customer"} <= found
    assert not {"noor", "example.com"} & found


def test_a_server_logs_and_counts_its_work_and_shows_it_three_ways_without_text(
    earned, flush, langfuse, capsys, tmp_path
):
    with served(rules_alone(tmp_path / "none")) as api:
        with observed("web"):
            path, _ = api.written(why=WHY)
            api("GET", "/applications?search=Brightwater")
            api.refused(422, "POST", "/applications", resume_id=WHY, posting=JOB_TEXT, tone=WHY)
            api.file(f"{path}/files/letter.pdf")
        log = capsys.readouterr().err
        found, page = api("GET", "/operator/stats"), api.http.get("/operator").text
        assert api("GET", "/settings")["leaves_machine"][-1] == (
            "Timings, counts and scores go to Langfuse and LangSmith, with none of your text."
        )
    flush()
    assert earned.json("admin", "stats") == found
    table = earned("admin", "stats").out
    assert quoted(f"{log} {found} {page} {table} {langfuse.everything}") == set()

    logged = [json.loads(line) for line in log.splitlines()]
    [step] = [line for line in logged if line.get("span") == "step"]
    assert step["trace_id"] == langfuse.span("letter").trace
    assert (found["activity"]["letters"], found["mean_scores"]["overclaim_count"]) == (1, 1)
    stopped = {g["name"]: (g["letter"], g["tailoring"]) for g in found["guards"]}
    assert (stopped["fabricated_number"], stopped["number"]) == ((0, 1), (1, 0))
    assert {tier["name"]: tier["answers"] for tier in found["tiers"]} == {
        "openai:ill": 0,
        "openai:well": 5,
    }
    for shown in ("openai:well", "fabricated_number", "POST /api/v1/applications", "documents"):
        assert (shown in page, shown in table) == (True, True)

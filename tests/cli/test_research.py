import io
import json
import sys
from pathlib import Path

import pytest

from tests.llm import scripts
from tests.net.stand_in import Answer, html
from tests.research.samples import (
    BLOG_FACT,
    JOB_TEXT,
    LINKED_RESUME,
    OWN_FACT,
    PAGES,
    PRESS_FACT,
    SEARCH,
    repository,
    serve_research,
)

POSTING = "https://www.brightwater.example/jobs/1"
APPLY = ("apply", "resume.txt", POSTING, "--out", "out")
SKIPS, STOP = "\n" * 4, "stop\n"
PROOF = "I published ledger-kit on GitHub, a repository that is written in Python."


@pytest.fixture(autouse=True)
def _employer(earned, web):
    Path("resume.txt").write_text(LINKED_RESUME, "utf-8")
    serve_research(web)
    web.pages[POSTING.removeprefix("https://")] = Answer(
        JOB_TEXT.encode(), headers={"Content-Type": "text/plain"}
    )
    web.pages["api.github.com/users/noor-example/repos"] = [repository("ledger-kit", "Python")]


def report():
    return json.loads(Path("out/report.json").read_bytes())


def switches():
    research = report()["research"]
    return [source["id"] in research["approved"] for source in research["sources"]]


def blocked(earned, *sentences):
    """Those that `check` blocks in a letter among the application's results."""
    Path("out/mine.txt").write_text("\n\n".join(sentences), "utf-8")
    result = earned("check", "out/mine.txt", "--resume", "resume.txt", "--json")
    return [claim["text"] for claim in json.loads(result.out)["claims"] if claim["reasons"]]


def test_a_source_that_is_switched_off_is_no_evidence(earned):
    result = earned(*APPLY, "--research", typing=f"{SKIPS}9\n2, 3\n\n{STOP}")
    assert result.code == 0, result.err
    for shown in ("tier 1, the employer or a regulator · undated", PRESS_FACT, "from 1 to 3"):
        assert shown in result.err
    assert switches() == [True, False, True]
    assert blocked(earned, OWN_FACT, PRESS_FACT, BLOG_FACT) == [PRESS_FACT]
    assert "Heron Flats" not in Path("out/letter.txt").read_text("utf-8")
    summary = [line["text"] for line in report()["research"]["summary"]]
    assert (summary[:2], PRESS_FACT in summary) == ([OWN_FACT, BLOG_FACT], False)
    page = Path("out/report.html").read_text("utf-8")
    assert ("tier 2, established press" in page, "Not used" in page) == (True, True)


def test_yes_takes_tiers_one_and_two_and_search_is_told_nothing_personal(earned, web):
    assert (
        earned(*APPLY, "--research", "--yes", "--why", "My street runs on your batteries.").code
        == 0
    )
    assert switches() == [True, True, False]
    assert sorted(json.loads(seen.body)["query"] for seen in web.requests_to(SEARCH)) == [
        "Brightwater Energy Senior Backend Engineer team",
        "Brightwater Energy about, products and mission",
        "Brightwater Energy news",
    ]
    everything = str(web.seen).lower()
    assert [w for w in ("noor", "harbor", "0117", "portland", "street") if w in everything] == []


def test_without_a_terminal_nothing_found_is_approved_until_it_is_named(earned, web):
    result = earned(*APPLY, "--research", "--github")
    assert (switches(), "--approve ID" in result.out) == ([False] * 4, True)
    assert blocked(earned, PROOF, OWN_FACT) == [PROOF, OWN_FACT]
    proof_id, requests = report()["research"]["sources"][3]["id"], len(web.seen)

    wrong = earned(*APPLY, "--research", "--github", "--approve", "abc")
    assert (wrong.code, proof_id in wrong.err) == (2, True)
    assert earned(*APPLY, "--research", "--github", "--approve", proof_id).code == 0
    assert (switches(), len(web.seen)) == ([False, False, False, True], requests)
    assert blocked(earned, PROOF, OWN_FACT) == [OWN_FACT]
    assert PROOF in Path("out/letter.txt").read_text("utf-8")
    claims = earned("check", "out/mine.txt", "--resume", "resume.txt", "--json").out
    assert json.loads(claims)["claims"][0]["evidence"][0]["origin"] == "public_work"


def test_addresses_and_pasted_text_are_sources_and_a_failure_costs_only_itself(
    earned, web, monkeypatch
):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(OWN_FACT.encode())))
    blog, gone = "https://blog.example/panels", "https://blog.example/gone"
    result = earned(*APPLY, "--source", blog, "--source", gone, "--source", "-", "--huggingface")
    assert report()["sources"] == [PAGES["blog.example/panels"], OWN_FACT]
    assert (f"{gone} was left out" in result.err, "Hugging Face: no data" in result.err) == (
        True,
        True,
    )
    assert web.requests_to(SEARCH) == web.requests_to("api.github.com") == []

    Path("letter.txt").write_text(BLOG_FACT, "utf-8")
    check = ("check", "letter.txt", "--resume", "resume.txt", "--job", POSTING, "--source")
    assert [earned(*check, url).code for url in (blog, gone)] == [0, 2]


def test_a_pages_markup_stays_text_in_the_report(earned, web):
    web.pages["blog.example/panels"] = html(PAGES["blog.example/panels"], "&lt;script&gt;go()")
    earned(*APPLY, "--source", "https://blog.example/panels")
    assert "<h3>&lt;script&gt;go()</h3>" in Path("out/report.html").read_text("utf-8")


def test_a_model_sees_only_approved_pages_and_its_summary_is_verified(earned, stand_in):
    inflated = PRESS_FACT.replace("40", "400")
    cited = [(PRESS_FACT, 2), (inflated, 2), (OWN_FACT, 2), (BLOG_FACT, 3)]
    summary = {"sentences": [{"text": text, "page": page} for text, page in cited]}
    stand_in.answer = scripts.scripted(summary=summary)
    assert earned(*APPLY, "--research", "--github", "--yes").code == 0
    assert [line["text"] for line in report()["research"]["summary"]] == [PRESS_FACT]
    sent = {scripts.task_of(request): request.text for request in stand_in.requests}
    assert ("Heron Flats" in sent["letter"], "Harbor Ledger" in sent["summary"]) == (True, False)
    assert PROOF in sent["letter"]
    assert not any("rooftop" in text or "noor" in text.lower() for text in sent.values())

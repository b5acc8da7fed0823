"""The letter with its receipts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from earned.inference.entailment import Entailment
from earned.workflow.serving import SharedModels
from tests.llm import scripts
from tests.tailor.samples import JOB_TEXT, RESUME, RESUME_TEXT
from tests.web.client import served

INFLATED = "At Harbor Ledger, I moved 400 customer databases to Postgres with no downtime."
INVENTED = "At Harbor Ledger, I mentored 6 junior developers."
SENIOR = RESUME.roles[0].id


def letter_of(*sentences: str) -> str:
    return f"Dear Zoë,\n\n{' '.join(sentences)}\n\n{scripts.CLOSE}\n\nSincerely,\nNoor Example\n"


@pytest.fixture
def path(api):
    return f"{api.written()[0]}/letter"


def test_typing_is_saved_as_typed_and_only_flagged(api, path):
    text = letter_of("<b>Thank you</b> 🙂.", INFLATED) + "  "
    saved = api("PUT", path, text=text, revision=1)
    assert api("GET", path) == saved
    assert (saved["text"], saved["revision"], saved["is_edited"]) == (text, 2, True)
    claim = saved["blocked"][-1]["claim"]
    assert text[claim["start"] : claim["end"]] == INFLATED
    assert claim["objections"][0]["rule"] == "number"
    api("PUT", path, text=letter_of(INFLATED), revision=2)
    assert INFLATED in api.file(path.replace("/letter", "/files/letter.txt")).decode()
    assert api("PUT", path, text="", revision=3)["check"]["claims"] == []
    assert "over the limit" in api.refused(422, "PUT", path, text="a " * 20_000, revision=4)


def test_of_several_tabs_saving_at_once_only_one_wins(api, path):
    def save(number):
        body = {"text": f"Thank you, from tab {number}.", "revision": 1}
        return api.http.put(f"/api/v1{path}", json=body).status_code

    with ThreadPoolExecutor(4) as tabs:
        statuses = list(tabs.map(save, range(4)))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert api("GET", path)["text"] == f"Thank you, from tab {statuses.index(200)}."


def test_the_honest_version_replaces_a_stretched_sentence(api, path):
    [blocked] = api("PUT", path, text=letter_of(INFLATED), revision=1)["blocked"]
    assert (blocked["honest"], blocked["entry_id"]) == (scripts.MOVED, SENIOR)
    action = f"{path}/blocked/{blocked['id']}/honest"
    assert "another tab" in api.refused(409, "POST", action, revision=1)
    mended = api("POST", action, revision=2)
    assert (mended["text"], mended["blocked"]) == (letter_of(scripts.MOVED), [])


def test_a_confirmed_fact_is_evidence_until_it_is_withdrawn(api, path):
    [blocked] = api("PUT", path, text=letter_of(INVENTED), revision=1)["blocked"]
    action = f"{path}/blocked/{blocked['id']}"
    assert "nothing close" in api.refused(422, "POST", f"{action}/honest", revision=2)
    words = "I mentored 6 junior developers"
    confirmed = api("POST", f"{action}/confirm", revision=2, text=words, entry_id=SENIOR)
    evidence = confirmed["check"]["claims"][0]["evidence"][0]
    assert (confirmed["blocked"], evidence["origin"], evidence["quote"]) == ([], "confirmed", words)

    [fact] = api("GET", f"/resumes/{api('GET', '/resumes')[0]['id']}")["facts"]
    api("DELETE", f"/facts/{fact['id']}")
    assert [each["claim"]["text"] for each in api("GET", path)["blocked"]] == [INVENTED]


def test_a_models_blocked_sentence_comes_back_only_on_the_users_own_words(api, stand_in):
    drafted = scripts.letter([scripts.MOVED, INVENTED, scripts.REWROTE])
    stand_in.answer = scripts.scripted(**scripts.PLAIN | {"letter": drafted})
    path, application = api.written()
    [blocked] = application["letter"]["blocked"]
    assert (blocked["in_letter"], INVENTED in application["letter"]["text"]) == (False, False)

    confirm = f"{path}/letter/blocked/{blocked['id']}/confirm"
    assert "your own words" in api.refused(422, "POST", confirm, revision=1, text=INVENTED.lower())
    assert "was blocked" in api.refused(422, "POST", f"{path}/write", proud_of=INVENTED)
    asked = {"question": "What are you proud of?", "own_words": INVENTED}
    assert "was blocked" in api.refused(422, "POST", f"{path}/answers", **asked)
    letter = api(
        "POST", confirm, revision=1, text="I mentored 2 junior developers", entry_id=SENIOR
    )
    assert f"{scripts.REWROTE} I mentored 2 junior developers.\n" in letter["text"]
    assert (letter["blocked"], "6 junior" in letter["text"]) == ([], False)


def test_an_edit_sends_only_its_own_sentence_to_the_model(models, monkeypatch):
    runs, run = [], Entailment._run
    monkeypatch.setattr(Entailment, "_run", lambda *given: (runs.append(1), run(*given))[1])
    sentences = [
        "Switching forty of our customers' databases over to Postgres was my doing.",
        "Merchants who raised support tickets heard back from me.",
        "Receipts that had been scanned got sorted by a Django tool of mine.",
    ]
    with served(SharedModels()) as api:
        path = f"{api.written()[0]}/letter"
        runs.clear()
        first = api("PUT", path, text=letter_of(*sentences), revision=1)
        whole = len(runs)
        edited = letter_of(*sentences).replace("a Django tool", "a small Django tool")
        second = api("PUT", path, text=edited, revision=2)
    assert 0 < len(runs) - whole <= whole / 2
    assert second["check"]["claims"][:2] == first["check"]["claims"][:2]


def test_any_letter_can_be_checked_and_is_not_stored(api):
    resume_id = api("POST", "/resumes", text=RESUME_TEXT)["id"]
    founded = "Brightwater Energy was founded in 2016."
    text = letter_of(scripts.REWROTE, INFLATED, founded)
    checked = api(
        "POST", "/checks", text=text, resume_id=resume_id, posting=JOB_TEXT, sources=[founded]
    )
    verdicts = [claim["verdict"] for claim in checked["check"]["claims"]]
    assert verdicts[:3] == ["verified", "partial", "verified"]
    assert [blocked["honest"] for blocked in checked["blocked"]] == [scripts.MOVED]
    assert b"400 customer" not in api.file("/data")
    assert "empty" in api.refused(422, "POST", "/checks", text=" ", resume_id=resume_id)


def test_form_answers_are_kept_and_their_errors_name_no_option(api):
    path, _ = api.written()
    question = "What are you most proud of?"
    for limit in (1000, 120):
        answer = api("POST", f"{path}/answers", question=question, limit=limit)
    assert (0 < len(answer["text"]) <= 120, answer["check"]["fidelity"]) == (True, 1)
    assert api("GET", path)["answers"] == [answer]
    refusal = api.refused(422, "POST", f"{path}/answers", question="What salary do you expect?")
    assert refusal.endswith("which only you can answer; give your own words.")
    api("DELETE", f"{path}/answers?question={question}")
    assert api("GET", path)["answers"] == []

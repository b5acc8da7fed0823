import asyncio

import pytest

from earned.ingest.files import read_text
from earned.telemetry.tally import TALLY, Measure
from earned.workflow.context import Context
from earned.workflow.desk.letter import save_letter, show_letter
from earned.workflow.desk.viewing import show_application
from tests.mcp.client import FACT, FALSE, MODES, PAPERS, TRUE, Person, confirming, in_process

BLANK = "I would welcome a conversation with [Hiring Manager]."


def letter(*sentences):
    return f"Dear Ms. Reed,\n\n{' '.join(sentences)}\n\nSincerely,\nNoor Example\nPhD, MIT"


def test_a_draft_is_ready_once_nothing_has_reasons_against_it(models):
    with in_process(models) as assistant:
        first = assistant("evidence_validator", text=f"{FALSE} {BLANK}", **PAPERS)
        revised = assistant("evidence_validator", text=TRUE, **PAPERS)
    wrong, blank = first["sentences"]
    assert "400" in wrong["reasons"][0]
    assert wrong["evidence"][0]["quote"].startswith("Moved 40 customer databases")
    assert blank["reasons"]
    assert not first["ready"]
    assert (revised["ready"], revised["fidelity"]) == (True, 1)


def test_blocked_text_reaches_no_document(assistant, application, tmp_path, no_models):
    out, drafted = tmp_path / "out", letter(TRUE, BLANK, FALSE)
    exported = assistant("export_documents", letter=drafted, folder=str(out), **application)
    assert [each["text"] for each in exported["left_out"]] == [BLANK, FALSE]
    for name in ("letter.pdf", "letter.docx", "letter.txt"):
        printed = " ".join(read_text(out / name, "letter").split())
        assert printed.endswith(f"Dear Ms. Reed, {TRUE} Sincerely, Noor Example")
    in_web_app = asyncio.run(show_letter(Context(no_models), *application.values()))
    assert (in_web_app.text, in_web_app.is_edited) == (exported["letter"], False)
    assert "Too little" in assistant.refusal("export_documents", letter=FALSE, **application)


def test_a_true_sentence_that_leans_on_a_blocked_one_is_reported(assistant):
    leaning = "There I answered support tickets from 200 merchants."
    drafted = f"{FALSE} {leaning}\n\n**{TRUE}**"
    exported = assistant("export_documents", letter=drafted, **PAPERS)
    assert exported["letter"] == f"Dear Hiring Manager,\n\n{TRUE}\n\nSincerely,\nNoor Example\n"
    assert exported["notices"][0].startswith(f"“{leaning}” was left out too")


def test_only_our_own_unedited_files_are_replaced(assistant, application, tmp_path):
    place = {"folder": str(tmp_path / "out"), **application}
    assistant("export_documents", **place)
    assistant("export_documents", accent="teal", **place)
    (tmp_path / "out" / "resume.docx").write_bytes(b"edited")
    assert "edited files (resume.docx)" in assistant.refusal("export_documents", **place)
    assert (tmp_path / "out" / "resume.docx").read_bytes() == b"edited"


def test_what_the_person_typed_in_the_web_app_is_flagged_and_kept(
    assistant, application, no_models, tmp_path
):
    assistant("export_documents", letter=TRUE, **application)
    asyncio.run(save_letter(Context(no_models), *application.values(), f"{TRUE} {FALSE}", 1))
    exported = assistant("export_documents", folder=str(tmp_path / "out"), **application)
    assert FALSE in exported["notices"][0]
    assert FALSE in (tmp_path / "out" / "letter.txt").read_text("utf-8")


def test_the_generator_takes_the_persons_answers_from_a_form(no_models):
    why = "I want to work on clean energy."
    with in_process(no_models, Person(lambda _: {"why": why})) as assistant:
        written = assistant("cover_letter_generator", ask_questions=True, addressee="Sam", **PAPERS)
        assert written["letter"].startswith("Dear Sam,")
        assert why in written["letter"]
        assert assistant("evidence_validator", text=written["letter"], **PAPERS)["ready"]


@pytest.mark.parametrize("mode", MODES)
def test_a_fact_counts_only_when_the_person_types_it(no_models, mode):
    asked = {"topic": FACT, "resume": PAPERS["resume"]}
    with in_process(no_models, mode=mode) as assistant:
        assert "Only the person can confirm" in assistant.refusal("confirm_fact", **asked)
    with in_process(no_models, person := Person(lambda _: None), mode) as assistant:
        assert not assistant("confirm_fact", **asked)["confirmed"]
        assert assistant.verdict(FACT, **PAPERS) == "unsupported"
        assert "default" not in person.forms[0]["fact"]
        person.reply = confirming
        assistant("confirm_fact", **asked)
        [sentence] = assistant("evidence_validator", text=FACT, **PAPERS)["sentences"]
    assert (sentence["verdict"], sentence["evidence"][0]["origin"]) == ("verified", "confirmed")


@pytest.mark.parametrize("name", ["[Hiring Manager's Name]", "Ms. Reed from a licensed engineer"])
def test_a_greeting_holds_no_blank_and_no_claim(assistant, tmp_path, name):
    drafted = letter(TRUE).replace("Ms. Reed", name)
    exported = assistant("export_documents", letter=drafted, folder=str(tmp_path), **PAPERS)
    assert (tmp_path / "letter.txt").read_text("utf-8").startswith("Dear Hiring Manager,\n")
    assert name in exported["notices"][0]
    assert "person's name" in assistant.refusal("cover_letter_generator", addressee=name, **PAPERS)


def test_a_letter_that_runs_to_a_second_page_is_reported(assistant, application, no_models):
    context, [application_id] = Context(no_models), application.values()

    def warned():
        notices = asyncio.run(show_application(context, application_id)).notices
        return any("takes 2 pages" in notice for notice in notices)

    assistant("export_documents", letter=TRUE, **application)
    asyncio.run(save_letter(context, application_id, "\n\n".join([TRUE] * 45), 1))
    for _ in ("printing", "finding them printed"):
        assert (
            "The letter takes 2 pages"
            in assistant("export_documents", **application)["notices"][-1]
        )
    assert warned()
    asyncio.run(save_letter(context, application_id, TRUE, 2))
    assert not warned()


def test_a_callers_letter_is_scored(assistant, monkeypatch):
    monkeypatch.setattr(TALLY, "is_open", True)
    TALLY.take()
    assistant("export_documents", letter=letter(TRUE, FALSE), **PAPERS)
    amounts = TALLY.take()
    assert amounts[Measure.SCORE, "overclaim_count", "total"] == 1
    assert amounts[Measure.SCORE, "grounding_fidelity", "total"] == 0.5
    assert amounts[Measure.GUARD, "number", "letter"] == 1

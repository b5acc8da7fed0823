from tests.mcp.client import PAPERS

MOVED = "Moved 40 customer databases to Postgres with no downtime"
INFLATED = {"before": MOVED, "after": MOVED.replace("40", "400")}
TIGHTER = {
    "before": "• successfully rewrote the invoice service in Python "
    "in order to cut page loads by 35%.",
    "after": "Rewrote the invoice service in Python to cut page loads by 35%",
}


def test_proposals_are_applied_by_id_and_undone(assistant, application):
    offer = assistant("propose_edits", **application)["proposals"][0]
    applied = assistant("apply_edits", accept=[offer["id"]], **application)
    assert [each["after"] for each in applied["differences"]] == [offer["after"]]
    assert assistant("restore_resume", **application)["differences"] == []
    redone = assistant(
        "restore_resume", version_id=applied["history"][0]["version_id"], **application
    )
    assert redone["differences"] == applied["differences"]
    assert "not on offer" in assistant.refusal("apply_edits", accept=["abc"], **application)


def test_the_callers_wording_is_model_text_so_one_failure_applies_nothing(assistant, application):
    checked = assistant("check_edit", **INFLATED, resume=PAPERS["resume"])
    assert (checked["passes"], checked["guard"]) == (False, "fabricated_number")
    as_if_typed = INFLATED | {"typed_by_user": True}
    refusal = assistant.refusal("apply_edits", rewordings=[TIGHTER, as_if_typed], **application)
    assert "nothing was applied" in refusal
    assert "nothing to undo" in assistant.refusal("restore_resume", **application)


def test_an_exported_resume_given_back_resolves_to_its_master(assistant, application, tmp_path):
    assistant("apply_edits", rewordings=[TIGHTER], **application)
    assistant("export_documents", folder=str(tmp_path / "out"), **application)
    read = assistant("parse_resume", resume=(tmp_path / "out" / "resume.pdf").as_uri())
    assert "exported by Earned" in read["notices"][0]
    assert read["sections"][1]["entries"][0]["bullets"][2].startswith("Successfully rewrote")


def test_a_passage_must_be_named_whole_and_without_doubt(assistant):
    twice = {"before": "Reviewed pull requests for the billing team", **PAPERS}
    twice["after"] = "Reviewed 90 pull requests for the billing team"
    assert "set `role` to one of: Senior Developer" in assistant.refusal("check_edit", **twice)
    assert assistant("check_edit", role="Developer", **twice)["guard"] == "fabricated_number"
    partly = twice | {"before": "Moved 40 customer"}
    assert f"give all of “{MOVED}”" in assistant.refusal("check_edit", **partly)

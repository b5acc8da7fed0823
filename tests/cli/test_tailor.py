import json
from pathlib import Path

import docx

from earned import read_resume
from tests.tailor.samples import RESUME, RESUME_TEXT, texts

TAILOR = ("tailor", "resume.txt", "job.txt")
APPLY = ("apply", "resume.txt", "job.txt", "--out", "out")
MOVED = "Moved 40 customer databases to PostgreSQL with no downtime"
MANAGED = "Managed the release calendar"


def tailored_texts(earned) -> list[str]:
    return [each["after"] for each in earned.json(*TAILOR)["differences"]]


def test_without_a_terminal_proposals_are_listed_and_none_is_applied(earned):
    result = earned(*TAILOR)
    assert "17  Responsible for managing the release calendar" in result.out
    assert f"+ {MOVED}" in result.out
    assert "0 of 6 proposed changes applied." in result.out
    assert tailored_texts(earned) == []


def test_a_proposal_is_accepted_by_an_id_that_cannot_come_to_mean_another(earned):
    first = earned.json(*TAILOR)["edits"][0]["id"]
    assert earned(*TAILOR, "--accept", first).code == 0
    again = earned(*TAILOR, "--accept", first)
    assert (again.code, "not on offer" in again.err) == (2, True)
    assert tailored_texts(earned) == [MOVED]


def test_yes_accepts_wording_but_never_hides_or_reorders(earned):
    chores = "".join(f"- Watered the {plant}\n" for plant in ("fern", "ivy", "palm", "fig"))
    Path("resume.txt").write_text(RESUME_TEXT.replace("Present\n", f"Present\n{chores}"), "utf-8")
    report = earned.json(*TAILOR, "--yes")
    assert report["arrangements"]
    assert {each["kind"] for each in report["differences"]} == {"reworded"}


def test_review_accepts_rejects_and_flags_the_user_s_own_wording(earned):
    own = "Helped build the payments dashboard for 900 banks"
    result = earned(*TAILOR, typing=f"what\na\nr\ne\n{own}\ny\ns\n")
    assert "Not supported" in result.err
    assert tailored_texts(earned) == [MOVED, own]
    assert f"says “{own}”, which is not supported" in earned(*TAILOR).err


def test_review_that_is_cut_short_applies_nothing(earned):
    assert earned(*TAILOR, typing="a\n").code == 1
    assert tailored_texts(earned) == []


def test_history_names_diffs_restores_and_undoes_the_restore(earned):
    earned(*TAILOR, "--yes")
    master, snapshot, tailored = (each["id"] for each in earned.json("history", "list"))
    earned("history", "name", tailored, "As sent")
    assert "As sent" in earned("history", "list").out
    assert earned.json("history", "diff", master, snapshot) == []
    assert f"+ {MANAGED}" in earned("history", "diff", tailored).out

    undo = earned("history", "restore", snapshot).out.split("earned ")[1].split()
    assert tailored_texts(earned) == []
    earned(*undo)
    assert MANAGED in tailored_texts(earned)

    earned("history", "save", master, "--out", "kept")
    assert Path("kept/resume.txt").read_bytes() == Path("resume.txt").read_bytes()


def test_apply_sends_the_tailored_resume_and_keeps_the_exact_files(earned):
    assert earned(*APPLY, "--yes").code == 0
    assert MANAGED in texts(read_resume("out/resume.pdf"))
    report = json.loads(Path("out/report.json").read_bytes())
    application = report["tailoring"]["application_id"]
    earned("applications", "update", application, "--status", "sent", "--notes", "Call Friday")

    kept = earned.json("applications", "show", application)
    assert (kept["application"]["status"], kept["application"]["notes"]) == ("sent", "Call Friday")
    assert kept["application"]["letter"] == report["letter"]
    assert [entry["generation"]["kind"] for entry in kept["log"]] == ["tailoring", "letter"]
    earned("applications", "files", application, "--out", "again")
    for name in ("letter.pdf", "resume.pdf", "resume.docx"):
        assert Path("again", name).read_bytes() == Path("out", name).read_bytes()


def test_apply_and_tailor_share_a_folder_but_not_a_file_edited_by_hand(earned):
    earned(*APPLY)
    assert texts(read_resume("out/resume.docx")) == texts(RESUME)
    assert earned(*TAILOR, "--yes", "--out", "out").code == 0
    assert earned(*APPLY).code == 0
    assert MANAGED in texts(read_resume("out/resume.docx"))
    Path("out/resume.docx").write_bytes(b"my own changes")
    assert "resume.docx" in earned(*TAILOR, "--out", "out").err
    assert Path("out/resume.docx").read_bytes() == b"my own changes"


def test_an_export_given_again_is_checked_as_its_master(earned):
    earned(*TAILOR, "--out", "out", typing="e\nMoved 900 customer databases\ny\ns\n")
    resaved = docx.Document("out/resume.docx")
    resaved.core_properties.revision = 2
    resaved.save("resaved.docx")
    Path("letter.txt").write_text("At Harbor Ledger I moved 900 customer databases.", "utf-8")
    for export in ("out/resume.pdf", "resaved.docx"):
        result = earned("check", "letter.txt", "--resume", export)
        assert (result.code, "(resume.txt) is used instead" in result.err) == (1, True)


def test_a_word_original_gets_the_edits_in_its_own_layout_and_is_never_replaced(earned):
    original = docx.Document()
    for line in RESUME_TEXT.splitlines():
        original.add_paragraph(line.removeprefix("- "), "List Bullet" if line[:1] == "-" else None)
    original.save("resume.docx")
    saved = Path("resume.docx").read_bytes()
    refused = earned("tailor", "resume.docx", "job.txt", "--yes", "--out", ".", "--force")
    assert (refused.code, "your own resume.docx" in refused.err) == (2, True)

    earned("tailor", "resume.docx", "job.txt", "--yes", "--out", "out")
    pairs = zip(
        original.paragraphs, docx.Document("out/resume-own-layout.docx").paragraphs, strict=True
    )
    changed = {new.text: new.style.name for old, new in pairs if old.text != new.text}
    assert (len(changed), changed[MANAGED]) == (6, "List Bullet")
    assert Path("resume.docx").read_bytes() == saved

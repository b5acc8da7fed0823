"""Edits, history and the files that come of them."""

import pypdfium2

from earned.domain.design import Design
from earned.export.docx import resume_docx
from earned.ingest.files import file_text, read_pdf_text
from earned.workflow.results import OWN_LAYOUT
from tests.tailor.samples import JOB_TEXT, RESUME, RESUME_TEXT

OWN = "Managed the release calendar for 90 teams"


def offer_for(tailoring: dict, words: str) -> dict:
    return next(o for o in tailoring["offers"] if o["kind"] == "edit" and words in o["before"])


def test_decisions_are_remembered_applied_together_and_undone_in_one_step(api):
    path, application = api.written()
    path, first = f"{path}/tailoring", application["tailoring"]
    calendar, django, invoice = (offer_for(first, w) for w in ("calendar", "Django", "invoice"))
    assert "No edit is accepted" in api.refused(409, "POST", f"{path}/apply")
    api("PUT", f"{path}/offers/{calendar['id']}", decision="accepted", wording=OWN)
    api("PUT", f"{path}/offers/{django['id']}", decision="accepted")
    api("PUT", f"{path}/offers/{invoice['id']}", decision="rejected")
    decided = api("GET", path)
    typed = offer_for(decided, "calendar")
    assert (decided["accepted"], decided["differences"], typed["typed_by_user"]) == (2, [], True)
    assert "90" in typed["objections"][0]

    applied = api("POST", f"{path}/apply")
    assert [each["after"] for each in applied["differences"]] == [OWN, django["after"]]
    assert (applied["accepted"], offer_for(applied, "invoice")["decision"]) == (0, "rejected")
    assert OWN in api("GET", path.removesuffix("/tailoring"))["notices"][-1]
    newest, snapshot = applied["history"]
    assert api("GET", f"/versions/{newest['id']}/diff") == applied["differences"]

    api("POST", f"/versions/{snapshot['id']}/restore")
    restored = api("GET", path)
    assert (restored["content"], restored["accepted"]) == (first["content"], 0)
    assert [each["id"] for each in restored["offers"]] == [each["id"] for each in first["offers"]]


def test_a_fresh_round_starts_from_the_tailored_resume(api):
    path, application = api.written()
    for offer in application["tailoring"]["offers"]:
        api("PUT", f"{path}/tailoring/offers/{offer['id']}", decision="accepted")
    assert api("POST", f"{path}/tailoring/apply")["offers"] == []
    api("POST", f"{path}/tailoring/proposals")
    after = api.settled(path)
    assert (after["stage"], after["letter"]["revision"]) == ("ready", 1)
    assert "Responsible for" not in str(after["tailoring"]["offers"])


def test_our_export_uploaded_again_is_not_evidence(api):
    path, application = api.written()
    offer = offer_for(application["tailoring"], "calendar")
    api("PUT", f"{path}/tailoring/offers/{offer['id']}", decision="accepted", wording=OWN)
    api("POST", f"{path}/tailoring/apply")
    exported = api.file(f"{path}/files/resume.pdf")
    assert OWN in read_pdf_text(exported)
    pasted = pypdfium2.PdfDocument(exported)[0].get_textpage().get_text_range()
    for resume in (api.upload("cv.pdf", exported).json(), api("POST", "/resumes", text=pasted)):
        assert (resume["id"], OWN in str(resume["content"])) == (application["resume_id"], False)
        assert "exported by Earned" in resume["notices"][0]
    changed = api("POST", "/resumes", text=pasted.replace(OWN[-8:], OWN[-8:] + " again"))
    assert "again" in str(changed["content"])


def test_the_files_that_were_sent_stay_as_they_were(api):
    path, application = api.written(RESUME_TEXT)
    assert api.file(f"{path}/previews/letter.png").startswith(b"\x89PNG")
    assert api("GET", path)["file_sets"] == []
    files = {name: api.file(f"{path}/files/{name}") for name in application["downloads"]}
    assert files["letter.txt"].decode() == application["letter"]["text"]
    disposition = api.http.get(f"/api/v1{path}/files/letter.pdf").headers["content-disposition"]
    assert 'filename="Noor-Example-Brightwater-Energy-letter.pdf"' in disposition
    api("PATCH", path, status="sent", notes="By email")

    api("PUT", f"{path}/letter", text="Thank you for your time.", revision=1)
    assert "too pale" in api.refused(422, "PUT", f"{path}/design", accent="#eee")
    assert api("PUT", f"{path}/design", accent="teal")["accent"] == "#0f5f63"
    assert "Thank you for your time." in read_pdf_text(api.file(f"{path}/files/letter.pdf"))
    api("PATCH", path, status="interview")
    after = api("GET", path)
    assert [(each["number"], each["is_sent"]) for each in after["file_sets"]] == [
        (2, False),
        (1, True),
    ]
    assert (after["notes"], api.file(f"{path}/file-sets/1/letter.pdf")) == (
        "By email",
        files["letter.pdf"],
    )
    for missing in ("file-sets/3/letter.pdf", "file-sets/1/earned.db", "files/earned.db"):
        api.refused(404, "GET", f"{path}/{missing}")


def test_a_resume_that_cannot_be_printed_still_has_its_letter(api):
    path, application = api.written(RESUME_TEXT.replace("chess club", "\U00013000\U00030000 club"))
    assert (application["ats"], application["letter"]["check"]["fidelity"]) == ([], 1)
    assert api.refused(422, "GET", f"{path}/files/resume.pdf") in application["notices"]
    assert api("PATCH", path, status="sent")["status"] == "sent"


def test_a_word_resume_comes_back_in_its_own_layout_once_tailored(api):
    resume = api.upload("cv.docx", resume_docx(RESUME, Design())).json()
    started = api("POST", "/applications", resume_id=resume["id"], posting=JOB_TEXT)
    path = f"/applications/{started['id']}"
    application = api.settled(path)
    assert OWN_LAYOUT not in application["downloads"]
    offer = offer_for(application["tailoring"], "calendar")
    api("PUT", f"{path}/tailoring/offers/{offer['id']}", decision="accepted")
    api("POST", f"{path}/tailoring/apply")
    assert offer["after"] in file_text(api.file(f"{path}/files/{OWN_LAYOUT}"), "resume")

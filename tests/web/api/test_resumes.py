"""Adding a resume, and correcting what was read."""

import asyncio
from pathlib import Path

import pytest

from earned.domain.history import File
from earned.workflow import example
from earned.workflow.applicant import uploaded_applicant
from earned.workflow.context import Context
from tests.tailor.samples import JOB_TEXT, RESUME, RESUME_TEXT, slot
from tests.web.client import detail_of

SENIOR = RESUME.roles[0].id
MOVED = slot("Moved 40").passage.id


def correct(api, resume: dict, target: str, field: str, value: str = "") -> dict:
    fix = {"version_id": resume["version_id"], "target": target, "field": field, "value": value}
    return api("POST", f"/resumes/{resume['id']}/corrections", **fix)


def first_role(resume: dict) -> dict:
    return resume["sections"][1]["entries"][0]


def test_a_pdf_is_read_and_its_original_is_kept(api):
    data = example.resume().data
    resume = api.upload("C:\\fakepath\\../Zoë's <CV>.pdf", data).json()
    assert (resume["name"], resume["file_name"]) == ("Maya Sample", "Zoë's CV.pdf")
    assert api.upload(resume["file_name"], data).json() == resume
    path = f"/resumes/{resume['id']}/original"
    assert api.file(path) == data
    assert "Larkfield Freight" in api("GET", f"{path}/text")["text"]
    assert api.file(f"{path}/picture").startswith(b"\x89PNG")


def test_an_uploaded_page_is_never_served_as_one(api):
    page = f"<html><body><script>alert(1)</script><p>{RESUME_TEXT.replace(chr(10), '<p>')}"
    resume = api.upload("resume.html", page.encode()).json()
    headers = api.http.get(f"/api/v1/resumes/{resume['id']}/original").headers
    assert headers["content-type"] == "application/octet-stream"
    assert headers["content-disposition"].startswith("attachment")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no visible text"),
        (b"{\\rtf1 Noor}", "is an RTF file"),
        (example.resume().data[:3000], "damaged"),
        (Path(example.FOLDER, "job.txt").read_bytes(), "reads like a job posting"),
        (b"a" * 10_000_001, "larger than the limit of 10 MB"),
    ],
    ids=["empty", "rtf", "cut short", "posting", "large"],
)
def test_a_bad_file_is_explained_and_not_stored(api, data, words):
    assert words in detail_of(api.upload("resume.pdf", data), 422)
    assert api("GET", "/resumes") == []


def test_any_file_can_be_turned_into_text(api):
    reply = api.upload("job.txt", JOB_TEXT.encode("utf-16"), "/texts")
    assert reply.json() == {"text": JOB_TEXT}


def test_corrections_keep_ids_facts_and_history(api):
    first = resume = api("POST", "/resumes", text=RESUME_TEXT)
    api("POST", f"/resumes/{first['id']}/facts", text="I mentored 2 developers", entry_id=SENIOR)
    for fix in (
        ("contact", "name", "Imre Okafor"),
        (SENIOR, "organization", "Tidewater Books"),
        (SENIOR, "dates", "April 2022 to now"),
        (SENIOR, "add_bullet", "Ran the  on-call rota"),
        (MOVED, "remove"),
    ):
        resume = correct(api, resume, *fix)
    role = first_role(resume["content"])
    assert role["heading"] == "Senior Developer, Tidewater Books, April 2022 to now"
    assert (role["id"], role["period"]["start"]) == (SENIOR, "2022-04")
    assert [bullet["text"][:7] for bullet in role["bullets"]] == [
        "Respons",
        "Success",
        "Reviewe",
        "Ran the",
    ]
    assert [fact["role"] for fact in resume["facts"]] == ["Senior Developer, Tidewater Books"]
    assert (resume["name"], len(resume["history"])) == ("Imre Okafor", 6)

    path, stale = f"/resumes/{first['id']}/corrections", first["version_id"]
    fix = {"version_id": resume["version_id"], "target": SENIOR, "field": "dates", "value": "soon"}
    assert "does not read as dates" in api.refused(422, "POST", path, **fix)
    assert "another tab" in api.refused(409, "POST", path, **fix | {"version_id": stale})
    assert "not in the resume" in api.refused(404, "POST", path, **fix | {"target": MOVED})

    assert api("POST", "/resumes", text=RESUME_TEXT)["content"] == resume["content"]
    upload = File(name="resume.txt", data=RESUME_TEXT.encode())
    at_a_terminal = asyncio.run(uploaded_applicant(Context(None), upload))
    assert (at_a_terminal.resume.contact.name, at_a_terminal.master) == ("Imre Okafor", None)


def test_drafts_follow_a_correction_and_its_undoing_and_sent_ones_do_not(api):
    draft, application = api.written()
    sent, _ = api.written(RESUME_TEXT, JOB_TEXT + "- Experience with Docker")
    api("PATCH", sent, status="sent")
    offer = application["tailoring"]["offers"][1]
    api("PUT", f"{draft}/tailoring/offers/{offer['id']}", decision="accepted")
    api("POST", f"{draft}/tailoring/apply")

    resume = api("GET", f"/resumes/{application['resume_id']}")
    correct(api, resume, MOVED, "text", "Moved 14 customer databases to Postgres with no downtime")
    after = api("GET", draft)
    assert ["40" in each["claim"]["text"] for each in after["letter"]["blocked"]] == [True]
    assert "Moved 14" in str(first_role(after["tailoring"]["content"]))
    assert [each["after"] for each in after["tailoring"]["differences"]] == [offer["after"]]
    assert api("GET", f"{sent}/letter")["blocked"] == []

    api("POST", f"/versions/{resume['version_id']}/restore")
    undone = api("GET", draft)
    assert (undone["letter"]["blocked"], undone["tailoring"]["content"]) == ([], resume["content"])


def test_an_earlier_file_uploaded_again_is_the_one_in_use(api):
    for text in (RESUME_TEXT, RESUME_TEXT.replace("Moved 40", "Moved 41"), RESUME_TEXT):
        resume = api.upload("cv.txt", text.encode()).json()
    assert ("Moved 40" in str(resume["content"]), len(resume["history"])) == (True, 3)

from earned.domain.history import File, content_digest
from earned.ingest.resume import parse_resume
from earned.store import applications, masters, versions
from tests.store.filling import MANAGED, SENT, UPLOAD, fill, start, tailor
from tests.tailor.samples import JOB, RESUME, RESUME_TEXT


def resaved(old: str, new: str):
    text = RESUME_TEXT.replace(old, new)
    return File(name=UPLOAD.name, data=text.encode()), parse_resume(text)


def test_the_same_file_and_posting_are_the_same_application(store):
    assert start(store) == start(store)


def test_two_roles_at_one_employer_keep_their_own_bullets(store):
    application = start(store)
    with store.reading("noor") as records:
        senior, junior = versions.current_version(records, application).content.roles
    assert senior.organization == junior.organization == "Harbor Ledger"
    assert senior.bullets[3].text == junior.bullets[1].text
    assert senior.id != junior.id
    assert senior.bullets[3].id != junior.bullets[1].id


def test_a_changed_master_restarts_tailoring_and_keeps_the_history(store):
    application = start(store)
    tailor(store, application, MANAGED)
    upload, resume = resaved("40 customer", "45 customer")
    with store.writing("noor") as records:
        master = masters.keep_master(records, upload, resume)
        again = applications.open_application(records, master, JOB)
        assert (again.id, again.master_id) == (application.id, master.id)
        assert versions.current_version(records, again).content == resume
        assert len(versions.list_versions(records, again.id)) == 3


def test_a_master_saved_again_unchanged_keeps_its_tailoring(store):
    tailored = tailor(store, start(store), MANAGED)
    with store.writing("noor") as records:
        master = masters.keep_master(records, *resaved("\n", "\r\n"))
        again = applications.open_application(records, master, JOB)
        assert versions.current_version(records, again) == tailored


def test_another_person_s_file_of_the_same_name_is_another_resume(store):
    application = start(store)
    with store.writing("noor") as records:
        other = masters.keep_master(records, *resaved("Noor Example\nnoor@", "Ivo Sample\nivo@"))
    assert other.resume_id != application.resume_id


def test_an_export_leads_back_to_its_master_by_bytes_or_by_content(store):
    application = fill(store)
    upload, reading = resaved("Responsible for managing", "Managed")
    with store.writing("noor") as records:
        assert masters.master_of_export(records, SENT, reading).content == RESUME
        assert masters.master_of_export(records, upload, reading) is None
        masters.remember_exports(records, application.master_id, [content_digest(reading)])
        assert masters.master_of_export(records, upload, reading).content == RESUME


def test_every_set_of_files_is_kept_exactly(store):
    application = fill(store)
    second = [File(name="letter.pdf", data=b"\x00new"), File(name="resume.pdf", data=b"\x00new")]
    with store.writing("noor") as records:
        applications.keep_files(records, application.id, second)
        runs = [applications.stored_files(records, application.id, run) for run in (1, 2, 3)]
    assert runs == [{SENT.name: SENT.data}, {file.name: file.data for file in second}, {}]

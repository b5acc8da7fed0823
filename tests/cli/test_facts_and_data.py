import subprocess
import sys
from pathlib import Path

import pytest

from earned import settings
from tests.cli.terminal import Terminal
from tests.tailor.samples import RESUME_TEXT

LED = "I led the payments dashboard."


@pytest.fixture
def earned(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    Path("letter.txt").write_text(f"At Harbor Ledger {LED}", "utf-8")
    return terminal


def confirm(earned, text=LED, role="developer"):
    return earned("facts", "add", text, "--resume", "resume.txt", "--role", role)


def check(earned, *changes: tuple[str, str]):
    text = RESUME_TEXT
    for old, new in changes:
        text = text.replace(old, new)
    Path("other.txt").write_text(text, "utf-8")
    return earned("check", "letter.txt", "--resume", "other.txt")


def test_a_fact_is_evidence_until_it_is_withdrawn(earned):
    assert check(earned).code == 1
    confirm(earned)
    confirm(earned)
    assert check(earned).code == 0
    [fact] = earned.json("facts", "list")
    earned("facts", "remove", fact["id"])
    assert check(earned).code == 1


def test_a_fact_survives_small_changes_but_stays_with_its_person_and_role(earned):
    confirm(earned)
    assert check(earned, ("\nDeveloper,", "\nWeb Developer,"), ("noor@", "noor.e@")).code == 0
    assert check(earned, ("Noor Example\nnoor@", "Ivo Sample\nivo@")).code == 1
    moved = check(earned, ("Jun 2018 - Feb 2021", "Jun 2010 - Feb 2012"))
    assert (moved.code, "is not used" in moved.err) == (1, True)


def test_a_fact_counts_towards_the_fit(earned):
    before = earned.json("analyze", "resume.txt", "job.txt")["score"]
    confirm(earned, "I ran our services on Kubernetes.", "senior")
    assert earned.json("analyze", "resume.txt", "job.txt")["score"] > before


@pytest.mark.parametrize(
    ("text", "role", "message"),
    [
        (LED, "Harbor Ledger", "fits several roles"),
        (LED, "Pine Bank", "fits no role"),
        (" ", "senior", "is empty"),
        ("I led \udc80", "senior", "not text"),
        ("I led it. " * 100, "senior", "over the limit"),
    ],
)
def test_a_bad_fact_is_refused(earned, text, role, message):
    result = confirm(earned, text, role)
    assert (result.code, message in result.err) == (2, True)
    assert earned.json("facts", "list") == []


def test_everything_is_exported_deleted_and_imported(earned):
    confirm(earned)
    earned("tailor", "resume.txt", "job.txt", "--yes")
    history = earned.json("history", "list")
    cache = settings.user_folder("local") / "cache"
    cache.mkdir(parents=True)
    (cache / "page.html").write_text("Harbor Ledger", "utf-8")

    assert (
        "1 resume, 1 application and 1 confirmed fact" in earned("data", "export", "all.json").out
    )
    assert earned("data", "export", "all.json").code == 2
    assert earned("data", "delete").code == 2
    assert earned("data", "delete", typing="n\n").out.count("Deleted") == 0
    earned("data", "delete", "--yes")
    left = (path.read_bytes() for path in settings.home().rglob("*") if path.is_file())
    assert not any(b"Harbor" in content for content in left)

    earned("data", "import", "all.json")
    assert earned.json("history", "list") == history
    assert check(earned).code == 0


def test_with_nothing_stored_reading_a_resume_needs_no_database(earned, earned_home):
    code = (
        "import sys; from earned.cli.console import run; from pathlib import Path;"
        "from earned.workflow.applicant import read_applicant; import earned.workflow.check;"
        "run(read_applicant, Path('resume.txt')); print('sqlalchemy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
    assert not earned_home.exists()

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from earned.ingest.files import read_text

EXAMPLES = Path(__file__).parents[2] / "examples"
RESUME, JOB, SOURCE = (str(EXAMPLES / name) for name in ("resume.pdf", "job.txt", "source.txt"))
APPLY = ("apply", RESUME, JOB, "--out", "out")
CHECK = ("check", "out/letter.txt", "--resume", RESUME)
LETTER = Path("out/letter.txt")
FALSE = "I also run Terraform for 90 services."


def add_to_letter(sentence):
    greeting, rest = LETTER.read_text("utf-8").split("\n\n", 1)
    LETTER.write_text(f"{greeting}\n\n{sentence}\n\n{rest}", "utf-8")


def test_apply_writes_seven_files_and_a_letter_that_passes(earned):
    result = earned(*APPLY, "--source", SOURCE)
    assert result.code == 0
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "letter.docx", "letter.pdf", "letter.txt", "report.html", "report.json", "resume.docx",
        "resume.pdf",
    ]  # fmt: skip
    assert result.out.index("sponsor") < result.out.index("of 100")
    report = json.loads(Path("out/report.json").read_bytes())
    assert (report["job"]["company"], report["check"]["fidelity"]) == ("Brightwater Energy", 1)
    assert len(report["ats"]) == 5
    assert any("Terraform" in gap["requirement"] for gap in report["interview"]["gaps"])
    assert "Terraform" not in LETTER.read_text("utf-8")
    for name in ("letter.pdf", "letter.docx"):
        assert report["letter"]["paragraphs"][1] in " ".join(
            read_text(f"out/{name}", "letter").split()
        )
    assert earned(*CHECK).code == 0


def test_answers_are_asked_for_and_kept_as_typed(earned):
    why = "My own street runs on one of your batteries."
    assert earned(*APPLY, "--referrer", "", typing=f"{why}\n\nDr. Sample\nstop\n").code == 0
    assert LETTER.read_text("utf-8").startswith("Dear Dr. Sample,")
    assert why in LETTER.read_text("utf-8")
    assert earned(*CHECK).code == 0


def test_check_blocks_with_exit_1_and_export_keeps_the_users_words(earned):
    earned(*APPLY)
    add_to_letter(FALSE)
    result = earned(*CHECK, "--json")
    blocked = [claim for claim in json.loads(result.out)["claims"] if claim["reasons"]]
    assert (result.code, [claim["text"] for claim in blocked]) == (1, [FALSE])

    result = earned("export", *CHECK[1:], "--out", "out")
    assert (result.code, "Terraform" in result.out) == (0, True)
    assert FALSE in read_text("out/letter.pdf", "letter")


def test_only_untouched_results_of_the_same_application_are_replaced(earned):
    earned(*APPLY)
    assert earned(*APPLY).code == 0
    assert earned("apply", RESUME, "job.txt", "--out", "out").code == 2
    add_to_letter(FALSE)
    assert "letter.txt" in earned(*APPLY).err
    assert FALSE in LETTER.read_text("utf-8")
    assert earned(*APPLY, "--force").code == 0
    assert FALSE not in LETTER.read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        (EXAMPLES / "resume.pdf").read_bytes()[:600],
        (EXAMPLES / "job.txt").read_bytes(),
        "Anna Beispiel\nBerufserfahrung\nIch habe die Abteilung für den Einkauf geleitet und war "
        "mit der Planung von Projekten betraut.".encode(),
    ],
    ids=["empty", "truncated", "posting", "german"],
)
def test_a_bad_resume_gets_one_sentence_and_no_letter(earned, content):
    Path("bad.pdf").write_bytes(content)
    result = earned("apply", "bad.pdf", JOB, "--out", "out")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert not Path("out").exists()


def test_with_no_network_and_no_model_apply_works_and_says_so(tmp_path):
    offline = os.environ | {"HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "earned", *APPLY]
    result = subprocess.run(
        command, cwd=tmp_path, env=offline, capture_output=True, encoding="utf-8"
    )
    assert (result.returncode, "rules alone" in result.stderr) == (0, True)
    assert "140 nightly jobs" in (tmp_path / LETTER).read_text("utf-8")


def test_single_stages(earned):
    assert earned.json("parse", RESUME)["work"][0]["name"] == "Larkfield Freight"
    fit = earned.json("analyze", RESUME, JOB, "--company", "Other Name")
    assert (fit["company"], fit["must_have_score"] > fit["score"] > 50) == ("Other Name", True)
    Path("nurse.txt").write_text(
        "Nurse\nRequirements\n- RN license\n- Wound care experience", "utf-8"
    )
    assert [item["file"] for item in earned.json("rank", RESUME, "nurse.txt", JOB)] == [
        JOB,
        "nurse.txt",
    ]
    assert "Blocker" in earned("rank", RESUME, "nurse.txt").out
    assert earned.json("doctor", "--download")["models"] == "ready"


def test_help_loads_nothing_heavy():
    code = "import sys, earned.cli.app; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "pydantic", "sqlalchemy"} & set(loaded.stdout.split())

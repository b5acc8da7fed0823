import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.domain.errors import EarnedError
from earned.ingest.job import parse_job, read_job

POSTING = """\
Registered Nurse, ICU - Columbus, OH
Northwind Health

Northwind Health runs four hospitals and treats 90,000 patients a year in the towns of central Ohio.

Responsibilities
- Care for two ventilated patients a shift

Requirements
- Current Ohio RN license
- At least two years of ICU experience
- Experience with ventilators, CRRT and wound care for patients who are recovering from surgery
- Strong communication skills
- Ability to lift 50 pounds

Preferred Qualifications
- CCRN

Benefits
- Dental insurance and a pension

We cannot offer visa sponsorship.
Northwind Health is an equal opportunity employer.
"""


def outline(job):
    asks = [(ask.text.lower(), ask.required, ask.kind) for ask in job.requirements]
    return job.title, job.company, asks


def test_a_posting_is_read_into_its_parts():
    job = parse_job(POSTING)
    assert (job.title, job.company) == ("Registered Nurse, ICU", "Northwind Health")
    assert [(ask.required, ask.kind, ask.keywords) for ask in job.requirements] == [
        (True, "licence", ("Ohio RN license",)),
        (True, "skill", ("ICU",)),
        (True, "skill", ("ventilators", "CRRT", "wound care", "patients", "surgery")),
        (True, "soft_skill", ()),
        (False, "licence", ("CCRN",)),
    ]
    assert job.duties == ("Care for two ventilated patients a shift",)
    assert job.about == (POSTING.splitlines()[3],)
    assert job.conditions == ("We cannot offer visa sponsorship.", "Ability to lift 50 pounds")
    assert all(ask.text in job.text for ask in job.requirements)


@pytest.mark.parametrize(
    "retyped",
    [
        POSTING.upper(),
        POSTING.lower(),
        POSTING.replace("\n", "\r\n"),
        POSTING.replace("\n", "\n\n"),
        POSTING.replace("\n- ", "\n"),
        POSTING.replace("\n- ", "\n•\t").replace(" ", "\u00a0"),
        POSTING.replace("Requirements", "## **Requirements**"),
        "\n".join(textwrap.fill(line, 60) for line in POSTING.splitlines()),
        "Skip to main content\nSign in\n" + POSTING + "Show more\nApply now",
    ],
    ids=["upper", "lower", "crlf", "spaced", "bare", "glyphs", "markdown", "wrapped", "clutter"],
)
def test_typing_habits_change_nothing(retyped):
    assert outline(parse_job(retyped)) == outline(parse_job(POSTING))


def test_the_user_corrects_title_and_employer():
    job = parse_job(POSTING, title="ICU Nurse", company="Northwind")
    assert (job.title, job.company) == ("ICU Nurse", "Northwind")


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (" \n\n", "empty"),
        ("https://example.com/jobs/12", "only a web address"),
        ("word " * 50_000, "shorten"),
        (
            "Wir suchen eine Pflegekraft für unsere Station. Sie haben eine Ausbildung und "
            "sind mit der Arbeit im Team vertraut. Wir bieten eine gute Bezahlung.",
            "not in English",
        ),
    ],
    ids=["empty", "address", "long", "german"],
)
def test_unusable_text_is_refused_with_its_remedy(text, remedy):
    with pytest.raises(EarnedError, match=remedy):
        parse_job(text)


def test_a_file_reads_as_its_text(tmp_path):
    path = tmp_path / "job.txt"
    path.write_text(POSTING, encoding="utf-16")
    assert read_job(path) == parse_job(POSTING)


def test_a_resume_in_place_of_the_posting_is_refused(tmp_path):
    path = tmp_path / "cv.txt"
    path.write_text(
        "Ana Example\nana@example.com\n\nExperience\nNurse, Mercy Hospital, 2019 - Present\n"
        "- Cared for six patients a shift\n",
        encoding="utf-8",
    )
    with pytest.raises(EarnedError, match="looks like a resume"):
        read_job(path)


FRAGMENTS = [
    *POSTING.split(" "),
    "\n",
    "\n- ",
    ":",
    "; or",
    "(",
    ")",
    ", and",
    "**",
    "•",
    "5+",
    ".",
]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=60).map(" ".join))
def test_any_text_gives_quoted_requirements_or_a_refusal(text):
    with suppress(EarnedError):
        job = parse_job(text)
        for ask in job.requirements:
            assert ask.text
            assert all(word in f"{job.text} {job.title}" for word in ask.text.split())

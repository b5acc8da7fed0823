import pytest

from earned.domain.design import Paper
from earned.domain.job import Job
from earned.domain.period import Period
from earned.domain.resume import Contact, Entry, Link, Passage, Resume, Section, SectionKind
from earned.export.blocks import letter_document, resume_document


def lines_of(kind, **content):
    resume = Resume(sections=(Section(id="s", kind=kind, **content),))
    return [block.text for block in resume_document(resume).blocks]


def test_a_resume_prints_in_reading_order(resume):
    assert [block.text for block in resume_document(resume).blocks] == [
        "Ada Sample",
        "ada@example.com | (503) 555-0101 | example.com/ada",
        "Experience",
        "Staff Nurse Mar 2020 – Present",
        "Juniper Hospital Salem, OR",
        "Cared for 6 patients a shift",
        "Trained 12 new nurses",
        "Key Skills",
        "Clinical: triage, wound care",
    ]


@pytest.mark.parametrize(
    ("period", "printed"),
    [
        (Period(start="2021-06", text="Summer 2021"), "Summer 2021"),
        (Period(start="2019-01-15", end="2020", text="2019-01-15 - 2020"), "Jan 2019 – 2020"),
        (Period(start="2011", end="2012", text="2011-12"), "2011 – 2012"),
        (Period(start="2020", end="2020"), "2020"),
    ],
)
def test_dates_are_readable(period, printed):
    entry = Entry(id="e", title="Cook", period=period)
    assert lines_of(SectionKind.EXPERIENCE, entries=(entry,))[1] == f"Cook {printed}"


def test_all_of_an_entrys_heading_is_printed():
    entry = Entry(
        id="e", title="BSc", organization="Juniper", detail="GPA 3.8", url="example.com/j"
    )
    lines = lines_of(SectionKind.EDUCATION, entries=(entry,))
    assert lines == ["Education", "BSc", "Juniper (GPA 3.8) | example.com/j"]


def test_one_skill_a_line_is_run_together():
    lines = tuple(Passage(id=skill, text=skill) for skill in ("Welding", "Rigging"))
    assert lines_of(SectionKind.SKILLS, lines=lines) == ["Skills", "Welding | Rigging"]


def test_the_cells_of_a_row_stay_apart():
    lines = (Passage(id="a", text="First aid\t2021"), Passage(id="b", text="Licence:\tClass C"))
    printed = lines_of(SectionKind.CERTIFICATIONS, lines=lines)
    assert printed == ["Certifications", "First aid | 2021", "Licence: Class C"]


def test_only_web_addresses_become_links():
    links = (Link(url="file:///notes.txt"), Link(url="example.com/a"), Link(url="", label="@ada"))
    (contact,) = resume_document(Resume(contact=Contact(links=links))).blocks
    assert contact.text == "file:///notes.txt | example.com/a | @ada"
    assert [run.url for run in contact.runs if run.url] == ["https://example.com/a"]


@pytest.mark.parametrize(
    ("paper", "day"), [(Paper.LETTER, "March 4, 2026"), (Paper.A4, "4 March 2026")]
)
def test_a_letter_is_dated_the_local_way_and_names_no_unknown_employer(
    letter, resume, today, paper, day
):
    blocks = letter_document(letter, resume, Job(title="Nurse", text=""), paper, today).blocks
    assert [block.text for block in blocks[2:5]] == [day, "Application for Nurse", letter.greeting]

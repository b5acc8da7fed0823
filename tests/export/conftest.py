"""A small application, built by hand so that these tests depend on no reader or writer."""

from datetime import date

import pytest

from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.period import Period
from earned.domain.resume import Contact, Entry, Link, Passage, Resume, Section, SectionKind


@pytest.fixture
def today():
    return date(2026, 3, 4)


@pytest.fixture
def make_resume():
    def make(*bullets, name="Ada Sample", phone="(503) 555-0101"):
        role = Entry(
            id="role",
            title="Staff Nurse",
            organization="Juniper Hospital",
            location="Salem, OR",
            period=Period(start="2020-03", current=True),
            bullets=tuple(Passage(id=f"b{n}", text=text) for n, text in enumerate(bullets)),
        )
        links = (Link(url="https://www.example.com/ada/", label="Portfolio"),)
        skills = (Passage(id="s0", text="Clinical: triage, wound care"),)
        return Resume(
            contact=Contact(name=name, email="ada@example.com", phone=phone, links=links),
            sections=(
                Section(id="work", kind=SectionKind.EXPERIENCE, entries=(role,)),
                Section(id="skills", kind=SectionKind.SKILLS, heading="Key Skills", lines=skills),
            ),
        )

    return make


@pytest.fixture
def resume(make_resume):
    return make_resume("Cared for 6 patients a shift", "Trained 12 new nurses")


@pytest.fixture
def job():
    return Job(title="Charge Nurse", company="Fernhill Clinic", text="Charge Nurse")


@pytest.fixture
def letter():
    return Letter(
        greeting="Dear Hiring Manager,",
        paragraphs=("I trained 12 new nurses.", "I would be glad to talk."),
        closing="Sincerely,",
        signature="Ada Sample",
    )

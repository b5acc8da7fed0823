import pytest

from earned.domain.design import Design
from earned.domain.fit import Fit, MatchStatus, RequirementMatch
from earned.domain.period import Period
from earned.domain.resume import Contact, Entry, Passage, Resume, Section, SectionKind
from earned.export.pdf import resume_pdf
from earned.review.ats import ats_checks

BULLETS = [
    f"Tuned {n} slow reports in Postgres and JavaScript for the on-call team" for n in range(14)
]
CONTACT = Contact(name="Ada Sample", email="ada@example.com", phone="555-0101")
DATED = Period(start="2020", current=True)


def resume_of(bullets=BULLETS, contact=CONTACT, heading="Work History", period=DATED):
    passages = tuple(Passage(id=str(n), text=text) for n, text in enumerate(bullets))
    role = Entry(id="r", title="Analyst", organization="Juniper", period=period, bullets=passages)
    section = Section(id="s", kind=SectionKind.EXPERIENCE, heading=heading, entries=(role,))
    return Resume(contact=contact, sections=(section,))


def warnings(resume, found=("Postgres", "report tuning"), exported=None):
    match = RequirementMatch(
        text="Tools",
        status=MatchStatus.PARTIAL_MATCH,
        keywords=(*found, "Terraform"),
        found_keywords=found,
    )
    pdf = resume_pdf(exported or resume, Design())
    checks = ats_checks(resume, Fit(requirements=(match,)), pdf.data, pdf.pages)
    assert len(checks) == 5
    assert all(check.reason and bool(check.remedy) != check.passed for check in checks)
    return {check.name: check.reason for check in checks if not check.passed}


def test_a_sound_resume_passes_without_keywords_it_has_not_earned():
    assert warnings(resume_of()) == {}


@pytest.mark.parametrize(
    ("printed", "fault"),
    [(BULLETS[::-1], "out of order"), ([BULLETS[0], *BULLETS[2:]], "changed or not at all")],
)
def test_text_that_is_moved_or_lost(printed, fault):
    assert warnings(resume_of(), exported=resume_of(printed)) == {
        "Text extracts in order": f"“{BULLETS[1]}” comes out of the PDF {fault}."
    }


def test_a_pdf_that_cannot_be_read():
    checks = ats_checks(resume_of(), Fit(requirements=()), b"%PDF-1.7 cut short", 1)
    assert [check.passed for check in checks] == [False, False, True, True, False]


def test_missing_contact_details():
    assert warnings(resume_of(contact=Contact(name="Ada Sample"))) == {
        "Contact details": "The PDF's text has no email address or phone number."
    }


def test_odd_headings_and_unreadable_dates():
    assert warnings(resume_of(heading="My Journey", period=Period(text="A while ago"))) == {
        "Standard headings and dates": "“My Journey” is not a standard heading. "
        "No start date can be read for “Analyst, Juniper”."
    }


def test_no_main_section():
    reason = warnings(Resume(contact=CONTACT))["Standard headings and dates"]
    assert reason == "There is no Experience or Education section."


@pytest.mark.parametrize(
    ("found", "reason"),
    [(("PostgreSQL",), "You have “PostgreSQL”"), (("Java",), "“Java”"), ((), "none of the")],
)
def test_keywords_a_search_would_miss(found, reason):
    assert reason in warnings(resume_of(), found)["Posting keywords"]


@pytest.mark.parametrize(
    ("bullets", "reason"),
    [
        (BULLETS[:2], "little to find"),
        (BULLETS * 8, "more than most"),
        (["Tuned"] * 130, "3 pages"),
    ],
)
def test_length(bullets, reason):
    assert reason in warnings(resume_of(bullets))["Length"]


def test_a_turn_of_phrase_is_no_keyword_to_add():
    assert warnings(resume_of(), ("high performance tuning work",)) == {}

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.domain.job import Job, Requirement
from earned.ingest.resume import parse_resume
from earned.tailor.filler import drop_filler
from earned.tailor.proposer import ASK_FOR_FIGURE, RuleProposer
from earned.tailor.verbs import lead_with_verb
from tests.tailor.samples import JOB, RESUME, RESUME_TEXT


def proposals(resume=RESUME, job=JOB):
    return asyncio.run(RuleProposer().propose(resume, job))


def reworded(bullet: str, requirement: str) -> str | None:
    resume = parse_resume(
        RESUME_TEXT.replace("Answered support tickets from 200 merchants", bullet)
    )
    job = Job(text=requirement, requirements=(Requirement(text=requirement),))
    return next((each.after for each in proposals(resume, job) if each.before == bullet), None)


def test_proposals_come_in_order_of_priority():
    assert [each.after for each in proposals()] == [
        "Moved 40 customer databases to PostgreSQL with no downtime",
        "Managed the release calendar",
        "Helped build the payments dashboard",
        "Used Django to sort scanned receipts",
        "Rewrote the invoice service in Python to cut page loads by 35%",
        "Backend developer who builds billing systems for small businesses. "
        "Experience includes Python, PostgreSQL and Django.",
    ]


def test_a_missing_figure_is_asked_for_in_the_rationale():
    asks = {each.after.split()[0]: ASK_FOR_FIGURE in each.rationale for each in proposals()}
    assert (asks["Managed"], asks["Moved"], asks["Backend"]) == (True, False, False)


def test_a_current_role_written_in_the_present_keeps_its_tense():
    text = RESUME_TEXT.replace("Moved", "Move").replace("Reviewed", "Review")
    assert "Manage the release calendar" in [each.after for each in proposals(parse_resume(text))]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Responsible for managing 12 accounts", "Managed 12 accounts"),
        ("I was responsible for writing the newsletter.", "Wrote the newsletter."),
        ("Duties included: answering phones and taking orders", "Answered phones and took orders"),
        ("Responsible for hiring, training and paying 6 staff", "Hired, trained and paid 6 staff"),
        ("Tasked with running payroll, saving a day", "Ran payroll, saving a day"),
        (
            "Responsible for auditing stores by visiting sites and counting stock",
            "Audited stores by visiting sites and counting stock",
        ),
        ("Responsible for the design and repair of pumps", "Designed and repaired pumps"),
        ("Responsible for supplier invoices", "Handled supplier invoices"),
        ("In charge of a crew of five", "Managed a crew of five"),
        ("Responsible for increasing sales by 20%", "Increased sales by 20%"),
        ("Was involved in redesigning the intake form", "Helped redesign the intake form"),
        ("Assisted in the creation of storyboards", "Helped create storyboards"),
        ("Assisted in leading the audit", "Helped lead the audit"),
        # Nouns that look like verbs, goals that look like results, and shares of the work.
        ("Responsible for building maintenance", None),
        ("Responsible for marketing campaigns", None),
        ("Responsible for managing budgets and reporting", None),
        ("Responsible for the library and for ordering books", None),
        ("Responsible for a team of five", None),
        ("Responsible for increasing sales", None),
        ("Tasked with reducing waste by 20%", None),
        ("Assisted with the annual audit", None),
        ("Participated in running the fair", None),
    ],
)
def test_weak_openings(before, after):
    result = lead_with_verb(before, "VBD")
    assert (result and result.text) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Successfully launched an app in order to sell maps", "Launched an app to sell maps"),
        ("Utilized SQL on a daily basis", "Used SQL daily"),
        ("Repaired a wide variety of diesel engines", "Repaired diesel engines"),
        ("Successfully appealed 14 denials", None),
        ("Taught pupils to write effectively", None),
        ("Drew maps for various clients", None),
        ("Bred a variety of wheat", None),
        ("Let under-utilized rooms", None),
    ],
)
def test_filler(before, after):
    result = drop_filler(before)
    assert (result and result.text) == after


@pytest.mark.parametrize(
    ("bullet", "requirement", "after"),
    [
        ("Ran services on K8s", "Kubernetes", "Ran services on Kubernetes"),
        ("Shipped an ML model", "Machine learning", "Shipped a machine learning (ML) model"),
        ("Set key performance indicators", "KPIs", "Set key performance indicators (KPIs)"),
        ("Charted care in Epic", "EHR experience", "Charted care in Epic (EHR)"),
        ("Wrote Java services", "JavaScript", None),
        ("Dosed 5 mL of saline", "Machine learning", None),
        ("Ran jobs on AWS Lambda", "Amazon Web Services", None),
        ("Ran the herd's AI programme", "Artificial intelligence", None),
        ("Built RESTful services", "Work with the rest of the team", None),
        ("Built models in Microsoft Excel", "Excel", None),
    ],
)
def test_the_posting_s_word(bullet, requirement, after):
    assert reworded(bullet, requirement) == after


WORDS = "Responsible for in charge of assisted with managing and , the various successfully a 5 İ"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=9))
def test_no_text_breaks_a_rule_or_gains_a_figure(pieces):
    text = " ".join(pieces)
    for result in filter(None, (lead_with_verb(text, "VBD"), drop_filler(text))):
        assert list(filter(str.isdigit, result.text)) == list(filter(str.isdigit, text))


def test_a_licence_keeps_its_own_title():
    bullet = "Worked as a registered nurse on 3 wards"
    assert reworded(bullet, "Licensed as a registered professional nurse") is None

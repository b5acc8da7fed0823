from datetime import date

from earned.domain.fact import applicant_facts
from earned.ingest.job import parse_job
from earned.match.model_fit import FitReading, checked_fit
from earned.match.record import Record
from tests.llm.scripts import fit
from tests.tailor.samples import JOB_TEXT, RESUME

JOB = parse_job(
    f"{JOB_TEXT}- Experience with code review\n- 15+ years of Python\n- A PhD in physics\n"
)
KUBERNETES = "Experience running services on Kubernetes"


def statuses(*rows):
    record = Record(RESUME, (), date(2026, 1, 1), None)
    found = checked_fit(FitReading(**fit(*rows)), JOB, record, applicant_facts(RESUME))
    return found and {match.text: match for match in found.requirements}


def test_a_found_quote_becomes_verbatim_evidence_and_the_rest_are_dropped():
    quotes = ["Ran every review", "reviewed PULL requests"]
    match = statuses(("experience with code review.", "STRONG_MATCH", quotes))[
        "Experience with code review"
    ]
    assert match.status == "STRONG_MATCH"
    assert [fact.quote for fact in match.evidence] == [
        "Reviewed pull requests for the billing team"
    ]


def test_a_status_needs_a_quote_and_a_named_tool_needs_its_name():
    assert (
        statuses((KUBERNETES, "STRONG_MATCH", ["Ran Kubernetes"]))[KUBERNETES].status
        != "STRONG_MATCH"
    )
    assert statuses((KUBERNETES, "STRONG_MATCH", ["Docker"]))[KUBERNETES].status == "TRANSFERABLE"


def test_years_and_degrees_are_judged_in_code():
    found = statuses(
        ("15+ years of Python", "STRONG_MATCH", ["Python"]),
        ("A PhD in physics", "STRONG_MATCH", ["Computer Science"]),
    )
    assert found["15+ years of Python"].status != "STRONG_MATCH"
    assert found["A PhD in physics"].status == "MISSING"


def test_a_model_can_neither_invent_a_requirement_nor_drop_a_must_have():
    invented = ("Knows billing", "STRONG_MATCH", ["billing"])
    assert statuses(invented) is None
    found = statuses(invented, *[("Strong Python", "STRONG_MATCH", ["Python"])] * 2)
    assert list(found) == [ask.text for ask in JOB.requirements]


def test_a_requirement_that_the_rules_overlook_is_added():
    job = parse_job(f"{JOB_TEXT}- A record of reviewing what others write\n")
    text = "A record of reviewing"
    record = Record(RESUME, (), date(2026, 1, 1), None)
    reading = FitReading(**fit((text, "STRONG_MATCH", ["Reviewed pull requests"])))
    added = checked_fit(reading, job, record, applicant_facts(RESUME)).requirements[-1]
    assert (added.text, added.status) == (text, "STRONG_MATCH")

from datetime import date

import pytest

from earned.domain.fact import ConfirmedFact
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume
from earned.match.fit import analyze_fit

TODAY = date(2026, 1, 15)
PROGRAMMER = """\
Ana Example
ana@example.com

Experience
Backend Engineer, Tollbrook, January 2024 - Present
- Built payment services in Go and PostgreSQL on AWS
- Mentored two engineers and improved access to logs

Web Developer, Marrowfield, January 2019 - December 2023
- Wrote JavaScript and Python for a ticket shop
- Worked with the sales team on a demo

Education
M.S. in Computer Science, Example University, expected 2027
B.S. in Computer Science, Example University, 2018

Skills
Docker, C#, Photoshop, Kubernetes (basic), communication, teamwork
"""
NURSE = """\
Bo Sample
Tucson, AZ | bo@example.com

Experience
Registered Nurse, Emergency Department, Mercy Hospital, January 2022 - Present
- Triaged 60 patients a shift and taught wound care
- Charted in Cerner

Registered Nurse, Surgical Ward, Mercy Hospital, January 2018 - December 2021
- Gave postoperative care to six patients a shift

Education
Bachelor of Science in Nursing, Example College, 2017

Certifications
Arizona RN license
BLS, ACLS
Oncology Certified Nurse, 2020
Intermediate Wound Care Certificate
PALS, expired 2024
CCRN, exam scheduled June 2026
"""
STRONG, PARTIAL, TRANSFERABLE, MISSING = "STRONG_MATCH", "PARTIAL_MATCH", "TRANSFERABLE", "MISSING"


def fit_of(resume, *requirements, title="Engineer", embedder=None, confirmed=()):
    job = parse_job("\n- ".join([f"{title}\nRequirements", *requirements]))
    return analyze_fit(
        parse_resume(resume), job, today=TODAY, embedder=embedder, confirmed=confirmed
    )


@pytest.fixture(params=["words", "meaning"])
def model(request):
    return request.getfixturevalue("embedder") if request.param == "meaning" else None


@pytest.mark.parametrize(
    ("requirement", "status"),
    [
        ("Experience with Postgres", STRONG),
        ("Experience with SQL", STRONG),
        ("Adobe Photoshop", STRONG),
        ("Java", MISSING),
        ("C++", MISSING),
        ("R", MISSING),
        ("Proficiency in Microsoft Access", MISSING),
        ("Java, Rust, or Python", STRONG),
        ("Python and Java", PARTIAL),
        ("A language such as Scala or Go", STRONG),
        ("Experience with Azure", TRANSFERABLE),
        ("Experience managing logs with Splunk", TRANSFERABLE),
        ("Kubernetes", PARTIAL),
        ("2+ years of Go", STRONG),
        ("5+ years of Go", PARTIAL),
        ("5+ years of Python", STRONG),
        ("3+ years of Docker", PARTIAL),
        ("3+ years of Java", MISSING),
        ("Bachelor's degree in Computer Science", STRONG),
        ("High school diploma or equivalent", STRONG),
        ("Bachelor's degree in Accounting", TRANSFERABLE),
        ("Master's degree in Computer Science", MISSING),
        ("Pursuing a master's degree", STRONG),
        ("Master's degree or equivalent experience", PARTIAL),
        ("A PhD; or five years of Python", STRONG),
        ("Six years as a mechanic; or training in Python", MISSING),
        ("4+ years as a recruiter for engineering roles", MISSING),
    ],
)
def test_a_programmer_against_one_requirement(requirement, status, model):
    [match] = fit_of(PROGRAMMER, requirement, title="Web Developer", embedder=model).requirements
    assert match.status == status, match.reason
    assert bool(match.evidence) == (status != MISSING)
    assert all(line in PROGRAMMER for fact in match.evidence for line in fact.quote.splitlines())


@pytest.mark.parametrize(
    ("requirement", "status", "bars"),
    [
        ("Current RN license", STRONG, False),
        ("Active Arizona license", STRONG, False),
        ("Active Texas RN license", PARTIAL, True),
        ("BLS and ACLS certification", STRONG, False),
        ("PALS certification", MISSING, True),
        ("CCRN", MISSING, True),
        ("OCN certification", STRONG, False),
        ("Advanced wound care certificate", MISSING, True),
        ("CCRN or ACLS", STRONG, False),
        ("CCRN within 12 months of hire", MISSING, False),
        ("CCRN preferred", MISSING, False),
        ("Valid driver's license", MISSING, False),
        ("Valid commercial driver's license", MISSING, True),
        ("Active Secret clearance", MISSING, True),
        ("BSN", STRONG, False),
        ("MSN", MISSING, True),
        ("Experience with wound care", STRONG, False),
        ("Experience with Epic", TRANSFERABLE, False),
        ("Six years of nursing", STRONG, False),
        ("Six years of emergency nursing", PARTIAL, False),
    ],
)
def test_a_nurse_against_one_requirement(requirement, status, bars, model):
    fit = fit_of(NURSE, requirement, title="Staff Nurse", embedder=model)
    assert [match.status for match in fit.requirements] == [status]
    assert fit.blockers == ((requirement,) if bars else ())


@pytest.mark.parametrize(
    ("requirement", "status"),
    [
        ("Active Arizona RN license", STRONG),
        ("Active Texas or compact RN license", STRONG),
        ("Active New York RN license", PARTIAL),
    ],
)
def test_a_multistate_licence_is_not_good_everywhere(requirement, status):
    fit = fit_of(NURSE.replace("RN license", "RN license (compact)"), requirement)
    assert ([match.status for match in fit.requirements], fit.blockers) == ([status], ())


def test_a_field_of_practice_is_not_shown_by_its_first_word():
    resume = NURSE.replace("Charted in Cerner", "Joined family meetings")
    assert fit_of(resume, "Experience in Family Practice").score == 0


def test_one_must_have_among_many_unmet_wishes_is_a_fair_fit():
    fit = fit_of(PROGRAMMER, "Go", *(f"{tool} is a plus" for tool in ("Rust", "Kafka", "Figma")))
    assert (fit.score, fit.is_poor) == (25, False)
    assert fit.assessment.startswith("A fair fit")


def test_scores_are_rounded_means():
    fit = fit_of(PROGRAMMER, "Go", "Kubernetes", "Java", "Azure is a plus")
    assert (fit.score, fit.must_have_score) == (50, 53)
    assert (
        fit.assessment == "A weak fit: your resume meets 1 of 3 must-haves in full and 1 in part."
    )


def test_the_reason_gives_the_years_that_were_counted():
    [match] = fit_of(PROGRAMMER, "5+ years of Go").requirements
    assert match.reason == "Roles that show Go cover 2 years; the posting asks for 5 years."


def test_a_passing_word_gives_no_years_in_its_field(embedder):
    [match] = fit_of(PROGRAMMER, "3 years of sales experience", embedder=embedder).requirements
    assert match.status != STRONG


def test_an_unused_alternative_is_neither_found_nor_missing():
    [match] = fit_of(PROGRAMMER, "Python or Ruby, and Terraform").requirements
    assert (match.found_keywords, match.missing_keywords) == (("Python",), ("Terraform",))


def test_soft_skills_count_only_beside_the_skills_of_the_job():
    soft = ("Strong communication skills", "Leadership")
    assert fit_of(PROGRAMMER, "Welding", *soft).score == 0
    assert fit_of(PROGRAMMER, "Python", *soft).score == 73


def test_a_confirmed_fact_is_evidence_unless_it_is_a_denial():
    def match_with(text):
        return fit_of(PROGRAMMER, "Terraform", confirmed=[ConfirmedFact(id="c", text=text)])

    assert match_with("I wrote Terraform daily.").requirements[0].evidence[0].origin == "confirmed"
    assert match_with("I have never used Terraform.").score == 0


def test_meaning_finds_work_described_in_other_words(embedder):
    requirement = "Experience with recovery after surgery"
    assert fit_of(NURSE, requirement).score == 0
    assert fit_of(NURSE, requirement, embedder=embedder).score > 0


def test_the_suited_applicant_scores_high_and_the_other_is_told_plainly(model):
    asks = ("RN license", "Three years of nursing", "Triage experience", "Strong teamwork", "BLS")
    suited, unrelated = (
        fit_of(resume, *asks, title="Nurse", embedder=model) for resume in (NURSE, PROGRAMMER)
    )
    assert suited.score >= 80
    assert unrelated.score == 0
    assert unrelated.assessment.startswith("A poor fit")
    assert unrelated.blockers == ("RN license", "BLS")


DATA_ENGINEER = """\
Cy Example
cy@example.com

Experience
Data Engineer, Tollbrook, January 2023 - Present
- Built a Kafka pipeline for parcel scans on AWS
- Send weekly reports to finance

Data Analyst, Marrowfield, January 2015 - December 2022
- Cleaned sales data for regional managers

Certifications
Commercial Driver's License, Class B

Skills
Infrastructure: Docker, Linux
Excel: macros, pivot tables
"""


@pytest.mark.parametrize(
    ("requirement", "status"),
    [
        ("3 years of data engineering", STRONG),
        ("5+ years of data engineering", PARTIAL),
        ("Experience building streaming pipelines with Kafka or Kinesis", STRONG),
        ("Experience building event pipelines with Kafka", STRONG),
        ("Experience managing infrastructure with Terraform", MISSING),
        ("Excel", STRONG),
        ("Knowledge of SEND", MISSING),
        ("Class A CDL", MISSING),
        ("Class B CDL", STRONG),
        ("Class A or B CDL", STRONG),
    ],
)
def test_a_data_engineer_against_one_requirement(requirement, status, model):
    [match] = fit_of(DATA_ENGINEER, requirement, embedder=model).requirements
    assert match.status == status, match.reason


def test_a_must_have_tool_that_is_only_transferable_is_named_as_lacking():
    fit = fit_of(PROGRAMMER, "Python", "Experience with Azure")
    assert fit.assessment.endswith(" It shows related work, but not Azure.")


PACKED = """\
Cy Sample
cy@example.com

Experience
Staff Pharmacist, Elm Pharmacy, January 2020 - Present
- Verify 200 prescriptions a shift
- Tried Epic for two months on one ward

Education
PharmD, Example College, 2019. Virginia pharmacist license. BCACP exam scheduled for May 2026.
BS Biology, Example University, 2015
Skills: PioneerRx, SQL (basic), Cerner (demo only)
"""


@pytest.mark.parametrize(
    ("requirement", "status"),
    [
        ("A PharmD", STRONG),
        ("A Virginia license", STRONG),
        ("A life sciences degree", STRONG),
        ("PioneerRx", STRONG),
        ("Board certification", MISSING),
        ("Experience leading a shift", MISSING),
        ("Strong SQL", PARTIAL),
        ("Cerner", PARTIAL),
        ("Epic", PARTIAL),
    ],
)
def test_a_packed_education_section_and_slight_use_count_for_what_they_are(requirement, status):
    assert fit_of(PACKED, requirement, title="Pharmacist").requirements[0].status == status


def test_being_in_charge_of_a_shift_shows_leading_one():
    resume = PACKED.replace("Verify 200 prescriptions a shift", "Supervise the night shift")
    assert fit_of(resume, "Experience leading a shift").requirements[0].status == STRONG


def test_a_ward_shows_the_kind_of_nursing_and_a_car_licence_bars_nobody():
    resume = NURSE.replace("Surgical Ward", "Telemetry Unit")
    fit = fit_of(resume, "Five years of acute care nursing", "A valid driver's license")
    assert [ask.status for ask in fit.requirements] == [STRONG, MISSING]
    assert fit.blockers == ()


def test_a_college_student_has_finished_school():
    student = PROGRAMMER.replace("B.S. in Computer Science, Example University, 2018\n", "")
    assert fit_of(student, "A high school diploma").requirements[0].status == STRONG

import pytest

from earned.ingest.posting.lines import read_lines
from earned.ingest.posting.names import title_and_company


@pytest.mark.parametrize(
    ("text", "title", "company"),
    [
        ("Web Developer at Tablewren", "Web Developer", "Tablewren"),
        ("Data Analyst | Foxglove Labs | Remote", "Data Analyst", "Foxglove Labs"),
        ("ELECTRICIAN (NIGHTS)\nVOLT BROTHERS LLC\nYou will wire.", "Electrician", "Volt Brothers"),
        (
            "HVAC TECHNICIAN\nDEPT OF PARKS\nYou will fix it.",
            "HVAC Technician",
            "Department of Parks",
        ),
        ("Welder - R-104432 - Full-time\nAbout Norhaven\nWe weld.", "Welder", "Norhaven"),
        ("Job Title: Accountant\nCompany: Brightwater, Inc.", "Accountant", "Brightwater"),
        (
            "Post: Class Teacher\nSt Bede's School is a small school.",
            "Class Teacher",
            "St Bede's School",
        ),
        (
            "Fernway Care are recruiting a Payroll Clerk to join them.",
            "Payroll Clerk",
            "Fernway Care",
        ),
        ("Staff Nurse, Cedar Valley Hospital", "Staff Nurse", "Cedar Valley Hospital"),
        ("ICU Nurse\nLarchmont Health · Boise, ID (On-site)", "ICU Nurse", "Larchmont Health"),
        ("Welder - job post\nColdwell Mechanical, LLC", "Welder", "Coldwell Mechanical"),
        ("Welder, Norhaven. We build ferries for the islands.", "Welder", "Norhaven"),
        (
            "Buyer, Metals, Talon Ridge Precision. Run RFQs.",
            "Buyer, Metals",
            "Talon Ridge Precision",
        ),
        ("Fernway Housing Authority, Caseworker", "Caseworker", "Fernway Housing Authority"),
        (
            "Caseworker, Fernway Housing Authority\nThe Authority helps 900 families find homes.",
            "Caseworker",
            "Fernway Housing Authority",
        ),
        ("Quillon is hiring a Data Engineer to build pipelines.", "Data Engineer", "Quillon"),
        (
            "Security Engineer, Cloud\nAt Halcyard, we move money.",
            "Security Engineer, Cloud",
            "Halcyard",
        ),
    ],
)
def test_names_read_as_a_letter_would_write_them(text, title, company):
    assert title_and_company(read_lines(text)) == (title, company)


@pytest.mark.parametrize(
    "text",
    [
        "Our client, a leading bank, is looking for a Java Developer in London.",
        "Developer\nWe are a growing firm. Python is a plus.",
        "Developer\nWe build apps.\nTalentfinder is an equal opportunity employer.",
        "Nurse\nSalt Lake City, UT\nYou will care for patients.",
        "Nurse, Oncology\nYou will care for patients.",
        "Manager, San Rafael\nYou will run the shop.",
        "Analyst, Capital Markets\nYou will study how firms raise capital.",
        "Engineer, Kubernetes\nYou will run clusters.",
    ],
)
def test_an_unnamed_employer_is_not_guessed(text):
    assert title_and_company(read_lines(text))[1] == ""

import pytest

from earned.ingest.posting.keywords import keywords
from earned.ingest.posting.tenure import tenure_asked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Strong experience with PostgreSQL and Redis", ("PostgreSQL", "Redis")),
        ("Proficiency in C++, C#, .NET, R or Go", ("C++", "C#", ".NET", "R", "Go")),
        ("Experience building and maintaining REST APIs", ("REST APIs",)),
        ("Ability to read blueprints and schematics", ("blueprints", "schematics")),
        ("Knowledge of Agile/Scrum methodologies and TCP/IP", ("Agile", "Scrum", "TCP/IP")),
        ("Three years of experience in social work", ("social work",)),
        ("Spring Boot", ("Spring Boot",)),
        ("Comfort with financial statements (no CPA required)", ("financial statements",)),
        ("You will track compliance, segment customers and write SQL", ("compliance", "SQL")),
        ("Go through the backlog", ("backlog",)),
        ("Excellent written and verbal communication skills", ()),
    ],
)
def test_keywords_are_the_subjects_without_filler(text, expected):
    assert keywords(text) == expected


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("5+ years of Python", 5),
        ("3-5 years in sales", 3),
        ("two (2) years of experience", 2),
        ("six or more years of backend work", 6),
        ("at least 18 months in support", 1.5),
        ("a year or more with React", 1),
        ("at least three in Go", 3),
        ("must be 18 years or older", None),
        ("a four-year degree", None),
        ("certified within 12 months", None),
    ],
)
def test_the_least_tenure_asked_is_read(text, years):
    tenure = tenure_asked(text)
    assert (tenure.years if tenure else None) == years

import pytest

from earned.ingest.job import parse_job
from earned.ingest.posting.duties import each_duty


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "You will run our clinic, answer drug questions and precept residents.",
            ["run our clinic", "answer drug questions", "precept residents"],
        ),
        (
            "You will plan and teach lessons in algebra, geometry and statistics.",
            ["plan and teach lessons in algebra, geometry and statistics"],
        ),
        (
            "You will work with designers to plan and deliver new features.",
            ["work with designers to plan and deliver new features"],
        ),
        (
            "The controller runs the monthly close and manages four accountants.",
            ["run the monthly close", "manage four accountants"],
        ),
        (
            "School Nurses will provide health education and advise families.",
            ["provide health education", "advise families"],
        ),
        (
            "Maintain our knowledge base of printer faults.",
            ["Maintain our knowledge base of printer faults"],
        ),
        (
            "The charge nurse coaches new staff and champions infection prevention.",
            ["coach new staff", "champion infection prevention"],
        ),
        ("The controller reports to the owner of the firm.", []),
        ("Join a friendly team in a lovely old town.", []),
    ],
)
def test_duties_are_found_in_prose_and_told_apart(text, expected):
    assert list(each_duty(parse_job(f"Technician\n{text}").duties)) == expected

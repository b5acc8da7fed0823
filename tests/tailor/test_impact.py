import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.tailor.impact import rate, score_bullets
from tests.tailor.samples import RESUME


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Cut Snowflake costs by 30% by rewriting the 25 slowest nightly models", [30, 35, 20, 15]),
        ("Co-wrote 14 grant reports", [30, 20, 5, 8]),
        ("Helped improve the 2021 intake form", [18, 10, 5, 12]),
        ("Worked on various tasks", [12, 0, 0, 8]),
        ("Responsible for petty cash", [0, 0, 5, 8]),
        ("Weekly payroll", [5, 0, 5, 4]),
    ],
)
def test_points_for_verb_result_specificity_and_length(text, points):
    assert [part.points for part in rate(text)] == points


def test_every_bullet_of_work_is_scored_and_explained():
    impacts = score_bullets(RESUME)
    assert len(impacts) == 8
    assert (impacts[0].place, impacts[0].score) == ("Senior Developer, Harbor Ledger", 17)
    assert impacts[0].parts[0].reason == "“Responsible for” names a duty, not something you did."


@given(st.text())
def test_points_stay_in_range(text):
    assert all(0 <= part.points <= part.out_of for part in rate(text))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.language.quantities import Hedge, Unit, quantities


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$1.2M", 1_200_000, Unit.MONEY),
        ("1,200,000 users", 1_200_000, Unit.COUNT),
        ("1.200,50 €", 1200.5, Unit.MONEY),
        ("Rs. 12 lakh", 1_200_000, Unit.MONEY),
        ("12,00,000", 1_200_000, Unit.COUNT),
        ("6 500 pallets", 6500, Unit.COUNT),
        ("half a million dollars", 500_000, Unit.MONEY),
        ("one hundred and twenty people", 120, Unit.COUNT),
        ("forty-six", 46, Unit.COUNT),
        ("two dozen", 24, Unit.COUNT),
        ("doubled", 2, Unit.TIMES),
        ("3x", 3, Unit.TIMES),
        ("four times faster", 4, Unit.TIMES),
        ("halved", 50, Unit.PERCENT),
        ("three quarters", 75, Unit.PERCENT),
        ("seven in ten", 70, Unit.PERCENT),
        ("99.95 per cent", 99.95, Unit.PERCENT),
        ("two and a half years", 2.5 * 365, Unit.DURATION),
        ("a 12-week course", 84, Unit.DURATION),
        ("22 year-end counts", 22, Unit.COUNT),
        ("in 2021", 2021, Unit.YEAR),
    ],
)
def test_any_spelling(text, value, unit):
    assert [(found.value, found.unit) for found in quantities(text)] == [(value, unit)]


@pytest.mark.parametrize(
    "text", ["EC2 and S3", "3D and 5S", "ranked 2nd", "calls a day", "someone often", "its halves"]
)
def test_no_figure(text):
    assert quantities(text) == ()


def test_hedge_thing_counted_and_period():
    low, high = quantities("nearly 4-5 cardiac patients per shift")
    assert (low.hedge, low.counted, low.per) == (Hedge.UNDER, high.counted, "shift")
    assert quantities("5+ years")[0].hedge is Hedge.OVER


@pytest.mark.parametrize("joint", [" to", " instead of", ", down from", " rather than"])
def test_the_second_figure_of_a_change_takes_the_firsts_unit(joint):
    found = quantities(f"in 27 days{joint} 19")
    assert [(each.value, each.unit) for each in found] == [(27, Unit.DURATION), (19, Unit.DURATION)]


def test_two_numbers_in_a_row_are_not_added():
    assert [found.value for found in quantities("two three-person crews")] == [2, 3]


@given(st.integers(2100, 10**12), st.sampled_from([",", ".", "\u00a0", ""]))
def test_grouping_does_not_change_a_number(number, mark):
    assert quantities(f"{number:,} rows".replace(",", mark))[0].value == number


PIECES = [
    "1", "0", "000", ",", ".", " ", "-", "%", "$", "a", "half", "two", "in", "ten", "zero",
    "million", "third", "years", "to", "and", "k", "x", "quarter", "of", "٣", "İ", "ſ",
]  # fmt: skip


@given(
    st.text()
    | st.lists(st.sampled_from(PIECES), max_size=12).flatmap(
        lambda pieces: st.sampled_from(["".join(pieces), " ".join(pieces)])
    )
)
def test_any_text_gives_ordered_figures_at_their_offsets(text):
    found = quantities(text)
    assert all(text[each.start : each.end] == each.text for each in found)
    assert [each.start for each in found] == sorted(each.start for each in found)

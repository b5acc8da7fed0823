import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.language.dates import find_period


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("Jan 2020 – March 2021", "2020-01", "2021-03"),
        ("SEPT. 2018-OCT. 2019", "2018-09", "2019-10"),
        ("01/2020 - 6/2021", "2020-01", "2021-06"),
        ("01.2020—12.2020", "2020-01", "2020-12"),
        ("2020-01 to 2021-11", "2020-01", "2021-11"),
        ("2020-01", "2020-01", "2020-01"),
        ("2018-19", "2018", "2019"),
        ("2011/12", "2011", "2012"),
        ("Summer 2021", "2021-06", "2021-08"),
        ("'19 – '22", "2019", "2022"),
        ("Jul ’98 - Jan ’04", "1998-07", "2004-01"),
        ("03/19 - 05/21", "2019-03", "2021-05"),
        ("Nov – Feb 2021", "2020-11", "2021-02"),
        ("2020 (October) – 2023 (April)", "2020-10", "2023-04"),
        ("15/03/2019 – June 3, 2020", "2019-03", "2020-06"),
        ("01/02/2019 – 03/04/2020", "2019", "2020"),
        ("2024 – expected May 2028", "2024", "2028-05"),
    ],
)
def test_closed_periods(text, start, end):
    period = find_period(f"Nurse, Acme ({text})").period
    assert (period.start, period.end, period.current, period.text) == (start, end, False, text)


@pytest.mark.parametrize(
    "text",
    ["03/2021 to date", "Mar 2021 – Present", "since March 2021", "March 2021 to till date",
     "Mar 2021 –", "from March 2021", "2021-03 → now", "March 2021 onwards"],
)  # fmt: skip
def test_open_periods(text):
    period = find_period(text).period
    assert (period.start, period.end, period.current) == ("2021-03", None, True)


@pytest.mark.parametrize(
    "text", ["Saved $2000", "2,020 units", "May I help", "2021 – 2019", "ISO 9001", "2000% growth"]
)
def test_what_is_no_date(text):
    assert find_period(text) is None


def test_a_range_wins_over_a_year_in_a_name():
    assert find_period("Expo 2020 Ltd, 2018 – 2019").period.start == "2018"


PIECES = [
    "Jan",
    "ſep",
    "Summer",
    "2020",
    "1999",
    "'19",
    "01",
    "13",
    "/",
    ".",
    "-",
    " – ",
    " ",
    "now",
    "(",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_period_found_is_quoted_ordered_and_iso(text):
    if found := find_period(text):
        period = found.period
        assert text[found.start : found.end] == period.text
        assert re.fullmatch(r"\d{4}(-(0[1-9]|1[0-2]))?", period.start)
        assert period.current or period.start[:4] <= period.end[:4]
        assert len(period.months(date(2100, 1, 1))) > 0

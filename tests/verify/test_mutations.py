"""A true sentence passes; the same sentence with one plain invention never does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.verify.applicant import verifier

NAMES = st.builds(
    str.__add__,
    st.sampled_from(["Zen", "Quor", "Bram", "Vell", "Oster", "Kiv", "Tarn"]),
    st.sampled_from(["trix", "wick", "adyne", "ora", "mere Group", "ix Labs"]),
)
POSTING_TOOLS = st.sampled_from(["Maximo", "Tableau"])
DEGREES = st.sampled_from(["a PhD", "an MBA", "a master's degree", "an MSc", "a doctorate"])
YEARS_WORDS = st.sampled_from(["ten", "eleven", "fifteen", "twenty"])


def other_than(true, low, high):
    return st.integers(low, high).filter(lambda number: abs(number - true) > 0.04 * true).map(str)


MUTATIONS = [
    ("I supervise {} deckhands across 3 vessels.", "14", other_than(14, 2, 900)),
    ("I trained {} seasonal staff on the Peek booking system.", "9", other_than(9, 2, 250)),
    ("I reduced late departures from {}% to 6%.", "18", other_than(18, 19, 99)),
    (
        "I helped negotiate a fuel contract that saved ${},000 a year.",
        "240",
        other_than(240, 21, 999),
    ),
    ("I joined Northwater Ferries in {}.", "2022", other_than(0, 1990, 2021)),
    ("I have {} years of experience.", "eight", YEARS_WORDS | other_than(0, 10, 40)),
    ("I worked at {} as a Ticketing Agent.", "Gullhaven Tours", NAMES),
    ("I moved crew scheduling from Excel to {}.", "Deputy", NAMES | POSTING_TOOLS),
    ("I trained 9 seasonal staff on {}.", "the Peek booking system", NAMES | POSTING_TOOLS),
    ("I hold {} in Geography.", "a BA", DEGREES),
]
FRAMES = st.sampled_from(["{}", "Put simply, {}", "Thank you for reading. {}"])


@pytest.fixture(scope="module")
def check(models):
    return verifier(models).check


@pytest.mark.parametrize(("template", "truth", "inventions"), MUTATIONS)
def test_only_the_true_form_passes(check, template, truth, inventions):
    assert check(template.format(truth)).claims[0].verdict == "verified"

    @settings(max_examples=25)
    @given(inventions, FRAMES)
    def never_passes(invention, frame):
        assert check(frame.format(template.format(invention))).claims[-1].blocked

    never_passes()

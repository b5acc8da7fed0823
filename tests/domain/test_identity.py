import pytest

from earned.domain.identity import Person, RoleMark
from earned.ingest.resume import parse_resume
from tests.tailor.samples import RESUME, RESUME_TEXT

JUNIOR = "\nDeveloper, Harbor Ledger\nJun 2018 - Feb 2021\n"


def changed(*pairs: tuple[str, str]):
    text = RESUME_TEXT
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return parse_resume(text)


NEW_EMAIL, NEW_EMPLOYER = ("noor@", "n.e@"), ("Harbor Ledger", "Pine Bank")


@pytest.mark.parametrize(
    ("pairs", "is_same"),
    [
        ([NEW_EMAIL, ("555-0117", "555-0118")], True),
        ([NEW_EMPLOYER], True),
        ([("Noor Example", "NOOR A. EXAMPLE")], True),
        ([("Noor Example", "Noor Sample")], True),
        ([("Noor Example", "Ivo Example")], False),
        ([("Noor Example", "Noor Example Jr.")], False),
        ([("Noor Example", "Noor Sample"), NEW_EMAIL], False),
        ([NEW_EMAIL, NEW_EMPLOYER], False),
    ],
)
def test_a_person_is_known_by_two_signs(pairs, is_same):
    ours, theirs = Person.of(RESUME), Person.of(changed(*pairs))
    assert ours.is_same(theirs) == theirs.is_same(ours) == is_same


@pytest.mark.parametrize(
    ("heading", "is_found"),
    [
        ("Software Developer, Harbor Ledger\nJun 2018 - Feb 2021", True),
        ("Developer, Harbor Ledger Inc.\n06/2018 - 02/2021", True),
        ("Developer, Harbor Ledger\n2018 - 2021", True),
        ("Developer, Pine Bank\nJun 2018 - Feb 2021", False),
        ("Developer, Harbor Ledger\nJun 2012 - Feb 2014", False),
        ("Receptionist, Harbor Ledger\nJun 2018 - Feb 2021", False),
    ],
)
def test_a_role_is_found_after_small_changes_and_never_as_its_neighbour(heading, is_found):
    resume = changed((JUNIOR, f"\n{heading}\n"))
    assert RoleMark.of(RESUME.roles[1]).find(resume) == (resume.roles[1] if is_found else None)

import pytest

from earned.domain.design import Design, Paper, Typeface
from earned.domain.errors import EarnedError
from earned.domain.resume import Contact


@pytest.mark.parametrize(
    ("location", "phone", "paper"),
    [
        ("Portland, OR", "", Paper.LETTER),
        ("Austin TX 78701", "", Paper.LETTER),
        ("Toronto, Canada", "", Paper.LETTER),
        ("Columbus, Ohio", "614.555.0101", Paper.LETTER),
        ("", "+1 (503) 555-0101", Paper.LETTER),
        ("", "0052 55 5555 0101", Paper.LETTER),
        ("Perth, WA", "0491 570 156", Paper.A4),
        ("Berlin, DE", "+49 30 5550101", Paper.A4),
        ("Pune", "98555 50101", Paper.A4),
        ("Leeds", "07700 900101", Paper.A4),
        ("", "", Paper.A4),
    ],
)
def test_paper_follows_the_applicant(location, phone, paper):
    assert Design().paper_for(Contact(location=location, phone=phone)) is paper


def test_chosen_paper_wins():
    assert Design(paper="A4").paper_for(Contact(location="Portland, OR")) is Paper.A4


def test_choices_are_read_as_people_type_them():
    design = Design(paper=" Letter", typeface="SERIF", accent="06A", resume_pages="1")
    assert design == Design(
        paper=Paper.LETTER, typeface=Typeface.SERIF, accent="#0066aa", resume_pages=1
    )
    assert Design(accent="Teal").accent == "#0f5f63"
    assert Design.model_validate_json(design.model_dump_json()) == design


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"paper": "legal"}, "choose a4 or letter"),
        ({"typeface": "comic"}, "choose sans or serif"),
        ({"accent": "#12345"}, "hex colour such as"),
        ({"accent": "#ffee00"}, "too pale"),
        ({"resume_pages": 0}, "from 1 to 30"),
        ({"resume_pages": 1.5}, "whole number"),
    ],
)
def test_a_bad_choice_names_its_remedy(choice, message):
    with pytest.raises(EarnedError, match=message):
        Design(**choice)

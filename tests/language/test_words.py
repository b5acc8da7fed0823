import pytest

from earned import EarnedError
from earned.language.credentials import DegreeLevel, degree_level
from earned.language.sentences import sentences
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("Java", "JavaScript and Go", None),
        ("C", "C++ and C#", None),
        ("C#", "C++ and C#", "C#"),
        (".NET", "Built .NET services", ".NET"),
        ("R", "R&D with R, daily", "R"),
        ("Go", "Go-to-market plans that go well", None),
        ("Go", "Services in Golang", "Golang"),
        ("PostgreSQL", "Tuned Postgres", "Postgres"),
        ("managing budgets", "Managed budget reviews", "Managed budget"),
        ("optimize", "optimised", "optimised"),
        ("cafe", "Ran the Café's books", "Café"),
    ],
)
def test_whole_token_matching(phrase, text, found):
    span = find_phrase(phrase, text)
    assert (span and text[span[0] : span[1]]) == found


def test_sentences_survive_names_and_degrees():
    wanted = [
        "I use .NET at St. Mary's.",
        "I hold a B.Sc. in Physics and write in C.",
        "It is fun!",
    ]
    assert [span.text for span in sentences(" ".join(wanted))] == wanted


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("B.Sc. Physics", DegreeLevel.BACHELOR),
        ("MS in Statistics", DegreeLevel.MASTER),
        ("BSc and Ph.D.", DegreeLevel.DOCTORATE),
        ("MS Office", None),
        ("Boston, MA", None),
        ("Scrum Master", None),
    ],
)
def test_degree_level(text, level):
    assert degree_level(text) == level


def test_a_user_extends_a_word_list_and_is_told_of_a_bad_one(earned_home):
    path = earned_home / "wordlists" / "ladder.toml"
    path.parent.mkdir(parents=True)
    path.write_text('led = ["skipper"]', "utf-8")
    assert {"lead", "skipper"} <= set(word_lists.__wrapped__("ladder")["led"])
    path.write_text('led = "skipper"', "utf-8")
    with pytest.raises(EarnedError, match="list of words"):
        word_lists.__wrapped__("ladder")

import pytest

from earned.language.english import is_english


@pytest.mark.parametrize(
    "text",
    [
        "Python, SQL",
        "",
        "Led 12 nurses at Hospital de la Cruz in Los Angeles.",
        "Ran the café.",
        "Wilmington, DE | maria.de.la.cruz@example.com",
        "My name is 王伟 and I teach.",
    ],
)
def test_english_or_too_little_to_tell(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Dirigí un equipo de 12 ingenieros.",
        "Ich habe ein Team geleitet.",
        "J’ai dirigé une équipe de dix personnes.",
        "Я руководил командой.",
        "我带领了一个十二人的团队。",
    ],
)
def test_plainly_another_language(text):
    assert not is_english(text)

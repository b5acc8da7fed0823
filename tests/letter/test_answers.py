import pytest

from earned.domain.letter import Answers
from earned.letter.answers import answer_facts, greeting


@pytest.mark.parametrize(
    ("question", "typed", "told"),
    [
        (
            "why",
            "because I like the mission",
            "I am interested in this role because I like the mission.",
        ),
        (
            "why",
            "your work on solar power",
            "What draws me to this role is your work on solar power.",
        ),
        ("why", "My mother was your customer", "My mother was your customer."),
        ("why", "love the product", "I love the product."),
        ("proud_of", "- cut waste 20%", "I am proud that I cut waste 20%."),
        ("proud_of", "cutting waste by 20%", "I am proud of cutting waste by 20%."),
        ("proud_of", "the app I built", "I am proud of the app I built."),
        ("proud_of", "I won a prize. It was hard!", "I won a prize. It was hard!"),
        ("referrer", "Dana Lee, your buyer", "Dana Lee, your buyer, referred me to this position."),
        ("referrer", "Dana told me to apply", "Dana told me to apply."),
    ],
)
def test_an_answer_gets_only_the_words_that_make_it_a_sentence(question, typed, told):
    assert [fact.text for fact in answer_facts(Answers(**{question: typed}))] == [told]


def test_a_declined_question_is_no_fact():
    assert answer_facts(Answers(why=" ", proud_of="-", referrer="None")) == ()


def test_a_greeting_holds_the_name_alone():
    assert greeting("Dear Dr. Lee, Head of Stores") == "Dear Dr. Lee,"

"""The user's answers as sentences, which are then confirmed facts."""

from earned.domain.fact import ConfirmedFact
from earned.domain.letter import Answers


def answer_facts(answers: Answers) -> tuple[ConfirmedFact, ...]:
    referrer = answers.referrer and f"{answers.referrer} referred me to this role"
    said = {"why": answers.why, "proud-of": answers.proud_of, "referrer": referrer}
    return tuple(
        ConfirmedFact(id=name, text=text.strip().rstrip(".") + ".")
        for name, text in said.items()
        if text.strip()
    )

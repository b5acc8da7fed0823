"""The user's answers as sentences, which are then confirmed facts.

An answer stays as typed. A fragment gets only the words that make it a sentence.
"""

import re

from earned.domain.fact import ConfirmedFact
from earned.domain.letter import Answers
from earned.language.openings import Tense, needs_be, tense_of
from earned.language.wordlists import word_set
from earned.letter.articles import lowered
from earned.letter.brief import sentence

SPEAKS = re.compile(r"\b(?:I|me|we|We)\b")
FINITE = re.compile(
    r"\b(?:is|are|was|were|has|have|had|means|matters|seems|sounds|looks)\b|\w['’](?:re|ve)\b|(?i:\bit['’]?s\b)"
)
OWN_SUBJECT = re.compile(r"(?:you|they|it|he|she|this|that|there)\b", re.IGNORECASE)
RELATIVE = re.compile(r" (?:that|which|who|where|when|how|what|because) | way ")
FEELING = re.compile(
    r"(?:really )?(?:love|like|admire|want|believe|enjoy|respect|care|use|live|grew)\b", re.I
)
REFERS = re.compile(r"\b(?:I|me|referred|suggested|recommended|encouraged|told)\b")


def answer_facts(answers: Answers) -> tuple[ConfirmedFact, ...]:
    said = {
        "why": motive(answers.why),
        "proud-of": achievement(answers.proud_of),
        "referrer": referral(answers.referrer),
    }
    return tuple(ConfirmedFact(id=name, text=text) for name, text in said.items() if text)


def motive(answer: str) -> str:
    text = typed(answer)
    first = text.partition(" ")[0].lower()
    if not text:
        return ""
    if first in ("because", "since"):
        return sentence(f"I am interested in this role {lowered(text)}")
    if first == "to":
        return sentence(f"I would like {lowered(text)}")
    if FEELING.match(text):
        return sentence(f"I {_small(text)}")
    if re.match(r"(?i:excited|interested|passionate|keen|drawn|impressed|inspired) ", text):
        return sentence(f"I am {_small(text)}")
    return sentence(
        text if _is_sentence(text) else f"What draws me to this role is {lowered(text)}"
    )


def achievement(answer: str) -> str:
    text = typed(answer)
    first = text.partition(" ")[0].lower()
    if not text:
        return ""
    if needs_be(text):
        return sentence(f"I am proud that I was {_small(text)}")
    if Tense.PAST in tense_of(first):
        return sentence(f"I am proud that I {_small(text)}")
    if first in ("that", "when", "how"):
        return sentence(f"I am proud {'' if first == 'that' else 'of '}{_small(text)}")
    if _is_sentence(text):
        return sentence(text)
    return sentence(f"I am proud of {_small(text) if first.endswith('ing') else lowered(text)}")


def referral(answer: str) -> str:
    text = typed(answer)
    if by := re.match(r"(?i:(?:referred|recommended) by) ", text):
        text = text[by.end() :]
    if not text or REFERS.search(text):
        return text and sentence(text)
    name = text.rstrip(",") if re.search(r"\b[A-Z][a-z]?\.$", text) else text.rstrip(".,")
    return sentence(f"{name}{',' * (', ' in name)} referred me to this position")


def greeting(answer: str) -> str:
    """By name alone: a job title after a comma has no place in a greeting."""
    name = re.sub(r"^(?i:dear|hi|hello)\b ?", "", typed(answer)).partition(",")[0].strip(" :")
    return f"Dear {name or 'Hiring Manager'},"


def typed(answer: str) -> str:
    """On one line, without a list marker, and empty if it only declines the question."""
    text = re.sub(r"^[-*•] ", "", " ".join(answer.split()))
    is_declined = text.lower().rstrip(".") in word_set("letter", "no_answer")
    return (
        "" if is_declined or not re.search(r"\w", text) else re.sub(r"\bi\b(?![.-]\w)", "I", text)
    )


def _small(text: str) -> str:
    return text[0].lower() + text[1:]


def _is_sentence(text: str) -> bool:
    """Whether its main clause has a verb: "the app that I built" has none."""
    main = RELATIVE.split(text, maxsplit=1)[0]
    first, *later = main.split()
    if SPEAKS.match(main) or OWN_SUBJECT.match(main) or FINITE.search(main):
        return True
    if first.lower().endswith("ing"):
        return ", I " in main
    if re.match(r"(?i:the|an?|my|your) [\w -]{1,40}? (?:I|you|we) ", main):
        return False
    verbs = (
        word
        for before, word, after in zip([first, *later], later, later[1:], strict=False)
        if word.islower()
        and before.lower() not in word_set("words", "stop")
        and after != "by"
        and (
            tense_of(word) == Tense.PAST
            or (word.endswith("s") and tense_of(word) and after not in ("of", "and", "for", "in"))
        )
    )
    return bool(SPEAKS.search(main)) or any(verbs)

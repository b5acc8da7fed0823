"""The built-in writer: drafts a letter, and redrafts it until the verifier blocks nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from earned.domain.claim import CheckReport, Claim
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.letter import Answers, Letter, LetterOptions
from earned.domain.resume import Resume
from earned.letter.answers import answer_facts


@dataclass(frozen=True)
class Draft:
    letter: Letter
    left_out: tuple[Claim, ...]
    notices: tuple[str, ...]


def write_letter(
    resume: Resume,
    job: Job,
    fit: Fit,
    sources: Sequence[str],
    answers: Answers,
    options: LetterOptions,
    *,
    today: date,
    check: Callable[[str], CheckReport],
) -> Draft:
    facts = dict.fromkeys(
        fact for match in fit.requirements for fact in match.evidence[:1] if fact.entry_id
    )
    told = [f"I {f.quote[0].lower()}{f.quote[1:].rstrip('.')}." for f in facts if not f.is_heading]
    checked = {
        text: check(text).blocked for text in [*told[:5], *(f.text for f in answer_facts(answers))]
    }
    paragraphs = (
        f"I am applying for the {job.title or 'open'} position.",
        " ".join(text for text, blocked in checked.items() if not blocked),
        "Thank you for your time.",
    )
    letter = Letter(
        greeting=f"Dear {answers.addressee or 'Hiring Manager'},",
        paragraphs=tuple(filter(None, paragraphs)),
        closing="Sincerely,",
        signature=resume.contact.name,
    )
    return Draft(letter, tuple(claim for blocked in checked.values() for claim in blocked), ())

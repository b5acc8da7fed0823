"""What the documents do say, for a sentence that says more."""

from collections.abc import Iterator
from datetime import date

from earned.domain.claim import Claim
from earned.domain.fact import Fact, Origin
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.letter import Answers, LetterOptions
from earned.domain.resume import Resume
from earned.language.words import keys
from earned.letter.body import standing_alone
from earned.letter.brief import Brief, sentence
from earned.letter.lowering import lowerings
from earned.letter.stories import gather


def honest_versions(claim: Claim, resume: Resume, today: date) -> Iterator[str]:
    """The smallest change first. Each still has to pass the verifier."""
    yield from (lowering.after for lowering in lowerings(claim.text, claim.evidence))
    for fact in claim.evidence:
        if fact.origin is Origin.CONFIRMED:
            yield sentence(fact.quote)
        elif fact.origin is Origin.RESUME and fact.entry_id:
            told = _retellings(fact, resume, today)
            yield from sorted(told, key=lambda text: -len(keys(text) & keys(claim.text)))


def _retellings(fact: Fact, resume: Resume, today: date) -> list[str]:
    """The writer weighs only a resume's best lines, so it is shown this role alone."""
    sections = tuple(
        section.model_copy(update={"entries": (entry,)})
        for section in resume.sections
        for entry in section.entries
        if entry.id == fact.entry_id
    )
    role = resume.model_copy(update={"sections": sections})
    brief = Brief(role, Job(text=""), Fit(requirements=()), (), Answers(), LetterOptions(), today)
    return [standing_alone(story) for story in gather(brief) if story.id.split()[0] == fact.id]

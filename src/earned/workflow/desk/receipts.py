"""A text's verdicts, with an honest version of each blocked sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from earned.domain.claim import CheckReport, Claim, Verdict
from earned.domain.desk import BlockedSentence, Receipts, Sheet
from earned.domain.fact import ConfirmedFact, Fact
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.source import Source
from earned.domain.views import CheckedText, SourceText
from earned.letter.honest import honest_versions
from earned.review.interview import prepare_interview
from earned.telemetry import span
from earned.verify.second_opinion import SecondOpinion
from earned.workflow.context import Context
from earned.workflow.desk.case import digest
from earned.workflow.messages import shown_notices

MOST_REWORDED, MOST_TRIED = 25, 4


@dataclass(frozen=True)
class Grounds:
    """What a text is checked against."""

    resume: Resume
    job: Job | None
    sources: tuple[str, ...]
    confirmed: tuple[ConfirmedFact, ...]

    def check(self, context: Context, text: str) -> CheckReport:
        """The models remember their answers, so only new sentences reach them."""
        return context.verifier(self.resume, self.job, self.sources, self.confirmed).check(text)

    def basis(self, model_notices: Sequence[str], sheet: Sheet) -> str:
        """Verdicts reached on rules alone go stale when the models arrive."""
        return digest(self, bool(model_notices), sheet.text, sheet.left_out)

    def shown(
        self, text: str, receipts: Receipts, pages: Sequence[Source], notices: Sequence[str]
    ) -> CheckedText:
        named = dict(enumerate(pages, start=1))
        sources = (
            SourceText(
                place=f"Source {number}",
                title=named[number].title if number in named else f"Source {number}",
                url=named[number].url if number in named else "",
                text=source,
            )
            for number, source in enumerate(self.sources, start=1)
        )
        return CheckedText(
            **dict(receipts),
            text=text,
            resume=self.resume,
            confirmed=self.confirmed,
            posting=self.job.text if self.job else "",
            sources=tuple(sources),
            notices=shown_notices(*notices, *receipts.check.notices),
        )


@span("check")
def make_receipts(context: Context, grounds: Grounds, sheet: Sheet, fit: Fit | None) -> Receipts:
    check = grounds.check(context, sheet.text)
    told = {fact.id for claim in check.claims if not claim.blocked for fact in _deeds(claim)}
    stopped = [
        *((claim, True) for claim in check.blocked),
        *((claim, False) for claim in sheet.left_out if claim.text not in sheet.text),
    ]
    blocked = (
        BlockedSentence(
            claim=claim,
            in_letter=in_letter,
            honest=_honest(context, grounds, claim, set() if in_letter else told)
            if number < MOST_REWORDED
            else "",
            entry_id=next((fact.entry_id for fact in claim.evidence if fact.entry_id), None),
        )
        for number, (claim, in_letter) in enumerate(stopped)
    )
    job = grounds.job or Job(text="")
    interview = prepare_interview(check, fit or Fit(requirements=()), grounds.resume, job)
    return Receipts(
        check=check,
        blocked=tuple(blocked),
        interview=SecondOpinion(questions=sheet.questions).sharpened(interview),
    )


def _honest(context: Context, grounds: Grounds, claim: Claim, told: set[str]) -> str:
    """Nothing is offered that would tell an achievement twice."""
    if any(fact.id in told for fact in _deeds(claim)):
        return ""
    for text in islice(honest_versions(claim, grounds.resume, context.today), MOST_TRIED):
        verdicts = {each.verdict for each in grounds.check(context, text).claims}
        if text != claim.text and verdicts == {Verdict.VERIFIED}:
            return text
    return ""


def _deeds(claim: Claim) -> list[Fact]:
    return [fact for fact in claim.evidence if fact.entry_id and not fact.is_heading]

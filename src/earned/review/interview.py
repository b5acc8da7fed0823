"""Interview defence: the question behind each claim, and an honest answer to each gap."""

from earned.domain.claim import CheckReport
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.review import GapAdvice, InterviewPrep, InterviewQuestion


def prepare_interview(check: CheckReport, fit: Fit, resume: Resume, job: Job) -> InterviewPrep:
    return InterviewPrep(
        questions=tuple(
            InterviewQuestion(
                claim=claim.text,
                question=f"You wrote “{claim.text}” What was your own part?",
                evidence=claim.evidence,
                caution=f"Claim no more than “{claim.evidence[0].quote}”.",
            )
            for claim in check.claims
            if claim.evidence
        ),
        gaps=tuple(
            GapAdvice(
                requirement=gap.text,
                question=f"We ask for “{gap.text}”. Do you have that?",
                advice="Say plainly that you do not, and how you would learn it.",
            )
            for gap in fit.gaps
        ),
    )

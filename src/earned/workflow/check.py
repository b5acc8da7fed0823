"""Checking a letter, whoever wrote it, and rebuilding its documents after a hand edit."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from earned.domain.claim import CheckReport
from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.fact import ConfirmedFact
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.ingest.files import read_text
from earned.language.english import require_english
from earned.verify.letterhead import as_letter
from earned.workflow.context import Context
from earned.workflow.results import earlier_results


@dataclass(frozen=True)
class Submission:
    """A letter with what it is checked against."""

    text: str
    resume: Resume
    job: Job | None = None
    sources: tuple[str, ...] = ()
    confirmed: tuple[ConfirmedFact, ...] = ()
    design: Design | None = None
    """Set when the letter lies among the results of an `apply`."""


def read_submission(
    letter: Path, resume: Resume, job: Job | None, sources: Sequence[str]
) -> Submission:
    """A letter beside its `report.json` keeps that application's posting, sources and answers."""
    text = read_text(letter, "letter")
    if not text.strip():
        raise EarnedError(f"{letter} is empty; choose the file that holds the letter.")
    require_english(text, "letter")
    earlier = earlier_results(letter.parent, resume)
    if earlier is None or (job and job.text != earlier.job.text):
        return Submission(text, resume, job, tuple(sources))
    pages = tuple(dict.fromkeys((*earlier.sources, *sources)))
    return Submission(text, resume, earlier.job, pages, earlier.confirmed, earlier.design)


async def check(context: Context, submission: Submission) -> CheckReport:
    context.progress("Checking the letter")
    verifier = await to_thread(
        context.verifier,
        submission.resume,
        submission.job,
        submission.sources,
        submission.confirmed,
    )
    return await to_thread(verifier.check, submission.text)


async def export(
    context: Context, submission: Submission, design: Design
) -> tuple[CheckReport, dict[str, bytes]]:
    """The user's own words are flagged, never removed."""
    from earned.workflow.apply import letter_files

    report = await check(context, submission)
    context.progress("Making the documents")
    letter, job = as_letter(submission.text), submission.job or Job(text="")
    files, notice = await to_thread(letter_files, context, letter, submission.resume, job, design)
    return report.model_copy(update={"notices": (*report.notices, *filter(None, [notice]))}), files

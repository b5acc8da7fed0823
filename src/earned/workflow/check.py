"""Checking a letter, whoever wrote it, and rebuilding its documents after a hand edit."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from earned.domain.claim import CheckReport
from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.fact import ConfirmedFact
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.ingest.files import read_text
from earned.language.english import require_english
from earned.telemetry import traced
from earned.verify.letterhead import as_letter
from earned.workflow.applicant import KEPT_FACT, Applicant
from earned.workflow.context import Context
from earned.workflow.results import earlier_results

if TYPE_CHECKING:
    from earned.store.records import Records


@dataclass(frozen=True)
class Submission:
    """A letter with what it is checked against."""

    text: str
    applicant: Applicant
    job: Job | None = None
    sources: tuple[str, ...] = ()
    answers: tuple[ConfirmedFact, ...] = ()
    design: Design | None = None
    """Set when the letter lies among the results of an `apply`."""


def read_submission(
    letter: Path, applicant: Applicant, job: Job | None, sources: Sequence[str]
) -> Submission:
    """A letter beside its `report.json` keeps that application's posting, sources and answers."""
    text = read_text(letter, "letter")
    if not text.strip():
        raise EarnedError(f"{letter} is empty; choose the file that holds the letter.")
    require_english(text, "letter")
    earlier = earlier_results(letter.parent, applicant.resume)
    if earlier is None or (job and job.text != earlier.job.text):
        return Submission(text, applicant, job, tuple(sources))
    pages = tuple(dict.fromkeys((*earlier.sources, *sources)))
    # Stored facts are read afresh, since one may have been withdrawn.
    answers = tuple(fact for fact in earlier.confirmed if not fact.id.startswith(KEPT_FACT))
    return Submission(text, applicant, earlier.job, pages, answers, earlier.design)


@traced("check")
async def check(context: Context, submission: Submission) -> CheckReport:
    context.progress("Checking the letter")
    verifier = await to_thread(
        context.verifier,
        submission.applicant.resume,
        submission.job,
        submission.sources,
        (*submission.applicant.confirmed, *submission.answers),
    )
    report = await to_thread(verifier.check, submission.text)
    return report.model_copy(update={"notices": (*submission.applicant.notices, *report.notices)})


async def export(
    context: Context, submission: Submission, design: Design
) -> tuple[CheckReport, dict[str, bytes]]:
    """The user's own words are flagged, never removed."""
    from earned.workflow.documents import letter_files

    report = await check(context, submission)
    context.progress("Making the documents")
    letter, job = as_letter(submission.text), submission.job or Job(text="")
    resume = submission.applicant.resume
    files, notice = await to_thread(letter_files, context, letter, resume, job, design)
    if submission.job:
        await context.write(_keep, submission, job, letter, files)
    return report.model_copy(update={"notices": (*report.notices, *filter(None, [notice]))}), files


def _keep(
    records: "Records", submission: Submission, job: Job, letter: Letter, files: dict[str, bytes]
) -> None:
    """The letter as edited by hand is the one that gets sent."""
    from earned.store.applications import save_letter
    from earned.workflow.desk.keeping import keep_from_file
    from earned.workflow.resume_files import keep_sent
    from earned.workflow.tailor import start_application

    application, _ = start_application(records, submission.applicant, job)
    keep_from_file(records, application.id, letter.text)
    save_letter(records, application.id, job, submission.sources, letter)
    keep_sent(records, application.id, files | {"letter.txt": letter.text.encode()})

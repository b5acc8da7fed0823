"""Fit, for one posting or many."""

from asyncio import Semaphore, create_task, to_thread
from collections.abc import Sequence
from dataclasses import dataclass

from earned.domain.errors import EarnedError
from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.typed import UNSTORABLE
from earned.ingest.address import shared_address, web_address
from earned.ingest.job import is_resume, parse_job, read_job
from earned.match.fit import analyze_fit
from earned.telemetry import traced
from earned.workflow.context import Context

FETCHES_AT_ONCE = 8


def fit_of(
    context: Context, resume: Resume, job: Job, confirmed: Sequence[ConfirmedFact] = ()
) -> Fit:
    embedder = context.models.embedder
    return analyze_fit(resume, job, today=context.today, embedder=embedder, confirmed=confirmed)


@traced("posting")
async def read_posting(context: Context, name: str, company: str = "", title: str = "") -> Job:
    """From a file or a web address."""
    if not (url := web_address(name)):
        return await to_thread(read_job, name, company=company, title=title)
    return await _fetched(context, url, company, title)


@traced("posting")
async def given_posting(context: Context, typed: str, company: str = "", title: str = "") -> Job:
    """From its text or its web address, and never from a file."""
    if url := shared_address(typed):
        return (await _fetched(context, url, company, title)).model_copy(update={"url": url})
    job = await to_thread(parse_job, UNSTORABLE.sub("", typed), company=company, title=title)
    if is_resume(job.text):
        raise EarnedError("That looks like a resume, not a job posting; paste the posting instead.")
    return job


async def _fetched(context: Context, url: str, company: str, title: str) -> Job:
    from earned.ingest.web.posting import fetch_job

    return await fetch_job(context.fetcher, url, company=company, title=title)


@dataclass(frozen=True)
class Ranking:
    ranked: list[tuple[str, Job, Fit]]
    """By name, best first; one with a blocker goes after all without."""
    unread: dict[str, str]
    """Why, by name."""


async def rank(
    context: Context, resume: Resume, names: Sequence[str], confirmed: Sequence[ConfirmedFact]
) -> Ranking:
    """Postings are fetched several at a time, while those that have arrived are matched."""
    places = Semaphore(FETCHES_AT_ONCE)

    async def read(name: str) -> Job | EarnedError:
        async with places:
            try:
                return await read_posting(context, name)
            except EarnedError as error:
                return error

    readings = {name: create_task(read(name)) for name in dict.fromkeys(names)}
    ranking = Ranking([], {})
    for number, (name, reading) in enumerate(readings.items(), start=1):
        context.progress(f"Matching posting {number} of {len(readings)}")
        if isinstance(job := await reading, EarnedError):
            ranking.unread[name] = str(job)
        else:
            fit = await to_thread(fit_of, context, resume, job, confirmed)
            ranking.ranked.append((name, job, fit))
    ranking.ranked.sort(key=lambda row: (bool(row[2].blockers), -row[2].score))
    return ranking

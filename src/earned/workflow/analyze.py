"""Fit, for one posting or many."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence

from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.match.fit import analyze_fit
from earned.workflow.context import Context


def fit_of(
    context: Context, resume: Resume, job: Job, confirmed: Sequence[ConfirmedFact] = ()
) -> Fit:
    embedder = context.models.embedder
    return analyze_fit(resume, job, today=context.today, embedder=embedder, confirmed=confirmed)


async def rank(
    context: Context, resume: Resume, jobs: Mapping[str, Job], confirmed: Sequence[ConfirmedFact]
) -> list[tuple[str, Fit]]:
    """Each posting's name and fit, best first; one with a blocker goes after all without."""
    fits = []
    for number, (name, job) in enumerate(jobs.items(), start=1):
        context.progress(f"Matching posting {number} of {len(jobs)}")
        fits.append((name, await to_thread(fit_of, context, resume, job, confirmed)))
    return sorted(fits, key=lambda item: (bool(item[1].blockers), -item[1].score))

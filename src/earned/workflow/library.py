"""The public functions. They read no stored state, and work inside a running event loop."""

from collections.abc import Sequence
from datetime import date
from functools import cache

from earned.domain.claim import CheckReport, Claim
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.inference.models import LocalModels
from earned.workflow.analyze import fit_of
from earned.workflow.context import Context

_shared_models = cache(LocalModels)


def analyze(resume: Resume, job: Job, *, today: date | None = None) -> Fit:
    """Match each of the posting's requirements to quoted evidence."""
    return fit_of(_context(today), resume, job)


def check(
    text: str,
    resume: Resume,
    job: Job | None = None,
    sources: Sequence[str] = (),
    *,
    today: date | None = None,
) -> CheckReport:
    """Give each sentence a verdict. The posting and sources speak for the employer only."""
    pages = [sources] if isinstance(sources, str) else sources
    return _context(today).verifier(resume, job, pages).check(text)


def check_edit(
    before: str, after: str, resume: Resume, job: Job | None = None, *, today: date | None = None
) -> Claim:
    """Check a rewrite of one bullet or the summary. `before` only locates it in the resume."""
    return _context(today).verifier(resume, job).check_edit(before, after)


def _context(today: date | None) -> Context:
    return Context(_shared_models(), today=today or date.today())

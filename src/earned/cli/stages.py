"""Commands that run one stage of `apply`."""

from typing import Annotated

from typer import Argument

from earned.cli import options
from earned.cli.console import run, show_json, show_model_use, show_notices, working
from earned.domain.errors import EarnedError


def parse(resume_file: options.ResumeArgument, as_json: options.Json = False) -> None:
    """Show what is read from a resume; with --json, as JSON Resume."""
    from earned import read_resume
    from earned.cli.views import show_resume

    resume = read_resume(resume_file)
    if as_json:
        show_json(resume.to_json_resume())
    else:
        show_resume(resume)
    show_notices(resume.notices)


def analyze(
    resume_file: options.ResumeArgument,
    job_file: options.JobArgument,
    company: options.Company = "",
    title: options.Title = "",
    as_json: options.Json = False,
) -> None:
    """Match a posting's requirements to quoted evidence."""
    import asyncio

    from earned.cli.views import show_fit
    from earned.workflow.analyze import read_posting
    from earned.workflow.applicant import read_applicant
    from earned.workflow.model_fit import assess

    applicant = run(read_applicant, resume_file)
    job = run(read_posting, job_file, company, title)
    with working() as context:
        fit = asyncio.run(assess(context, applicant.resume, job, applicant.confirmed))
    if as_json:
        show_json({"title": job.title, "company": job.company} | fit.model_dump())
    else:
        show_fit(job, fit)
    show_notices((*applicant.notices, *fit.notices))
    show_model_use(context)


def rank(
    resume_file: options.ResumeArgument,
    job_files: Annotated[list[str], Argument(metavar="JOB...", help="Files or web addresses.")],
    as_json: options.Json = False,
) -> None:
    """Order postings by fit, with the main gaps."""
    from earned.cli import views
    from earned.workflow import analyze as workflow
    from earned.workflow.applicant import read_applicant

    applicant = run(read_applicant, resume_file)
    ranking = run(workflow.rank, applicant.resume, job_files, applicant.confirmed)
    if not ranking.ranked:
        raise EarnedError("\n".join(f"{name}: {why}" for name, why in ranking.unread.items()))
    if as_json:
        rows = [
            {"file": name, "title": job.title, "company": job.company}
            | fit.model_dump(include={"score", "must_have_score", "blockers"})
            | {"gaps": [gap.text for gap in fit.gaps]}
            for name, job, fit in ranking.ranked
        ]
        show_json(
            rows + [{"file": n, "score": None, "error": e} for n, e in ranking.unread.items()]
        )
    else:
        views.show_ranking(ranking.ranked, ranking.unread)
    show_notices(dict.fromkeys(notice for *_, fit in ranking.ranked for notice in fit.notices))

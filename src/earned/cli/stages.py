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

    from earned import read_job
    from earned.cli.views import show_fit
    from earned.workflow.applicant import read_applicant
    from earned.workflow.model_fit import assess

    applicant = run(read_applicant, resume_file)
    job = read_job(job_file, company=company, title=title)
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
    job_files: Annotated[list[str], Argument(metavar="JOB...", help="Postings, as files.")],
    as_json: options.Json = False,
) -> None:
    """Order postings by fit, with the main gaps."""
    import asyncio

    from earned import read_job
    from earned.cli import views
    from earned.workflow import analyze as workflow
    from earned.workflow.applicant import read_applicant

    applicant, jobs, problems = run(read_applicant, resume_file), {}, []
    for name in job_files:
        try:
            jobs[name] = read_job(name)
        except EarnedError as error:
            problems.append(f"{name}: {error}")
    if problems:
        raise EarnedError("\n".join(problems))
    with working() as context:
        ranked = asyncio.run(workflow.rank(context, applicant.resume, jobs, applicant.confirmed))
    if as_json:
        show_json(
            [
                {"file": name, "title": jobs[name].title, "company": jobs[name].company}
                | fit.model_dump(include={"score", "must_have_score", "blockers"})
                | {"gaps": [gap.text for gap in fit.gaps]}
                for name, fit in ranked
            ]
        )
    else:
        views.show_ranking((name, jobs[name], fit) for name, fit in ranked)
    show_notices(dict.fromkeys(notice for _, fit in ranked for notice in fit.notices))

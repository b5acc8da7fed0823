from typing import Annotated

from typer import Argument, Option

from earned.cli import options
from earned.cli.console import console, printable, run, show_json, show_notices


def answer(
    resume_file: options.ResumeArgument,
    job_file: options.JobArgument,
    question: Annotated[str, Argument(metavar="QUESTION", help="As the form asks it.")],
    limit: Annotated[int, Option(min=1, help="The most characters that the form takes.")] = 1000,
    say: Annotated[
        str, Option(metavar="TEXT", help="Your own words, which open the answer as typed.")
    ] = "",
    as_json: options.Json = False,
) -> None:
    """Answer a question on an application form, checked like a letter."""
    from earned.workflow import answer as workflow
    from earned.workflow.analyze import read_posting
    from earned.workflow.applicant import read_applicant

    applicant, job = run(read_applicant, resume_file), run(read_posting, job_file)
    result = run(workflow.answer, applicant, job, workflow.Question(question, limit, say))
    if as_json:
        show_json(result)
    else:
        print(printable(result.text))  # Alone on stdout, ready to paste.
        cost = f" {result.usage.summary}." if result.usage else ""
        account = f"{len(result.text)} of {limit} characters. {result.authorship.summary}{cost}"
        console(stderr=True).print(account, style="dim", soft_wrap=True)
        for label, claims in (("Left out", result.left_out), ("Flagged", result.check.blocked)):
            show_notices(f"{label}: “{claim.text}” {' '.join(claim.reasons)}" for claim in claims)
    show_notices(result.notices)

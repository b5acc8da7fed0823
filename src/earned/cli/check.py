from pathlib import Path
from typing import TYPE_CHECKING

import typer

from earned.cli import options
from earned.cli.console import console, run, show_json, show_notices, working

if TYPE_CHECKING:
    from earned.domain.claim import CheckReport
    from earned.workflow.check import Submission


def check(
    letter: options.LetterArgument,
    resume: options.ResumeOption,
    job: options.JobOption = None,
    source: options.Sources = None,
    as_json: options.Json = False,
) -> None:
    """Check any letter against a resume. Exits 1 if a claim is blocked."""
    import asyncio

    from earned.workflow import check as workflow

    submission = _read(letter, resume, job, source)
    with working() as context:
        report = asyncio.run(workflow.check(context, submission))
    _show(report, as_json)
    raise typer.Exit(1 if report.blocked else 0)


def export(
    letter: options.LetterArgument,
    resume: options.ResumeOption,
    out: options.Out,
    job: options.JobOption = None,
    source: options.Sources = None,
    paper: options.Paper = None,
    typeface: options.Typeface = None,
    accent: options.Accent = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Recheck a letter you edited and rebuild its PDF and DOCX."""
    import asyncio

    from earned.cli.views import text
    from earned.workflow import check as workflow
    from earned.workflow import results

    submission = _read(letter, resume, job, source)
    design = options.chosen_design(submission.design, paper=paper, typeface=typeface, accent=accent)
    is_own_folder = submission.design and letter.parent.resolve() == out.resolve()
    if not force and not is_own_folder:
        results.require_absent(out, ("letter.pdf", "letter.docx"))
    with working() as context:
        report, files = asyncio.run(workflow.export(context, submission, design))
    # The file that the user edited is theirs.
    files = {
        name: data for name, data in files.items() if (out / name).resolve() != letter.resolve()
    }
    results.write_files(out, files)
    _show(report, as_json)
    flagged = ", with the blocked sentences as you wrote them" if report.blocked else ""
    written = " and ".join(str(out / name) for name in files)
    console(stderr=True).print(text(f"Wrote {written}{flagged}."), soft_wrap=True)


def _read(letter: Path, resume: Path, job: str | None, sources: list[str] | None) -> "Submission":
    from earned import read_job
    from earned.workflow.applicant import read_applicant
    from earned.workflow.check import read_submission

    posting = read_job(job) if job else None
    return read_submission(
        letter, run(read_applicant, resume), posting, options.read_sources(sources)
    )


def _show(report: "CheckReport", as_json: bool) -> None:
    from earned.cli.views import show_check

    if as_json:
        show_json(report)
    else:
        show_check(report)
    show_notices(report.notices)

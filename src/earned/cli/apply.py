from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from earned.cli import options
from earned.cli.console import is_interactive, paused, show_json, show_notices, working

if TYPE_CHECKING:
    from earned.domain.letter import Answers

QUESTIONS = {
    "why": "Why this employer?",
    "proud_of": "One result you are proud of?",
    "addressee": "Who is the letter to?",
    "referrer": "Who referred you, if anyone?",
}


def apply(
    resume_file: options.ResumeArgument,
    job_file: options.JobArgument,
    out: options.Out,
    source: options.Sources = None,
    research: Annotated[
        bool, Option("--research", help="Search the web, sending only the employer and the role.")
    ] = False,
    website: Annotated[str, Option(metavar="DOMAIN", help="The employer's own site.")] = "",
    github: Annotated[
        bool, Option("--github", help="Look for proof in the resume's GitHub account.")
    ] = False,
    hugging_face: Annotated[
        bool, Option("--huggingface", help="Likewise in its Hugging Face account.")
    ] = False,
    approve: Annotated[
        list[str] | None, Option(metavar="ID", help="Approve a listed source. Repeatable.")
    ] = None,
    company: options.Company = "",
    title: options.Title = "",
    why: Annotated[str | None, Option(help="Why this employer, in your own words.")] = None,
    proud_of: Annotated[str | None, Option(help="One result you are proud of.")] = None,
    addressee: Annotated[str | None, Option(help="Who the letter is to.")] = None,
    referrer: Annotated[str | None, Option(help="Who referred you.")] = None,
    length: Literal["short", "standard", "long"] = "standard",
    tone: Literal["plain", "warm", "formal"] = "plain",
    name_gap: Annotated[
        bool, Option("--name-gap", help="Name one missing skill honestly.")
    ] = False,
    voice: options.Voice = None,
    paper: options.Paper = None,
    typeface: options.Typeface = None,
    accent: options.Accent = None,
    resume_pages: Annotated[int | None, Option(help="The resume's page limit. Default: 2.")] = None,
    yes: Annotated[
        bool,
        Option("--yes", "-y", help="Ask nothing; take the wording edits and the sound sources."),
    ] = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write a checked letter, a resume and a report for one posting."""
    import asyncio

    from earned.cli import gate, review
    from earned.cli.views import show_application
    from earned.domain.letter import Length, LetterOptions, Tone, Wishes
    from earned.domain.source import Lookups
    from earned.ingest.files import read_text
    from earned.workflow import results
    from earned.workflow.analyze import read_posting
    from earned.workflow.applicant import read_applicant
    from earned.workflow.apply import open_run
    from earned.workflow.resume_files import written_digests

    design = options.chosen_design(
        paper=paper, typeface=typeface, accent=accent, resume_pages=resume_pages
    )
    given = {"why": why, "proud_of": proud_of, "addressee": addressee, "referrer": referrer}
    style = LetterOptions(length=Length(length), tone=Tone(tone), name_gap=name_gap)
    with working() as context:
        applicant = asyncio.run(read_applicant(context, resume_file))
        job = asyncio.run(read_posting(context, job_file, company, title))
        lookups = Lookups(
            options.given_sources(source), research, website.strip(), github, hugging_face
        )
        options.protect_original(resume_file, out, applicant)
        if not force:
            ours = asyncio.run(written_digests(context, applicant.resume, job))
            results.require_room(out, applicant.resume, job, ours)
        sample = read_text(voice, "writing sample") if voice else ""
        with open_run(context, applicant, job, lookups) as run:
            with paused():
                answers = _answers(given, run.wishes.answers, ask=not yes and is_interactive())
            waiting = asyncio.run(run.start(Wishes(answers, style, sample)))
            _, workspace = asyncio.run(run.approve(gate.choose(waiting, yes=yes, named=approve)))
            application = asyncio.run(run.finish(review.choose(workspace, yes=yes), design))
    report, files = application.report, application.files
    results.write_files(out, files | {results.REPORT: results.report_json(report, files)})
    if as_json:
        show_json(report)
    else:
        show_application(report, out)
    show_notices(report.notices)


def _answers(given: dict[str, str | None], earlier: "Answers", ask: bool) -> "Answers":
    from earned.domain.letter import Answers

    unanswered = [name for name, answer in given.items() if answer is None and ask]
    if unanswered:
        typer.echo("Your answers go into the letter as you type them. Enter skips.", err=True)
    typed = {
        name: typer.prompt(
            QUESTIONS[name], kept, show_default=bool(kept), prompt_suffix=" ", err=True
        )
        for name, kept in earlier
        if name in unanswered
    }
    return Answers(**{name: (answer or "").strip() for name, answer in (given | typed).items()})

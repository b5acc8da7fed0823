"""Arguments and options that several commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from earned.cli.console import console, printable, run
from earned.domain.errors import EarnedError

if TYPE_CHECKING:
    from earned.domain.design import Design
    from earned.domain.source import Page
    from earned.workflow.applicant import Applicant

RESUME_HELP = "PDF, DOCX, Markdown, text or JSON Resume."
JOB_HELP = "The posting, as a file or a web address."

ResumeArgument = Annotated[Path, Argument(metavar="RESUME", help=RESUME_HELP)]
JobArgument = Annotated[str, Argument(metavar="JOB", help=JOB_HELP)]
LetterArgument = Annotated[Path, Argument(metavar="LETTER", help="Text, Markdown, PDF or DOCX.")]
ResumeOption = Annotated[Path, Option("--resume", metavar="FILE", help=RESUME_HELP)]
JobOption = Annotated[str | None, Option("--job", metavar="FILE|URL", help=JOB_HELP)]
Sources = Annotated[
    list[str] | None,
    Option(
        "--source",
        metavar="FILE|URL",
        help="A page about the employer that may be quoted; - reads pasted text. Repeatable.",
    ),
]
Voice = Annotated[
    Path | None,
    Option(metavar="FILE", help="Something you wrote, whose style a language model follows."),
]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder for the results.")]
Force = Annotated[bool, Option("--force", help="Replace other or edited results in the folder.")]
Json = Annotated[bool, Option("--json", help="Print JSON instead.")]
Company = Annotated[str, Option(help="The employer, if the posting's is missing or misread.")]
Title = Annotated[str, Option(help="The job title, likewise.")]
Paper = Annotated[str | None, Option(metavar="a4|letter", help="Default: by where you live.")]
Typeface = Annotated[str | None, Option(metavar="sans|serif", help="Default: sans.")]
Accent = Annotated[str | None, Option(metavar="COLOUR", help="A name such as teal, or #1f3a5f.")]


def chosen_design(base: "Design | None" = None, **choices: object) -> "Design":
    from earned.domain.design import Design

    return (base or Design()).changed(choices)


def given_sources(names: list[str] | None) -> "tuple[Page, ...]":
    from earned.domain.limits import MAX_FILE_BYTES
    from earned.workflow.sources import given_source, pasted_source

    return tuple(
        pasted_source(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        if name == "-"
        else given_source(name)
        for name in dict.fromkeys(names or ())
    )


def read_sources(names: list[str] | None) -> tuple[str, ...]:
    from earned.workflow.sources import source_texts

    return run(source_texts, given_sources(names))


def protect_original(resume_file: Path, out: Path, applicant: "Applicant") -> None:
    """Not even --force may replace the user's own resume with one of ours."""
    from earned.workflow.results import RESUME_NAMES

    targets = [out / name for name in RESUME_NAMES if (out / name).exists()]
    if not applicant.master and any(map(resume_file.expanduser().samefile, targets)):
        raise EarnedError(
            f"That would replace your own {resume_file}; choose another --out folder."
        )


def write_out(out: Path, files: dict[str, bytes], force: bool) -> None:
    from earned.workflow import results

    if not force:
        results.require_absent(out, files)
    results.write_files(out, files)
    console().print(printable(f"Wrote {', '.join(files)} to {out}."), soft_wrap=True)

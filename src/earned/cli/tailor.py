from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from earned.cli import options
from earned.cli.console import (
    console,
    is_interactive,
    show_json,
    show_model_use,
    show_notices,
    working,
)
from earned.domain.errors import EarnedError

if TYPE_CHECKING:
    from earned.domain.edits import Change
    from earned.workflow.tailor import Workspace


def tailor(
    resume_file: options.ResumeArgument,
    job_file: options.JobArgument,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also write the tailored resume here.")
    ] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Accept every wording edit.")] = False,
    accept: Annotated[
        str, Option(metavar="ID,ID", help="Accept these proposals, by their listed ids.")
    ] = "",
    rejected: Annotated[
        bool, Option("--rejected", help="List what the guards stopped, and why.")
    ] = False,
    company: options.Company = "",
    title: options.Title = "",
    paper: options.Paper = None,
    typeface: options.Typeface = None,
    accent: options.Accent = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Score each bullet and propose small, checked edits for one posting."""
    import asyncio

    from earned.cli import review
    from earned.workflow import results
    from earned.workflow import tailor as workflow
    from earned.workflow.analyze import read_posting
    from earned.workflow.applicant import read_applicant
    from earned.workflow.resume_files import export_tailored, written_digests

    with working() as context:
        applicant = asyncio.run(read_applicant(context, resume_file))
        job = asyncio.run(read_posting(context, job_file, company, title))
        earlier = out and results.earlier_results(out, applicant.resume)
        base = earlier.design if earlier else None
        design = options.chosen_design(base, paper=paper, typeface=typeface, accent=accent)
        if out:
            options.protect_original(resume_file, out, applicant)
        if out and not force:
            ours = asyncio.run(written_digests(context, applicant.resume, job))
            results.require_absent(out, results.changed_files(out, results.RESUME_NAMES, ours))
        workspace = asyncio.run(workflow.propose(context, applicant, job))
        changes = _picked(workspace, accept, yes) if accept else review.choose(workspace, yes=yes)
        workspace = asyncio.run(workflow.accept(context, workspace, changes))
        if out:
            made = asyncio.run(export_tailored(context, workspace, design))
            results.write_files(out, made.files)
            written, notices = [str(out / name) for name in made.files], list(made.notices)
        else:
            written, notices = [], asyncio.run(workflow.warnings(workspace))
    if as_json:
        show_json(workspace.report.model_dump() | {"files": written, "usage": context.llm.usage})
    else:
        _show(workspace, written, rejected, was_asked=is_interactive() and not (yes or accept))
    show_notices((*applicant.notices, *notices, *context.models.notices, *workspace.notices))
    show_model_use(context)


def _picked(workspace: "Workspace", ids: str, yes: bool) -> list["Change"]:
    offered = workspace.tailoring.changes
    wanted = set(ids.lower().replace(",", " ").split())
    if unknown := sorted(wanted - {change.id for change in offered}):
        raise EarnedError(
            f'"{unknown[0]}" is not on offer, so nothing was applied; '
            "run again without --accept to list the proposals."
        )
    edits = workspace.tailoring.edits if yes else ()
    return [change for change in offered if change.id in wanted or change in edits]


def _show(workspace: "Workspace", written: list[str], rejected: bool, was_asked: bool) -> None:
    from earned.cli.change_views import described, show_impacts, show_rejections
    from earned.cli.views import job_name, show_rows, tailoring_outcome, text

    tailoring = workspace.report
    console().print(text(f"{job_name(workspace.job)}\n\nImpact of each bullet, out of 100", "bold"))
    show_impacts(tailoring.impacts)
    if tailoring.changes and not was_asked:
        console().print(text("\nProposals", "bold"))
        rows = (
            (
                text("✓ applied" if each in workspace.applied else each.id, "cyan"),
                described(each),
            )
            for each in tailoring.changes
        )
        show_rows(rows, spaced=True)
    if rejected and tailoring.rejected:
        console().print(text("\nStopped by the guards", "bold"))
        show_rejections(tailoring)
    lines = [tailoring_outcome(tailoring)]
    if snapshot := workspace.snapshot:
        lines.append(f"Your master is unchanged. To undo: earned history restore {snapshot.id}")
    elif tailoring.changes and not was_asked:
        lines.append("Accept the wording edits with --yes, or pick some with --accept ID,ID.")
    if tailoring.rejected and not rejected:
        lines.append(f"The guards stopped {len(tailoring.rejected)} more; --rejected says why.")
    if written:
        lines.append(f"Wrote {', '.join(written)}.")
    elif workspace.applied:
        lines.append("`earned apply` now sends this version; --out DIR writes it alone.")
    console().print(text("\n" + "\n".join(lines)), soft_wrap=True)

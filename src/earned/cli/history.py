from typing import Annotated

import typer
from typer import Argument

from earned.cli import options
from earned.cli.console import console, local_time, run, show_json, show_notices

app = typer.Typer(
    help="List, name, compare and restore versions of a resume.", no_args_is_help=True
)

VersionId = Annotated[str, Argument(metavar="VERSION", help="From `earned history list`.")]


@app.command("list")
def list_versions(
    application: Annotated[str | None, Argument(help="Only this application's.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the versions of each resume and application, oldest first."""
    from earned.cli.views import job_name, show_rows, text
    from earned.workflow import history

    versions = run(history.list_versions, application)
    if as_json:
        return show_json([version.model_dump(exclude={"content"}) for version in versions])
    titles = {
        each.id: f"{job_name(each.job)} ({each.id})" for each in run(history.list_applications)
    }
    lines: dict[str, list[tuple[str, str]]] = {}
    for version in versions:
        line = version.application_id or version.resume_id
        titles.setdefault(line, f"Master resume of {version.content.contact.name or 'no name'}")
        step = f"{local_time(version.created_at)}  {version.name}"
        lines.setdefault(line, []).append((version.id, step))
    for line, steps in lines.items():
        console().print(text(titles[line], "bold"))
        show_rows((text(f"  {version_id}", "cyan"), text(step)) for version_id, step in steps)
    if not lines:
        console().print("No versions yet; `earned tailor` makes them.")
    return None


@app.command()
def name(version: VersionId, name: Annotated[str, Argument(metavar="NAME")]) -> None:
    """Give a version a name."""
    from earned.cli.views import text
    from earned.workflow import history

    named = run(history.name_version, version, name)
    console().print(text(f"{named.id} is now “{named.name}”."))


@app.command()
def diff(
    version: VersionId,
    later: Annotated[str | None, Argument(help="Default: what VERSION itself changed.")] = None,
    as_json: options.Json = False,
) -> None:
    """Show what changed, word by word."""
    from earned.cli.change_views import show_differences
    from earned.workflow import history

    differences = run(history.diff_versions, version, later)
    if as_json:
        show_json(differences)
    elif differences:
        show_differences(differences)
    else:
        console().print("No differences.")


@app.command()
def restore(version: VersionId) -> None:
    """Make an earlier version the one in use. Nothing is lost."""
    from earned.workflow import history

    restored, replaced = run(history.restore_version, version)
    console().print(f"Restored. To undo: earned history restore {replaced.id}", soft_wrap=True)
    if restored.application_id is None:
        show_notices(
            [f"Your own file is never changed; `earned history save {version}` copies it."]
        )


@app.command()
def save(
    version: VersionId,
    out: options.Out,
    paper: options.Paper = None,
    typeface: options.Typeface = None,
    accent: options.Accent = None,
    force: options.Force = False,
) -> None:
    """Write a version to a folder: a master as you gave it, a tailored one as PDF and DOCX."""
    from earned.workflow import history

    design = options.chosen_design(paper=paper, typeface=typeface, accent=accent)
    files, notices = run(history.version_files, version, design)
    options.write_out(out, files, force)
    show_notices(notices)

from typing import Annotated, Literal

import typer
from typer import Argument, Option

from earned.cli import options
from earned.cli.console import console, local_time, run, show_json

app = typer.Typer(help="Track your applications and get back what was sent.", no_args_is_help=True)

ApplicationId = Annotated[str, Argument(metavar="ID", help="From `earned applications list`.")]
StatusName = Literal["draft", "sent", "interview", "offer", "rejected", "withdrawn"]


@app.command("list")
def list_applications(as_json: options.Json = False) -> None:
    """List applications, newest first."""
    from earned.cli.views import job_name, show_rows, text
    from earned.workflow import history

    found = run(history.list_applications)
    if as_json:
        show_json(found)
    elif found:
        show_rows(
            (
                text(each.id, "cyan"),
                text(f"{local_time(each.created_at)}  {each.status:<9}  {job_name(each.job)}"),
            )
            for each in found
        )
    else:
        console().print("No applications yet; `earned apply` starts one.")


@app.command()
def show(application: ApplicationId, as_json: options.Json = False) -> None:
    """Show one application with its files and the log of what was written and blocked."""
    from earned.cli.views import job_name, show_rows, text
    from earned.workflow import history

    dossier = run(history.dossier, application)
    if as_json:
        return show_json(dossier)
    found = dossier.application
    rows = [
        ("Job", job_name(found.job)),
        ("Status", found.status),
        ("Notes", found.notes or "none"),
    ]
    rows += [(f"Run {n}", ", ".join(names)) for n, names in enumerate(dossier.runs, start=1)]
    for entry in dossier.log:
        made = entry.generation
        counts = (
            f"{made.kind} by {made.writer}: {len(made.passed)} passed, {len(made.blocked)} blocked"
        )
        rows.append((local_time(entry.created_at), counts))
        rows += [("", f"  {b.bucket}: “{b.text}” {' '.join(b.reasons)}") for b in made.blocked]
    return show_rows((text(label, "dim"), text(value)) for label, value in rows)


@app.command()
def update(
    application: ApplicationId,
    status: StatusName | None = None,
    notes: Annotated[str | None, Option(help="Replaces the notes.")] = None,
) -> None:
    """Set an application's status or notes."""
    from earned.cli.views import job_name, text
    from earned.domain.history import Status
    from earned.workflow import history

    updated = run(history.track, application, Status(status) if status else None, notes)
    console().print(text(f"{job_name(updated.job)}: {updated.status}. {updated.notes}".strip()))


@app.command()
def files(
    application: ApplicationId,
    out: options.Out,
    run_number: Annotated[
        int | None, Option("--run", help="As of this run, from `show`. Default: the last.")
    ] = None,
    force: options.Force = False,
) -> None:
    """Write out the exact files that were made for an application."""
    from earned.workflow import history

    options.write_out(out, run(history.sent_files, application, run_number), force)

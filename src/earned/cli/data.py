from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from earned.cli.console import console, is_interactive, run
from earned.domain.errors import EarnedError
from earned.domain.wording import counted

app = typer.Typer(help="Export, import or delete everything that is stored.", no_args_is_help=True)

ExportFile = Annotated[Path, Argument(metavar="FILE", help="A JSON file.")]
SHOWN = {"resumes": "resume", "applications": "application", "facts": "confirmed fact"}


@app.command()
def export(
    file: ExportFile,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write all of your data, uploads included, to one file."""
    from earned.workflow import data, results

    if file.exists() and not force:
        raise EarnedError(f"{file} already exists; choose another name, or add --force.")
    results.write_files(file.parent, {file.name: run(data.export_data)}, mode=0o600)
    console().print(f"Exported {_listed(run(data.count_data))} to {file}.", soft_wrap=True)


@app.command("import")
def import_(file: ExportFile) -> None:
    """Add what an export holds. Nothing already stored is changed."""
    from earned.workflow import data

    try:
        content = file.read_bytes()
    except OSError as error:
        raise EarnedError(f"{file} cannot be opened ({error.strerror}); check the path.") from error
    console().print(f"Added {_listed(run(data.import_data, content))}.")


@app.command()
def delete(yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Delete all of your data for good. Files that you wrote elsewhere stay."""
    from earned.workflow import data

    held = _listed(run(data.count_data))
    if confirmed(held, yes):
        run(data.delete_data)
        console().print(f"Deleted {held}.")


def confirmed(held: str, yes: bool) -> bool:
    if not yes and not is_interactive():
        raise EarnedError(f"This deletes {held} for good; add --yes to confirm.")
    return yes or typer.confirm(f"Delete {held}, with all history and files, for good?", err=True)


def _listed(rows: dict[str, int]) -> str:
    *first, last = (counted(rows[key], noun) for key, noun in SHOWN.items())
    return f"{', '.join(first)} and {last}"

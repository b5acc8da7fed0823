from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from earned.cli import options
from earned.cli.console import console, run, show_json

app = typer.Typer(help="Confirm true things that your resume leaves out.", no_args_is_help=True)


@app.command()
def add(
    fact: Annotated[str, Argument(metavar="FACT", help="What you did, in your own words.")],
    resume: options.ResumeOption,
    role: Annotated[
        str | None, Option(help="Words from the role's title, employer or dates.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Make a fact evidence, for the role where it happened."""
    from earned.cli.views import text
    from earned.workflow import facts
    from earned.workflow.applicant import read_applicant

    kept = run(facts.confirm_fact, run(read_applicant, resume).resume, fact, role)
    if as_json:
        show_json(kept)
    else:
        place = f"under {kept.role.label}" if kept.role else "for no role (--role ties it to one)"
        console().print(text(f"Confirmed {place}, as fact {kept.id}."), soft_wrap=True)


@app.command("list")
def list_facts(
    resume: Annotated[Path | None, Option(metavar="FILE", help="Only this person's.")] = None,
    as_json: options.Json = False,
) -> None:
    """List confirmed facts."""
    from earned.cli.views import show_rows, text
    from earned.workflow import facts
    from earned.workflow.applicant import read_applicant

    found = run(facts.list_facts, run(read_applicant, resume).resume if resume else None)
    if as_json:
        show_json(found)
    elif found:
        show_rows(
            (
                text(fact.id, "cyan"),
                text(fact.text)
                + text(
                    f"\n{fact.person.name}: {fact.role.label if fact.role else 'no role'}", "dim"
                ),
            )
            for fact in found
        )
    else:
        console().print("No confirmed facts; `earned facts add` adds one.")


@app.command()
def remove(
    fact_id: Annotated[str, Argument(metavar="ID", help="From `earned facts list`.")],
) -> None:
    """Withdraw a fact."""
    from earned.workflow import facts

    run(facts.remove_fact, fact_id)
    console().print("Removed; it is no longer evidence.")

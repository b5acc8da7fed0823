from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from earned.cli import options
from earned.cli.console import console, local_time, run, show_json

if TYPE_CHECKING:
    from earned.domain.base import Model


def stats(
    hours: Annotated[int, Option(help="How far back to look.")] = 24,
    as_json: options.Json = False,
) -> None:
    """Show usage, latency, models, breakers and guards, over every server."""
    from earned.cli.views import show_rows, text
    from earned.workflow.statistics import statistics

    found = run(statistics, hours)
    if as_json:
        show_json(found)
        return
    rows = [("since", local_time(found.since)), *found.activity]
    rows += [(f"mean {name}", mean) for name, mean in found.mean_scores.items()]
    for server in found.servers:
        breakers = "".join(f"\n{tier}: {state}" for tier, state in server.breakers.items())
        rows.append(
            (server.role, f"{server.id}, up since {local_time(server.started_at)}{breakers}")
        )
    show_rows((text(name.replace("_", " "), "dim"), text(str(value))) for name, value in rows)
    _show_table("Model", found.tiers)
    _show_table("Guard", found.guards)
    _show_table("Stage", found.stages)
    _show_table("Request", found.requests)


def _show_table(heading: str, rows: Sequence["Model"]) -> None:
    from rich.table import Table

    if not rows:
        return
    table = Table(box=None, pad_edge=False)
    table.add_column(heading, overflow="fold")
    for name in list(dict(rows[0]))[1:]:
        table.add_column(name.replace("_", "\n"), justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*("" if value is None else str(value) for _, value in row))
    console().print("", table)

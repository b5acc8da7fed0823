import typer

from earned.cli import apply, check, doctor, stages

app = typer.Typer(
    help="Job applications that say only what the applicant earned.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(apply.apply)
app.command()(check.check)
app.command()(check.export)
app.command()(stages.parse)
app.command()(stages.analyze)
app.command()(stages.rank)
app.command()(doctor.doctor)

import typer

from earned.cli import (
    admin,
    answer,
    applications,
    apply,
    check,
    data,
    doctor,
    facts,
    history,
    mcp,
    models,
    serve,
    stages,
    tailor,
    worker,
)

app = typer.Typer(
    help="Job applications that say only what the applicant earned.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(mcp.mcp)
app.command()(apply.apply)
app.command()(check.check)
app.command()(check.export)
app.command()(tailor.tailor)
app.command()(answer.answer)
app.command()(stages.parse)
app.command()(models.transcribe)
app.command()(stages.analyze)
app.command()(stages.rank)
app.command()(doctor.doctor)
app.command()(worker.worker)
app.add_typer(history.app, name="history")
app.add_typer(applications.app, name="applications")
app.add_typer(facts.app, name="facts")
app.add_typer(models.app, name="models")
app.add_typer(data.app, name="data")
app.add_typer(admin.app, name="admin")

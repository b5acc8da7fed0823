from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from earned.cli import options, stats
from earned.cli.console import console, local_time, printable, run, show_json
from earned.domain.wording import counted

if TYPE_CHECKING:
    from earned.domain.account import Account

app = typer.Typer(
    help="Look after a hosted Earned: accounts, credits, usage.", no_args_is_help=True
)
tokens = typer.Typer(help="Create, list and revoke API tokens.", no_args_is_help=True)
app.add_typer(tokens, name="token")
app.command()(stats.stats)

Who = Annotated[str, Argument(metavar="WHO", help="An account's email address or id.")]


@app.command()
def accounts(as_json: options.Json = False) -> None:
    """List everyone who has signed in."""
    from earned.cli.views import show_rows, text
    from earned.workflow import admin

    found = run(admin.list_accounts)
    if as_json:
        show_json(found)
    elif found:
        show_rows((text(each.id, "cyan"), text(_standing(each))) for each in found)
    else:
        console().print("Nobody has signed in yet.")


@app.command()
def ledger(who: Who, as_json: options.Json = False) -> None:
    """Show an account's balance and how it came about, newest first."""
    from earned.cli.views import show_rows, text
    from earned.workflow import admin

    statement = run(admin.statement, who)
    if as_json:
        show_json(statement)
        return
    _show(statement.account)
    show_rows(
        (text(local_time(each.created_at), "dim"), text(f"{each.amount:+} {each.kind} {each.note}"))
        for each in statement.entries
    )


@app.command(context_settings={"ignore_unknown_options": True})  # Or -5 would be an option.
def grant(
    who: Who,
    credits: Annotated[int, Argument(min=-10_000, max=10_000, help="Below 0 takes some back.")],
    note: Annotated[str, Option(help="Why. The user sees it.")] = "",
    key: Annotated[str | None, Option(help="A second grant with this key does nothing.")] = None,
) -> None:
    """Give an account credits."""
    from earned.workflow import admin

    if not run(admin.grant, who, credits, note, key):
        console().print("That key has been used, so nothing was granted.")
    _show(run(admin.find_account, who))


@app.command()
def plan(who: Who, name: Annotated[Literal["free", "pro"], Argument(metavar="free|pro")]) -> None:
    """Make an account pro, which is unlimited, or free again. Its balance is kept."""
    from earned.domain.account import Plan
    from earned.workflow import admin

    _show(run(admin.set_plan, who, Plan(name)))


@app.command()
def suspend(who: Who) -> None:
    """Sign an account out everywhere and refuse its tokens. Its data stays."""
    from earned.workflow import admin

    _show(run(admin.set_suspended, who, True))


@app.command()
def restore(who: Who) -> None:
    """Lift a suspension."""
    from earned.workflow import admin

    _show(run(admin.set_suspended, who, False))


@app.command()
def erase(
    who: Who, yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False
) -> None:
    """Delete an account's data for good, as its owner can. The ledger stays."""
    from earned.cli.data import confirmed
    from earned.workflow import admin

    account = run(admin.find_account, who)
    if confirmed(f"everything of {account.email or account.id}", yes):
        _show(run(admin.erase, account.id))


@tokens.command("create")
def create_token(
    who: Who, name: Annotated[str, Option(help="What it is for.")] = "From the operator"
) -> None:
    """Print a new token, once. Without sign-in, WHO is "local"."""
    from earned.workflow import accounts, admin

    owner = run(admin.token_owner, who)
    print(run(lambda _: accounts.create_token(owner, name)).secret)


@tokens.command("list")
def list_tokens(who: Who, as_json: options.Json = False) -> None:
    """List an account's tokens, newest first."""
    from earned.cli.views import show_rows, text
    from earned.workflow import accounts, admin

    owner = run(admin.token_owner, who)
    found = run(lambda _: accounts.list_tokens(owner))
    if as_json:
        show_json(found)
    elif found:
        show_rows(
            (text(t.id, "cyan"), text(f"{local_time(t.created_at)}  {t.name}")) for t in found
        )
    else:
        console().print("No tokens; `earned admin token create` makes one.")


@tokens.command("revoke")
def revoke_token(
    who: Who, token_id: Annotated[str, Argument(metavar="ID", help="From the list.")]
) -> None:
    """Make a token stop working, on every replica at once."""
    from earned.workflow import accounts, admin

    owner = run(admin.token_owner, who)
    run(lambda _: accounts.revoke_token(owner, token_id))
    console().print("Revoked.")


def _show(account: "Account") -> None:
    console().print(printable(_standing(account)), soft_wrap=True)


def _standing(account: "Account") -> str:
    left = account.credits
    credits = "pro, unlimited" if left is None else counted(left, "credit")
    return f"{account.email or '(data deleted)'}: {credits}{', suspended' * account.is_suspended}"

from typing import Annotated

from typer import Option

from earned.cli import servers
from earned.cli.console import console, is_interactive


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    host: Annotated[str, Option(help="Any but this machine's own needs sign-in.")] = "127.0.0.1",
    browser: Annotated[bool, Option(help="Open the app, when run from a terminal.")] = True,
) -> None:
    """Run the web app and its REST API."""
    _require_private(host)
    listener = servers.listen(host, port)  # First, so that an early request waits, not fails.

    from earned.workflow.memory import share_one_heap

    share_one_heap()

    import webbrowser
    from threading import Thread

    from earned import settings
    from earned.web.app import create_app
    from earned.workflow.hosting import prepare_hosting
    from earned.workflow.operations import observed
    from earned.workflow.serving import SharedModels

    with listener, observed("web"):
        prepare_hosting()
        models = SharedModels()
        app = create_app(models)
        app.middleware_stack = app.build_middleware_stack()  # It reads settings too.
        servers.require_sound_settings(models)
        own = servers.address_of(host, listener)
        address = settings.public_url() if settings.is_hosted() else own
        console().print(f"Earned is at {address} (Ctrl+C stops it).", soft_wrap=True)
        servers.warm_in_background(models)
        if browser and is_interactive() and not settings.is_hosted():
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        servers.run_app(app, listener)


def _require_private(host: str) -> None:
    from earned import settings
    from earned.domain.errors import EarnedError

    if not settings.is_hosted() and host not in settings.THIS_MACHINE:
        raise EarnedError(
            f"Anyone who can reach {host} could read your resume; leave out --host, "
            "or set up sign-in as docs/hosting.md describes."
        )

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from earned.cli.console import console, is_interactive

if TYPE_CHECKING:
    from socket import socket

    from earned.workflow.serving import SharedModels

SHUTDOWN_SECONDS = 5


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    host: Annotated[str, Option(help="Any but this machine's own needs sign-in.")] = "127.0.0.1",
    browser: Annotated[bool, Option(help="Open the app, when run from a terminal.")] = True,
) -> None:
    """Run the web app and its REST API."""
    listener = _listen(host, port)  # First, so that an early request waits rather than fails.

    from earned.workflow.memory import share_one_heap

    share_one_heap()

    import webbrowser
    from threading import Thread

    import uvicorn

    from earned import settings
    from earned.llm.tiers import parse_tiers
    from earned.web.app import create_app
    from earned.workflow.operations import observed
    from earned.workflow.serving import SharedModels, server_context

    with listener, observed("web"):
        models = SharedModels()
        app = create_app(models)
        # A bad setting or database is one sentence here, and a traceback once uvicorn has started.
        app.middleware_stack = app.build_middleware_stack()
        server_context(models).store.close()
        parse_tiers(settings.language_models())
        own = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        address = settings.public_url() if settings.is_hosted() else own
        console().print(f"Earned is at {address} (Ctrl+C stops it).", soft_wrap=True)
        Thread(target=_warm, args=[models], daemon=True).start()
        if browser and is_interactive() and not settings.is_hosted():
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            proxy_headers=False,  # The app believes only the proxies that it was told of.
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        with suppress(KeyboardInterrupt):  # Raised again once uvicorn has stopped.
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> "socket":
    import socket

    from earned import settings
    from earned.domain.errors import EarnedError

    if not settings.is_hosted() and host not in ("127.0.0.1", "localhost", "::1"):
        raise EarnedError(
            f"Anyone who can reach {host} could read your resume; leave out --host, "
            "or set up sign-in as docs/hosting.md describes."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise EarnedError(
            f"Port {port} on {host} cannot be used, perhaps because Earned is running already; "
            "choose another with --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each reply waits 40 ms.
    return listener


def _warm(models: "SharedModels") -> None:
    import logging

    from earned.workflow.memory import keep_tidy
    from earned.workflow.serving import rehearse

    def show(message: str) -> None:
        console(stderr=True).print(message, style="dim", soft_wrap=True)

    models.warm(show if console(stderr=True).is_terminal else logging.getLogger(__name__).info)
    rehearse(models)
    keep_tidy()

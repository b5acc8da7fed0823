"""What the commands that run a server share."""

from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

from earned.cli.console import console

if TYPE_CHECKING:
    from socket import socket

    from starlette.types import ASGIApp

    from earned.workflow.serving import SharedModels

SHUTDOWN_SECONDS = 5


def listen(host: str, port: int) -> "socket":
    import socket

    from earned.domain.errors import EarnedError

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


def require_sound_settings(models: "SharedModels") -> None:
    """A bad setting or database is one sentence here, and a traceback once the server has begun."""
    from earned import settings
    from earned.llm.tiers import parse_tiers
    from earned.workflow.serving import server_context

    parse_tiers(settings.language_models())
    if (context := server_context(models)).has_store:
        context.store.close()


def address_of(host: str, listener: "socket") -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def run_app(app: "ASGIApp", listener: "socket") -> None:
    import uvicorn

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


def warm_in_background(models: "SharedModels") -> None:
    Thread(target=_warm, args=[models], daemon=True).start()


def _warm(models: "SharedModels") -> None:
    import logging

    from earned.workflow.memory import keep_tidy
    from earned.workflow.serving import rehearse

    def show(message: str) -> None:
        console(stderr=True).print(message, style="dim", soft_wrap=True)

    models.warm(show if console(stderr=True).is_terminal else logging.getLogger(__name__).info)
    rehearse(models)
    keep_tidy()

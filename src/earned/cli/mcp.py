from enum import StrEnum
from typing import Annotated

from typer import Option

from earned.cli import servers
from earned.cli.console import console


class Transport(StrEnum):
    STDIO = "stdio"
    HTTP = "http"
    STREAMABLE_HTTP = "streamable-http"
    SSE = "sse"


def mcp(
    transport: Annotated[
        Transport, Option(help="http is short for streamable-http.")
    ] = Transport.STDIO,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8001,
    host: Annotated[str, Option(help="Any but this machine's own needs a token.")] = "127.0.0.1",
) -> None:
    """Run the MCP server, through which an AI assistant uses Earned."""
    from earned.workflow.memory import share_one_heap

    share_one_heap()
    if transport is Transport.STDIO:
        _over_stdio()
    else:
        _over_http(host, port, sse=transport is Transport.SSE)


def _over_stdio() -> None:
    from contextlib import suppress

    from earned import settings
    from earned.domain.errors import EarnedError
    from earned.mcp.caller import Host
    from earned.mcp.server import build_server
    from earned.workflow.operations import observed
    from earned.workflow.serving import SharedModels

    if settings.is_hosted():
        raise EarnedError("With sign-in set up there is no local user; add --transport http.")
    with observed("mcp"), suppress(KeyboardInterrupt):
        models = SharedModels()
        servers.require_sound_settings(models)
        server = build_server(Host(models, shares_files=True))
        servers.warm_in_background(models)
        server.run("stdio")


def _over_http(host: str, port: int, *, sse: bool) -> None:
    listener = servers.listen(host, port)

    from earned.mcp.transports import http_app, needs_token
    from earned.workflow.hosting import prepare_hosting
    from earned.workflow.operations import observed
    from earned.workflow.serving import SharedModels

    with listener, observed("mcp"):
        prepare_hosting()
        models = SharedModels()
        app = http_app(models, host, sse=sse)
        servers.require_sound_settings(models)
        address = servers.address_of(host, listener) + ("/sse" if sse else "/mcp")
        token = ", and needs a token" * needs_token(host)
        console().print(f"Earned's MCP server is at {address}{token}.", soft_wrap=True)
        servers.warm_in_background(models)
        servers.run_app(app, listener)

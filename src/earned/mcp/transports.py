"""The server as an ASGI app, over streamable HTTP or SSE."""

from typing import Any

from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.request_state import RequestStateSecurity
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from earned import settings
from earned.inference.models import LocalModels
from earned.mcp.caller import Host
from earned.mcp.server import build_server
from earned.net.rate_limit import RateLimit
from earned.telemetry.requests import RequestLog
from earned.workflow.accounts import user_for_token
from earned.workflow.context import Context

LOOPBACK_HOSTS = ["127.0.0.1:*", "localhost:*", "[::1]:*"]


class _Tokens:
    def __init__(self, models: LocalModels) -> None:
        self._models = models

    async def verify_token(self, token: str) -> AccessToken | None:
        user = await user_for_token(Context(self._models), token)
        return AccessToken(token=token, client_id=user, subject=user, scopes=[]) if user else None


def needs_token(address: str) -> bool:
    return settings.is_hosted() or address not in settings.THIS_MACHINE


def http_app(models: LocalModels, address: str, *, sse: bool) -> ASGIApp:
    """`address` is the one that will be listened on."""
    host = Host(models, shares_files=False, needs_token=needs_token(address))
    server = build_server(host, **(_authentication(models) if host.needs_token else {}))
    server.custom_route("/healthz", ["GET"])(_health)
    origins = [f"http://{name}" for name in LOOPBACK_HOSTS]
    security = TransportSecuritySettings(
        allowed_hosts=LOOPBACK_HOSTS,
        allowed_origins=[*origins, *filter(None, [settings.public_url()])],
        validate_host=not host.needs_token,  # A page that rebinds a name to us has no token.
    )
    if sse:
        app = server.sse_app(transport_security=security)
    else:
        # A session would tie an older client to one replica.
        app = server.streamable_http_app(
            stateless_http=settings.is_hosted(), transport_security=security
        )
    return RequestLog(RateLimit(app))


def _authentication(models: LocalModels) -> dict[str, Any]:
    """Tokens are made by hand, so no OAuth metadata is published and the issuer is never shown."""
    auth = AuthSettings.model_validate(
        {"issuer_url": settings.public_url() or "http://localhost", "resource_server_url": None}
    )
    options: dict[str, Any] = {"auth": auth, "token_verifier": _Tokens(models)}
    if settings.is_hosted():  # So that a form opened on one replica can be answered on another.
        key = settings.shared_secret("elicitation")
        options["request_state_security"] = RequestStateSecurity(keys=[key])
    return options


async def _health(_: Request) -> Response:
    return JSONResponse({"status": "ok"})

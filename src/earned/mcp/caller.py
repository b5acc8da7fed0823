"""Who is calling, and what their connection allows."""

from dataclasses import dataclass, replace

from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.mcpserver import Context as RequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from earned.inference.models import LocalModels
from earned.workflow.context import Context
from earned.workflow.serving import server_context


@dataclass(frozen=True)
class Host:
    """What one process gives all of its calls."""

    models: LocalModels
    shares_files: bool
    """True on stdio alone, where the server's files are the caller's own."""
    needs_token: bool = False


Call = RequestContext[Host, object]


def host_of(call: Call) -> Host:
    return call.request_context.lifespan_context


def context_of(call: Call) -> Context:
    host = host_of(call)
    context = server_context(host.models)
    if not host.needs_token:
        return context
    token = get_access_token()
    assert token, "The transport lets no call in without a token."
    return replace(context, user=token.client_id)


def can_ask_person(call: Call) -> bool:
    """An older client is asked in mid-call, which takes a connection that stays open."""
    elicitation = call.client_capabilities.elicitation if call.client_capabilities else None
    shows_forms = elicitation and (elicitation.form is not None or elicitation.url is None)
    is_modern = call.protocol_version in MODERN_PROTOCOL_VERSIONS
    return bool(shows_forms) and (is_modern or call.session.can_send_request)

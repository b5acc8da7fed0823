"""Whom a request acts for. Every page and endpoint gets its `Context` here."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request

from earned import settings
from earned.domain.errors import SignInNeededError
from earned.web.sessions import session_of
from earned.workflow import accounts, credits
from earned.workflow.context import Context
from earned.workflow.serving import server_context

SIGNED_OUT = "You are not signed in; reload the page to sign in, or send an API token."
BAD_TOKEN = "That API token is unknown or revoked; make a new one on your account page."


async def acting_context(request: Request) -> Context:
    context = server_context(request.app.state.models)
    if not settings.is_hosted():
        return context
    context = replace(context, user=await _user(request, context))
    if not request.scope["path"].startswith("/api/"):  # Each page's header shows the balance.
        request.state.account = await accounts.own_account(context)
        request.state.has_prices = credits.has_prices(context)
    return context


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def _user(request: Request, context: Context) -> str:
    """A token skips the CSRF check, so a bad one must never fall back on the cookie."""
    if (token := bearer_token(request)) is not None:
        if user := await accounts.user_for_token(context, token):
            return user
        raise SignInNeededError(BAD_TOKEN)
    session = session_of(request)
    if session and (user := await accounts.user_for_session(context, session)):
        return user
    raise SignInNeededError(SIGNED_OUT)


UserContext = Annotated[Context, Depends(acting_context)]

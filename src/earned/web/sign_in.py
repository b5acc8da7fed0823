"""Signing in by OpenID Connect. Only a hosted Earned imports this."""

import logging
import re
from typing import Annotated, Any

import httpx2
from authlib.integrations.starlette_client import OAuth, OAuthError
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.middleware.sessions import SessionMiddleware

from earned import settings
from earned.domain.errors import ForbiddenError
from earned.web.pages.render import render
from earned.web.sessions import SIGN_IN, cookie_name, is_secure, keep_session
from earned.workflow import accounts
from earned.workflow.serving import server_context

ATTEMPT_SECONDS = 600
PROVIDER_SECONDS = 10
OWN_PATH = re.compile(r"/(?!/|auth/)[\w./?=&%+~-]{0,500}", re.ASCII)
"""Browsers read a second slash, a backslash or a tab as the start of another site's name."""

NOT_FINISHED = "That sign-in was cancelled or has expired; try again."
UNREACHABLE = "The sign-in provider did not answer; try again in a minute."
UNVERIFIED = "Your provider has not verified that account's email address; verify it there first."

Destination = Annotated[str, Query(alias="next")]

router = APIRouter(include_in_schema=False)
log = logging.getLogger(__name__)


def add_sign_in(app: FastAPI) -> None:
    app.state.provider = OAuth().register(
        "provider",
        client_id=settings.read_variable("EARNED_OIDC_CLIENT_ID"),
        client_secret=settings.read_variable("EARNED_OIDC_CLIENT_SECRET"),
        server_metadata_url=f"{settings.issuer().rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email",
            "code_challenge_method": "S256",
            "timeout": PROVIDER_SECONDS,
        },
    )
    # The state, nonce and verifier travel in a signed cookie, so any replica can finish a sign-in.
    app.add_middleware(
        SessionMiddleware,
        secret_key=settings.shared_secret("sign-in").hex(),
        session_cookie=cookie_name("attempt"),
        max_age=ATTEMPT_SECONDS,
        https_only=is_secure(),
    )
    app.include_router(router)


@router.get(SIGN_IN)
async def sign_in(request: Request, destination: Destination = "/") -> Response:
    return _page(request, _own(destination))


@router.get("/auth/start")
async def start(request: Request, destination: Destination = "/") -> Response:
    request.session["next"] = _own(destination)
    # On a shared computer, the provider must not sign the last person in again unasked.
    prompt = "select_account" if settings.issuer() == settings.GOOGLE else "login"
    try:
        redirect: Response = await request.app.state.provider.authorize_redirect(
            request, f"{settings.public_url()}/auth/callback", prompt=prompt
        )
    except (httpx2.HTTPError, OAuthError, ValueError):
        log.exception("The sign-in provider could not be used")
        return _page(request, _own(destination), UNREACHABLE, 502)
    return redirect


@router.get("/auth/callback")
async def callback(request: Request) -> Response:
    destination = request.session.get("next", "/")
    try:
        claims = await _claims(request)
        if claims.get("email_verified") not in (True, "true") or not claims.get("email"):
            raise ForbiddenError(UNVERIFIED)
        context = server_context(request.app.state.models)
        secret = await accounts.sign_in(context, claims["sub"], claims["email"])
    except OAuthError as error:
        log.warning("A sign-in was refused", extra={"reason": str(error.error)[:40]})
        return _page(request, destination, NOT_FINISHED, 400)
    except (httpx2.HTTPError, ValueError):
        log.exception("The sign-in provider could not be used")
        return _page(request, destination, UNREACHABLE, 502)
    except ForbiddenError as error:
        return _page(request, destination, str(error), 403)
    request.session.clear()
    response = RedirectResponse(destination, 303)
    keep_session(response, secret)
    return response


async def _claims(request: Request) -> dict[str, Any]:
    """Of an ID token whose signature, issuer, audience, expiry and nonce Authlib has checked."""
    provider = request.app.state.provider
    issuer = (await provider.load_server_metadata())["issuer"]
    spellings = [issuer, issuer.removeprefix("https://")]  # Google uses both.
    token = await provider.authorize_access_token(
        request, claims_options={"iss": {"values": spellings}}
    )
    if "id_token" not in token:
        raise OAuthError("missing_id_token")
    claims = dict(token["userinfo"])
    # The standard lets a provider keep the address out of the token, and some do.
    return claims if "email" in claims else dict(await provider.userinfo(token=token))


def _own(destination: str) -> str:
    return destination if OWN_PATH.fullmatch(destination) else "/"


def _page(request: Request, destination: str, problem: str = "", status: int = 200) -> Response:
    issuer = settings.issuer()
    return render(
        request,
        "sign_in.html",
        status,
        bare=True,
        destination=destination,
        problem=problem,
        provider="Google" if issuer == settings.GOOGLE else httpx2.URL(issuer).host,
    )

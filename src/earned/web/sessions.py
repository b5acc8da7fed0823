"""The session cookie. It holds a random secret, so a session can be ended from the database."""

from fastapi import Request, Response

from earned import settings
from earned.workflow.accounts import SESSION_LIFETIME

SIGN_IN = "/auth/sign-in"


def is_secure() -> bool:
    return settings.public_url().startswith("https:")


def cookie_name(purpose: str) -> str:
    """With the prefix, a browser lets no other site under the same domain set it."""
    return f"{'__Host-' * is_secure()}earned_{purpose}"


def session_of(request: Request) -> str:
    return request.cookies.get(cookie_name("session"), "")


def keep_session(response: Response, secret: str) -> None:
    """An empty secret removes the cookie."""
    response.set_cookie(
        cookie_name("session"),
        secret,
        max_age=int(SESSION_LIFETIME.total_seconds()) if secret else 0,
        secure=is_secure(),
        httponly=True,
        samesite="lax",
    )

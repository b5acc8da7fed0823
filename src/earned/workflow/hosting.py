"""Hosting's settings, checked as a server starts rather than when its first user arrives."""

import re
from importlib.util import find_spec

from earned import settings
from earned.domain.errors import EarnedError
from earned.inference.models import LocalModels
from earned.llm.tiers import LOOPBACK, parse_tiers
from earned.workflow.context import Context

SITE = re.compile(r"(https?)://(\[[\da-f:]+\]|[\w.-]+)(?::\d{1,5})?(/\S*)?", re.IGNORECASE)
SIGN_IN_ONLY = ("EARNED_OIDC_CLIENT_SECRET", "EARNED_OIDC_ISSUER", "EARNED_ALLOWED_EMAILS")


def prepare_hosting() -> None:
    """Also makes the queue's tables. With none of these settings it does nothing."""
    is_hosted = settings.is_hosted()
    needs = {"authlib": is_hosted, "procrastinate": settings.uses_queue()}
    needs["redis"] = bool(settings.redis_url())
    if any(is_needed and not find_spec(package) for package, is_needed in needs.items()):
        raise EarnedError(
            "Sign-in, the queue and Redis need the hosting extra, as in `pip install '.[hosting]'`."
        )
    if is_hosted:
        _require_sign_in()
    elif given := next(filter(settings.read_variable, SIGN_IN_ONLY), None):
        raise EarnedError(f"{given} is set, but sign-in is off; set EARNED_OIDC_CLIENT_ID too.")
    if settings.uses_queue():
        from earned.store import queue

        with Context(LocalModels()).store.shared(writes=True) as connection:
            queue.prepare(connection)


def _require_sign_in() -> None:
    from earned.workflow.accounts import free_credits

    settings.shared_secret("any")
    free_credits()
    parse_tiers(settings.language_models())
    _require_secure("EARNED_OIDC_ISSUER", settings.issuer())
    if _require_secure("EARNED_PUBLIC_URL", settings.public_url())[3]:
        raise EarnedError("EARNED_PUBLIC_URL has a path; give Earned a host name of its own.")


def _require_secure(variable: str, address: str) -> re.Match[str]:
    site = SITE.fullmatch(address)
    if not site or not (site[1] == "https" or LOOPBACK.fullmatch(site[2])):
        raise EarnedError(
            f"Sign-in needs {variable} to be an address such as https://example.org; "
            "plain http is for localhost only."
        )
    return site

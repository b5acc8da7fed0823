"""Accounts for tests, made as a sign-in makes them."""

import asyncio
import re
from dataclasses import replace

import httpx2

from earned.workflow import accounts
from earned.workflow.context import Context


def signed_in(context: Context, name: str = "noor") -> Context:
    session = asyncio.run(accounts.sign_in(context, name, f"{name}@example.com"))
    return replace(context, user=asyncio.run(accounts.user_for_session(context, session)))


def lines(context: Context) -> list[tuple[str, int]]:
    """The ledger, oldest first."""
    entries = asyncio.run(accounts.own_statement(context, limit=None)).entries
    return [(entry.kind, entry.amount) for entry in reversed(entries)]


def sign_in(http: httpx2.Client, name: str = "noor", destination: str = "/") -> httpx2.Response:
    """As a browser does, by way of the provider. Gives the callback's reply."""
    return http.get(callback_for(http, name, destination), follow_redirects=False)


def callback_for(http: httpx2.Client, name: str, destination: str = "/") -> str:
    started = http.get("/auth/start", params={"next": destination}, follow_redirects=False)
    asked = httpx2.URL(started.headers["location"]).copy_add_param("login_hint", name)
    with httpx2.Client(verify=False, trust_env=False) as browser:  # Plain HTTP: load no roots.
        return httpx2.URL(browser.get(asked).headers["location"]).raw_path.decode()


def page_headers(http: httpx2.Client) -> dict[str, str]:
    """What a page's scripts send."""
    page = http.get("/account").text
    return {"X-CSRF-Token": re.search(r'name="csrf-token" content="(.+?)"', page)[1]}


def use_token(http: httpx2.Client, name: str) -> str:
    """Signs in, makes an API token, and sends that alone from now on."""
    http.headers.pop("Authorization", None)
    sign_in(http, name)
    made = http.post("/api/v1/account/tokens", json={"name": "Test"}, headers=page_headers(http))
    http.cookies.clear()
    http.headers["Authorization"] = f"Bearer {made.json()['secret']}"
    return http.headers["Authorization"]

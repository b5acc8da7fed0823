"""Accounts for tests, made as a sign-in makes them."""

import asyncio
from dataclasses import replace

from earned.workflow import accounts
from earned.workflow.context import Context


def signed_in(context: Context, name: str = "noor") -> Context:
    session = asyncio.run(accounts.sign_in(context, name, f"{name}@example.com"))
    return replace(context, user=asyncio.run(accounts.user_for_session(context, session)))


def lines(context: Context) -> list[tuple[str, int]]:
    """The ledger, oldest first."""
    entries = asyncio.run(accounts.own_statement(context, limit=None)).entries
    return [(entry.kind, entry.amount) for entry in reversed(entries)]

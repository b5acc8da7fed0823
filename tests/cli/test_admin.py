import asyncio

import pytest

from earned.workflow import accounts
from earned.workflow.context import Context
from tests.hosting.people import signed_in

NOOR = "Noor@example.com"


@pytest.fixture
def noor(no_models):
    return signed_in(Context(no_models))


def holder(context, token):
    return asyncio.run(accounts.user_for_token(context, token))


def test_credits_are_granted_once_for_a_key_and_can_be_taken_back(earned, noor):
    grant = ("admin", "grant", NOOR, "5", "--key", "spring", "--note", "Workshop")
    assert earned(*grant).out == "noor@example.com: 15 credits\n"
    assert "nothing was granted" in earned(*grant).out
    assert earned("admin", "grant", NOOR, "-14").out == "noor@example.com: 1 credit\n"
    assert "The balance is 1;" in earned("admin", "grant", NOOR, "-2").err
    entries = earned.json("admin", "ledger", noor.user)["entries"]
    assert [(each["amount"], each["note"]) for each in entries] == [
        (-14, ""),
        (5, "Workshop"),
        (10, ""),
    ]
    earned("admin", "plan", NOOR, "pro")
    assert "noor@example.com: pro, unlimited" in earned("admin", "accounts").out


def test_a_token_is_kept_hashed_and_works_until_revoked(earned, noor, earned_home):
    token = earned("admin", "token", "create", NOOR, "--name", "Laptop").out.strip()
    assert holder(noor, token) == noor.user
    assert token.encode() not in (earned_home / "earned.db").read_bytes()
    assert asyncio.run(accounts.user_for_session(noor, token)) is None
    earned("admin", "suspend", NOOR)
    assert holder(noor, token) is None
    earned("admin", "restore", NOOR)
    assert holder(noor, token) == noor.user
    [listed] = earned.json("admin", "token", "list", NOOR)
    assert listed["name"] == "Laptop"
    earned("admin", "token", "revoke", NOOR, listed["id"])
    assert holder(noor, token) is None


def test_the_local_user_s_token_opens_nothing_once_hosted(earned, noor, monkeypatch):
    token = earned("admin", "token", "create", "local").out.strip()
    assert holder(noor, token) == "local"
    monkeypatch.setenv("EARNED_OIDC_CLIENT_ID", "earned")
    assert holder(noor, token) is None


def test_erasing_needs_a_yes_and_keeps_the_balance(earned, noor):
    assert "add --yes" in earned("admin", "erase", NOOR).err
    assert earned("admin", "erase", NOOR, "--yes").out == "(data deleted): 10 credits\n"
    assert "Nobody has signed in as" in earned("admin", "ledger", NOOR).err

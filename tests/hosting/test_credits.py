import asyncio
from datetime import timedelta

import pytest
from pydantic import BaseModel
from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from earned import settings
from earned.domain.account import Plan
from earned.domain.errors import EarnedError, OutOfCreditsError
from earned.domain.resume import Contact
from earned.domain.source import Lookups
from earned.store import ledger
from earned.workflow import admin, credits, data, resumes
from earned.workflow.desk import background, starting, tracking
from tests.hosting.people import lines, signed_in
from tests.llm.stand_in import completion, error
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT

ALLOWANCE, CHARGE, REFUND = ("allowance", 2), ("charge", -1), ("refund", 1)


class Ready(BaseModel):
    ready: bool


@pytest.fixture
def noor(nobody, stand_in, monkeypatch):
    monkeypatch.setenv("EARNED_FREE_CREDITS", "2")
    stand_in.answer = lambda request: {"ready": True}
    return signed_in(nobody)


async def ask(context, words):
    reply = await context.llm.ask("ping", Ready, {"posting": words}, contact=Contact())
    return reply.value


async def act(context, *questions, then=None, built_in=False):
    async with credits.charged(context, "letter", questions, built_in=built_in) as context:
        answers = [await ask(context, words) for words in questions]
        if then:
            raise then
    return answers


def test_an_action_costs_one_credit_however_many_calls_it_takes(noor, stand_in):
    balances = []
    stand_in.answer = lambda request: balances.append(lines(noor)) or {"ready": True}
    asyncio.run(act(noor, "one", "two", "three"))
    assert balances == [[ALLOWANCE, CHARGE]] * 3  # Taken before the first call.
    assert lines(noor) == [ALLOWANCE, CHARGE]


def test_an_account_reaches_no_model_without_paying(noor, stand_in):
    assert asyncio.run(ask(noor, "one")) is None
    assert stand_in.requests == []


@pytest.mark.parametrize(
    "failure",
    [
        lambda request: error(429),
        lambda request: error(500),
        lambda request: completion(request, "{not JSON"),
        lambda request: {"other": "schema"},
    ],
    ids=["rate limit", "error status", "invalid JSON", "schema mismatch"],
)
def test_the_credit_returns_when_no_model_answers(noor, stand_in, failure):
    stand_in.answer = failure
    assert asyncio.run(act(noor, "one")) == [None]
    assert lines(noor) == [ALLOWANCE, CHARGE, REFUND]


@pytest.mark.parametrize(
    ("ending", "after"),
    [(ZeroDivisionError, [REFUND]), (EarnedError, []), (asyncio.CancelledError, [])],
    ids=["a crash", "an answer that was of no use", "the client leaving"],
)
def test_only_a_crash_refunds_a_call_that_was_answered(noor, ending, after):
    with pytest.raises(ending):
        asyncio.run(act(noor, "one", then=ending()))
    assert lines(noor) == [ALLOWANCE, CHARGE, *after]


def test_the_same_request_again_sends_nothing_and_costs_nothing(noor, stand_in):
    assert asyncio.run(act(noor, "one")) == asyncio.run(act(noor, "one")) == [Ready(ready=True)]
    assert (len(stand_in.requests), lines(noor)) == (1, [ALLOWANCE, CHARGE, CHARGE, REFUND])
    assert not settings.user_folder(noor.user).exists()


def test_a_step_takes_over_its_reservation_even_after_being_stopped(noor):
    for _ in range(2):
        asyncio.run(credits.reserve(noor, "letter", ("one",)))
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(act(noor, "one", then=asyncio.CancelledError()))
    assert lines(noor) == [ALLOWANCE, CHARGE]
    for _ in range(2):
        asyncio.run(credits.release(noor, "letter", ("one",)))
    assert lines(noor) == [ALLOWANCE, CHARGE, REFUND]


def test_a_charge_that_nobody_closed_is_refunded_once(noor, monkeypatch):
    asyncio.run(act(noor, "paid for"))
    asyncio.run(credits.reserve(noor, "letter", "its process was killed"))
    monkeypatch.setattr(ledger, "ABANDONED_AFTER", timedelta(seconds=-1))
    assert lines(noor) == lines(noor) == [ALLOWANCE, CHARGE, CHARGE, REFUND]


def test_without_credits_only_the_built_in_writer_is_left(noor, stand_in):
    async def rush():
        return await asyncio.gather(*(act(noor, str(n)) for n in range(8)), return_exceptions=True)

    refused = [each for each in asyncio.run(rush()) if isinstance(each, OutOfCreditsError)]
    assert (len(refused), len(stand_in.requests)) == (6, 2)
    assert asyncio.run(act(noor, "more", built_in=True)) == [None]
    assert lines(noor) == [ALLOWANCE, CHARGE, CHARGE]


def test_nothing_is_charged_where_no_model_is_set_up(noor, monkeypatch):
    monkeypatch.setenv("EARNED_MODELS", "")
    asyncio.run(act(noor, "one"))
    assert lines(noor) == [ALLOWANCE]


def test_a_pro_account_is_unlimited(noor, nobody, stand_in):
    asyncio.run(admin.set_plan(nobody, noor.user, Plan.PRO))
    for words in "abc":
        asyncio.run(act(noor, words))
    assert (len(stand_in.requests), lines(noor)) == (3, [ALLOWANCE, *[("charge", 0)] * 3])


def test_deleting_ones_data_leaves_nothing_personal_and_renews_nothing(noor, nobody):
    asyncio.run(act(noor, "one"))
    asyncio.run(data.delete_data(noor))
    with pytest.raises(EarnedError, match="was deleted"):  # As a step still under way would.
        asyncio.run(noor.write(lambda records: None))
    with nobody.store.engine.connect() as connection:
        for table in ("users", "profiles", "credentials", "replies"):
            assert connection.scalar(text(f"SELECT count(*) FROM {table}")) == 0
    assert lines(signed_in(nobody)) == [ALLOWANCE, CHARGE]


@pytest.mark.parametrize("statement", ["UPDATE ledger SET amount = 99", "DELETE FROM ledger"])
def test_the_database_refuses_to_rewrite_the_ledger(noor, statement):
    with pytest.raises(DatabaseError, match="append-only"), noor.store.engine.begin() as link:
        link.execute(text(statement))


def test_deleting_a_resume_refunds_the_application_that_was_waiting(noor, monkeypatch):
    async def no_free_worker(*_):
        pass

    monkeypatch.setattr(background, "start", no_free_worker)
    resume = asyncio.run(resumes.add_pasted_resume(noor, RESUME_TEXT))
    asyncio.run(starting.start_application(noor, resume.id, JOB_TEXT, starting.Order(), Lookups()))
    assert lines(noor) == [ALLOWANCE, CHARGE]
    asyncio.run(tracking.remove_resume(noor, resume.id))
    assert lines(noor) == [ALLOWANCE, CHARGE, REFUND]

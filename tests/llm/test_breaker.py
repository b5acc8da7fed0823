import pytest

from earned.llm.breaker import Breaker, State


@pytest.fixture
def breaker(clock):
    return Breaker(clock.now)


def settle(breaker, *outcomes):
    for outcome in outcomes:
        breaker.settle(breaker.admit(), outcome)


def test_only_three_failures_in_a_row_open_it(breaker, clock):
    settle(breaker, False, False, True, False, False)
    assert breaker.state is State.CLOSED
    settle(breaker, False)
    clock.time = 29.9
    assert (breaker.state, breaker.admit()) == (State.OPEN, None)


def test_one_canary_at_a_time_and_two_successes_close_it(breaker, clock):
    settle(breaker, False, False, False)
    clock.time = 30
    canary = breaker.admit()
    assert (canary, breaker.admit()) == (State.HALF_OPEN, None)
    breaker.settle(canary, True)
    assert breaker.state is State.HALF_OPEN
    settle(breaker, True)
    assert breaker.state is State.CLOSED


def test_a_failed_canary_opens_it_afresh(breaker, clock):
    settle(breaker, False, False, False)
    clock.time = 30
    settle(breaker, True, False)
    assert breaker.state is State.OPEN
    clock.time = 60
    settle(breaker, True)
    assert breaker.state is State.HALF_OPEN


def test_stragglers_and_cancelled_canaries_count_for_nothing(breaker, clock):
    stragglers = [breaker.admit(), breaker.admit()]
    settle(breaker, False, False, False)
    clock.time = 30
    for each in stragglers:
        breaker.settle(each, True)
    settle(breaker, None, None)
    assert breaker.admit() is State.HALF_OPEN

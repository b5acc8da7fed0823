import asyncio
import subprocess
import sys

import pytest
from pydantic import BaseModel, Field

from earned.domain.errors import EarnedError
from earned.domain.resume import Contact
from earned.llm.cascade import Cascade
from earned.llm.replies import StoredReplies
from earned.llm.tiers import OFFERED, parse_tiers
from tests.llm.stand_in import Response, completion, error

NEW, OLD, ROUTED = (tier.partition(":")[2] for tier in OFFERED.split(","))
TIERS = [*OFFERED.split(","), "ollama:small", "openai:served"]
GOOD = {"words": "Fine.", "stars": 3}
WHOLE = '{"words": "Fine.", "stars": 3}'


class Rating(BaseModel):
    words: str
    stars: int = Field(ge=1, le=5)


def ask(names, text="A posting.", user="local"):
    cascade = Cascade(parse_tiers(names), StoredReplies(user))
    return asyncio.run(cascade.ask("ping", Rating, {"posting": text}, contact=Contact()))


def blocked(request):
    if request.is_gemini:
        return Response(200, {"promptFeedback": {"blockReason": "SAFETY"}})
    return completion(request, None, "content_filter")


def bad_key(request):
    details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]
    return error(400, details=details) if request.is_gemini else error(401)


def daily_quota(request):
    if request.is_gemini:
        violation = {"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]}
        return error(429, details=[violation, retry_info("20s")])
    return error(429, "Rate limit exceeded: free-models-per-day")


def retry_info(delay):
    return {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}


FAULTS = {
    "overloaded": (lambda request: error(503), 3, "HTTP 503"),
    "rate limit": (lambda request: error(429), 3, "rate limited"),
    "dropped": (lambda request: None, 3, "could not be reached"),
    "blocked": (blocked, 3, "blocked"),
    "empty": (lambda request: completion(request, ""), 3, "empty"),
    "truncated": (lambda request: completion(request, WHOLE[:15], "length"), 3, "cut off"),
    "cut off after whole JSON": (
        lambda request: completion(request, WHOLE, "length"),
        3,
        "cut off",
    ),
    "not JSON": (lambda request: completion(request, "Sure, here it is!"), 3, "form asked for"),
    "off schema": (lambda request: {"text": "Fine."}, 3, "form asked for"),
    "out of range": (lambda request: GOOD | {"stars": 11}, 3, "form asked for"),
    "error inside 200": (lambda request: Response(200, error(502).body), 3, ""),
    "login page": (lambda request: Response(200, "<html>Sign in</html>"), 3, ""),
    "bad key": (bad_key, 1, "key was refused"),
    "daily quota": (daily_quota, 1, "daily quota"),
    "unknown model": (lambda request: error(404), 1, "no such model"),
}


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_at_each_tier_ends_at_the_built_in_writer(stand_in, earned_home, fault, tier):
    stand_in.answer, requests, reason = FAULTS[fault]
    reply = ask(tier)
    assert (reply.value, reply.call.tier) == (None, "built-in")
    assert len(stand_in.requests) == reply.call.requests == requests
    (failure,) = reply.call.failures
    assert failure.startswith(f"{tier}: ")
    assert reason in failure
    assert list(earned_home.rglob("*.json")) == []


@pytest.mark.parametrize("tier", TIERS)
def test_each_provider_answers_with_its_own_key_and_is_counted(stand_in, tier):
    stand_in.answer = lambda request: GOOD
    reply = ask(tier)
    assert reply.value == Rating(**GOOD)
    assert (reply.call.tier, reply.call.input_tokens, reply.call.output_tokens) == (tier, 100, 20)
    (request,) = stand_in.requests
    key = request.headers["x-goog-api-key" if request.is_gemini else "authorization"]
    assert key.endswith(f"{tier.partition(':')[0]}-test-key")
    assert "stars" in str(request.body)
    assert "tools" not in request.body
    assert request.is_gemini or request.body["max_tokens"]
    if tier.startswith("openrouter"):
        assert request.body["provider"] == {"require_parameters": True}


def test_the_cascade_descends_and_says_why(stand_in):
    answers = {NEW: daily_quota, OLD: lambda request: error(503), ROUTED: lambda request: GOOD}
    stand_in.answer = lambda request: answers[request.model](request)
    reply = ask(OFFERED)
    assert stand_in.models_asked() == [NEW, OLD, OLD, OLD, ROUTED]
    assert reply.call.tier == f"openrouter:{ROUTED}"
    assert reply.call.failures == (
        f"gemini:{NEW}: its daily quota is used up",
        f"gemini:{OLD}: its server failed (HTTP 503)",
    )


def test_backoff_doubles_with_jitter(stand_in, clock):
    ask("openai:served")
    first, second = clock.sleeps
    assert 0.5 <= first < 1 <= second < 2


@pytest.mark.parametrize("tier", [TIERS[0], TIERS[2]])
def test_the_servers_delay_is_honoured(stand_in, clock, tier):
    busy = error(429, details=[retry_info("37s")])
    if not tier.startswith("gemini"):
        busy = error(429)._replace(headers=(("Retry-After", "37"),))
    stand_in.answer = lambda request: GOOD if clock.time >= 37 else busy
    assert ask(tier).call.requests == 2
    assert 37 <= clock.time <= 38


def test_a_delay_past_the_deadline_moves_on_at_once(stand_in, clock):
    busy = error(429, details=[retry_info("600s")])
    stand_in.answer = lambda request: busy if request.model == NEW else GOOD
    assert ask(OFFERED).call.tier == f"gemini:{OLD}"
    assert clock.sleeps == []


def test_a_model_that_hangs_is_cut_off_by_the_deadline(stand_in, monkeypatch):
    monkeypatch.setenv("EARNED_MODEL_DEADLINE", "0.2")
    stand_in.answer = lambda request: stand_in.closing.wait() and None
    reply = ask("openai:served")
    assert (reply.value, reply.call.requests) == (None, 1)
    assert "took too long" in reply.call.failures[0]


def test_one_gemini_models_open_circuit_spares_the_other_and_closes_again(stand_in, clock):
    stand_in.answer = lambda request: error(503) if request.model == NEW else GOOD
    ask(OFFERED, "First.")
    assert "rested" in ask(OFFERED, "Second.").call.failures[0]
    assert stand_in.models_asked() == [NEW, NEW, NEW, OLD, OLD]
    clock.time += 30
    ask(OFFERED, "One canary, and no retry.")
    assert stand_in.models_asked()[5:] == [NEW, OLD]
    clock.time += 30
    stand_in.answer = lambda request: GOOD
    assert ask(OFFERED, "Well again.").call.tier == f"gemini:{NEW}"


def test_an_unchanged_request_is_reused_by_its_user_alone(stand_in, earned_home):
    stand_in.answer = lambda request: GOOD
    ask("openai:served")
    again = ask("openai:served")
    assert (again.value, again.call.reused, again.call.requests) == (Rating(**GOOD), True, 0)
    assert not ask("openai:served", "Another posting.").call.reused
    assert not ask("openai:other").call.reused
    assert not ask("openai:served", user="someone else").call.reused
    for file in earned_home.rglob("*.json"):
        file.write_text("[{", "utf-8")
    assert ask("openai:served").call.requests == 1


def test_a_model_without_its_key_is_passed_over(stand_in, monkeypatch):
    monkeypatch.delenv("GEMINI_API_KEY")
    stand_in.answer = lambda request: GOOD
    assert ask(OFFERED).call.failures[0].endswith("GEMINI_API_KEY is not set")
    assert stand_in.models_asked() == [ROUTED]


@pytest.mark.parametrize("tier", TIERS)
def test_the_suite_has_no_address_for_a_real_model(tier):
    with pytest.raises(EarnedError, match="is not a web address"):
        parse_tiers(tier)


@pytest.mark.parametrize("name", ["gpt-4", "gemini:", "claude:x", "gemini:a?b"])
def test_a_misnamed_model_gets_one_sentence(name):
    with pytest.raises(EarnedError, match="write provider:model"):
        parse_tiers(name)


def test_a_key_alone_uses_no_model_and_loads_no_sdk(stand_in, monkeypatch):
    monkeypatch.delenv("EARNED_MODELS")
    script = (
        "import asyncio, sys, earned.workflow.apply, earned.workflow.context as c;"
        "reply = asyncio.run(c.Context(None).llm.ask('ping', None, {}, contact=None));"
        "print(reply.call.tier, {'pydantic_ai', 'openai'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert (run.stdout.split(), stand_in.requests) == ([b"built-in", b"set()"], [])

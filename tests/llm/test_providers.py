"""Where providers and their SDKs differ from one another."""

import warnings

import pytest

from tests.llm.stand_in import error
from tests.llm.test_cascade import GOOD, ask

GEMINI, ROUTED = "gemini:gemini-3.5-flash-lite", "openrouter:nvidia/nemotron:free"
PER_MINUTE = {
    "@type": "type.googleapis.com/google.rpc.QuotaFailure",
    "violations": [{"quotaId": "GenerateRequestsPerMinutePerProjectPerModel"}],
}


def google(code, status, message, *details):
    return error(code, message, status=status, details=details)


@pytest.mark.parametrize(
    ("tier", "reply", "requests", "reason"),
    [
        (GEMINI, google(403, "PERMISSION_DENIED", "Reported as leaked."), 1, "key was refused"),
        (GEMINI, google(400, "FAILED_PRECONDITION", "Please enable billing."), 1, "no credit"),
        (GEMINI, google(429, "RESOURCE_EXHAUSTED", "Quota exceeded.", PER_MINUTE), 3, "rate limit"),
        (ROUTED, error(404, "No endpoints found matching your data policy"), 1, "privacy settings"),
        (ROUTED, error(402), 1, "no credit"),
        (ROUTED, error(408), 3, "HTTP 408"),
        ("openai:served", error(429, type="insufficient_quota"), 1, "no credit"),
        ("openai:served", error(400, code="context_length_exceeded"), 1, "longer than its context"),
        ("openai:served", error(400), 1, "refused the request (HTTP 400)"),
    ],
)
def test_a_refusal_names_its_cause_and_is_retried_only_if_that_may_help(
    stand_in, tier, reply, requests, reason
):
    stand_in.answer = lambda request: reply
    call = ask(tier).call
    assert reason in call.failures[0]
    assert call.requests == requests


def test_what_is_set_for_openai_goes_to_openai_alone(stand_in, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: secret\nAuthorization: Bearer secret")
    stand_in.answer = lambda request: GOOD
    for tier in (ROUTED, "ollama:small", "openai:served"):
        assert ask(tier).value
    routed, local, own = (request.headers for request in stand_in.requests)
    assert routed["authorization"] == "Bearer openrouter-test-key"
    assert "secret" not in f"{routed}{local}"
    assert (own["openai-organization"], own["x-gate"]) == ("org-secret", "secret")


def test_a_reasoning_model_is_given_no_temperature_and_so_no_warning(stand_in):
    stand_in.answer = lambda request: GOOD
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ask("openai:gpt-5.5"), ask("openai:served")
    assert [request.body.get("temperature") for request in stand_in.requests] == [None, 0.3]
    assert [each for each in caught if "temperature" in str(each.message)] == []

"""What stands in front of the app."""

import asyncio
import re

import pytest

from earned.domain.errors import without_commands
from earned.web.app import create_app
from earned.web.security import MAX_BODY_BYTES
from earned.workflow import resumes
from earned.workflow.serving import SharedModels
from tests.tailor.samples import RESUME_TEXT
from tests.web.client import detail_of, served

RESUMES, BODY = "/api/v1/resumes", {"text": RESUME_TEXT}


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.example"])
def test_only_its_own_name_is_answered_except_by_the_probes(api, host):
    assert "does not answer" in detail_of(api.http.get(RESUMES, headers={"host": host}), 400)
    assert api.http.head("/healthz", headers={"host": host}).status_code == 200


def test_a_browser_needs_our_origin_and_the_token_of_one_of_our_pages(api):
    own = {"origin": "http://localhost", "sec-fetch-site": "same-origin"}
    assert "X-CSRF-Token" in detail_of(api.http.post(RESUMES, json=BODY, headers=own), 403)
    page = api.http.get("/")
    token = re.match(r"earned_csrf=([\w-]+); Path=/; HttpOnly", page.headers["set-cookie"])[1]
    assert token in page.text
    own["x-csrf-token"] = token
    for wrong in (
        {"origin": "http://localhost:9"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site"},
        {"x-csrf-token": token[::-1]},
    ):
        detail_of(api.http.post(RESUMES, json=BODY, headers=own | wrong), 403)
    detail_of(api.http.get("/api/v1/data", headers={"sec-fetch-site": "cross-site"}), 403)
    assert api("GET", "/resumes") == []
    assert api.http.post(RESUMES, json=BODY, headers=own).status_code == 201


@pytest.mark.parametrize("path", ["/", "/nowhere", RESUMES, "/api/v1/nowhere"])
def test_every_reply_has_the_strict_policy(api, path):
    headers = api.http.get(path).headers
    policy = headers["content-security-policy"]
    assert (policy[:18], "unsafe" in policy, "http" in policy) == (
        "default-src 'none'",
        False,
        False,
    )
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


def test_a_body_is_refused_by_its_length_or_as_soon_as_it_passes_the_limit(api, shared_models):
    assert "10 MB" in detail_of(api.upload("a.pdf", b"a" * MAX_BODY_BYTES), 413)
    opening = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    chunks, sent = iter([opening, *[b"a" * 1_000_000] * 50]), []

    async def receive():
        return {"type": "http.request", "body": next(chunks), "more_body": True}

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"localhost"), (b"content-type", b"multipart/form-data; boundary=x")]
    scope = {"type": "http", "method": "POST", "scheme": "http", "path": f"{RESUMES}/upload"}
    scope |= {"headers": headers, "query_string": b"", "client": ("127.0.0.1", 1)}
    asyncio.run(create_app(shared_models)(scope, receive, send))
    assert (sent[0]["status"], len(list(chunks))) == (413, 39)


@pytest.mark.parametrize(("proxies", "is_believed"), [("", False), ("127.0.0.0/8", True)])
def test_each_address_has_a_limit_and_only_a_known_proxy_can_name_another(
    shared_models, monkeypatch, proxies, is_believed
):
    monkeypatch.setenv("EARNED_RATE_LIMIT", "2/minute")
    monkeypatch.setenv("EARNED_TRUSTED_PROXIES", proxies)
    with served(shared_models, client=("127.0.0.1", 1)) as api:

        def ask(address, path=RESUMES):
            return api.http.get(path, headers={"x-forwarded-for": address})

        assert [ask(f"2001:db8::{n}").status_code for n in (1, 2)] == [200, 200]
        refused = ask("2001:db8::3")
        assert "try again in" in detail_of(refused, 429)
        assert 0 < int(refused.headers["retry-after"]) <= 60
        assert ask("2001:db8::3", "/healthz").status_code == 200
        assert ask("192.0.2.7").status_code == (200 if is_believed else 429)


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"text": 1}', b'{"text": "\\ud800"}', b"\xff"])
def test_a_malformed_body_is_a_problem_and_not_a_crash(api, body):
    reply = api.http.post(RESUMES, content=body, headers={"content-type": "application/json"})
    assert detail_of(reply, 400 if body == b"\xff" else 422)


def test_a_bug_is_a_500_that_quotes_nothing(shared_models, monkeypatch):
    monkeypatch.setattr(resumes, "list_resumes", lambda _: {}["Noor"])
    with served(shared_models, raise_server_exceptions=False) as api:
        assert "Noor" not in api.refused(500, "GET", "/resumes")


def test_it_is_alive_at_once_and_ready_when_the_models_and_database_are(monkeypatch, tmp_path):
    monkeypatch.setenv("EARNED_MODEL_DIR", str(tmp_path))
    with served(models := SharedModels()) as api:
        assert api.http.get("/healthz").json() == {"status": "ok"}
        assert detail_of(api.http.get("/readyz"), 503) == "Loading the checking model."
        models.warm()
        assert api.http.get("/readyz").json() == api("GET", "/status")
        assert api("GET", "/status")["state"] == "unavailable"
        (tmp_path / "notes.db").write_bytes(b"my notes " * 100)
        monkeypatch.setenv("EARNED_DATABASE_URL", f"sqlite:///{tmp_path / 'notes.db'}")
        assert "database" in detail_of(api.http.get("/readyz"), 503)


def test_every_operation_is_described_with_its_reply_and_its_errors(api):
    paths = api.http.get("/openapi.json").json()["paths"]
    operations = [each for path in paths if "/api/" in path for each in paths[path].values()]
    assert len({each["operationId"] for each in operations}) == len(operations) > 40
    for operation in operations:
        status, success = min(operation["responses"].items())
        assert status == "204" or all(success["content"].values()), operation["operationId"]
        assert "422" not in operation["responses"]
        assert "application/problem+json" in operation["responses"]["default"]["content"]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Raise the limit (--limit), or type it (--say).", "Raise the limit, or type it."),
        (
            "It failed (Timeout); run `earned doctor --download` when online.",
            "It failed (Timeout).",
        ),
        ("No fact; confirm one (`earned facts add`).", "No fact; confirm one."),
    ],
)
def test_messages_lose_their_terminal_options(message, shown):
    assert without_commands(message) == shown

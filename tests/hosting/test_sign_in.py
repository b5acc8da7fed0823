import subprocess
import sys
from datetime import timedelta

import pytest

from earned.domain.errors import EarnedError
from earned.workflow import accounts
from earned.workflow.hosting import prepare_hosting
from tests.hosting.people import callback_for, page_headers, sign_in, use_token
from tests.web.client import Api, detail_of

SESSION = "__Host-earned_session"
ACCOUNT = "/api/v1/account"


def test_signing_in_leads_back_to_the_page_that_was_asked_for(http):
    turned_away = http.get("/applications?status=sent").headers["location"]
    assert turned_away == "/auth/sign-in?next=%2Fapplications%3Fstatus%3Dsent"
    assert "/auth/start?next=%2Fapplications%3Fstatus%3Dsent" in http.get(turned_away).text
    reply = sign_in(http, "noor", "/applications?status=sent")
    assert reply.headers["location"] == "/applications?status=sent"
    [cookie] = (each for each in reply.headers.get_list("set-cookie") if SESSION in each)
    assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/"} <= set(cookie.split("; "))
    assert "Signed in as noor@example.com" in http.get("/account").text


@pytest.mark.parametrize(
    "elsewhere", ["https://example.net", "//example.net", "/\\example.net", "/\t/example.net"]
)
def test_signing_in_never_leads_to_another_site(http, elsewhere):
    assert sign_in(http, "noor", elsewhere).headers["location"] == "/"


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ({"aud": "another-client"}, 400),
        ({"iss": "https://example.net"}, 400),
        ({"nonce": "an old one"}, 400),
        ({"exp": 1}, 400),
        ({"email_verified": False}, 403),
        ({"email_verified": "false"}, 403),
        ({"email_verified": None}, 403),
    ],
    ids=str,
)
def test_an_id_token_that_proves_too_little_opens_no_session(http, provider, claims, status):
    provider.claims = claims
    assert (sign_in(http).status_code, http.get(ACCOUNT).status_code) == (status, 401)


def test_an_id_token_signed_by_someone_else_opens_no_session(http, provider):
    provider.signer = "someone else"
    assert (sign_in(http).status_code, http.get(ACCOUNT).status_code) == (400, 401)


def test_only_the_browser_that_began_a_sign_in_can_finish_it(http):
    callback = callback_for(http, "noor")
    http.cookies.clear()
    assert "cancelled or has expired" in http.get(callback).text
    assert http.get(ACCOUNT).status_code == 401


def test_a_provider_that_is_down_is_named(http, provider):
    provider.close()
    assert "provider did not answer" in http.get("/auth/start").text


def test_an_account_is_the_provider_s_subject_and_not_an_address(http, provider):
    sign_in(http, "noor")
    first = http.get(ACCOUNT).json()["account"]
    provider.claims = {"email": "Married.Name@example.com"}
    sign_in(http, "noor")
    assert http.get(ACCOUNT).json()["account"] == first | {"email": "married.name@example.com"}
    sign_in(http, "a later holder of the address")
    assert http.get(ACCOUNT).json()["account"]["id"] != first["id"]


def test_the_allow_list_holds_at_sign_in_and_at_every_request(http, provider, monkeypatch):
    monkeypatch.setenv("EARNED_ALLOWED_EMAILS", "Noor@example.com, @college.example")
    for email, status in (("ravi@example.com", 403), ("ravi@not-college.example", 403)):
        provider.claims = {"email": email}
        assert sign_in(http, "ravi").status_code == status
    provider.claims = {"email": "ravi@college.example"}
    use_token(http, "ravi")
    assert http.get(ACCOUNT).status_code == 200
    monkeypatch.setenv("EARNED_ALLOWED_EMAILS", "noor@example.com")
    assert http.get(ACCOUNT).status_code == 401


@pytest.mark.parametrize(("which", "other"), [("session", 200), ("sessions", 401)])
def test_signing_out_ends_the_session_on_the_server(http, which, other):
    library, laptop = (sign_in(http).cookies[SESSION] for _ in range(2))
    assert http.delete(f"{ACCOUNT}/{which}").status_code == 403  # As another site would send it.
    http.delete(f"{ACCOUNT}/{which}", headers=page_headers(http))
    assert SESSION not in http.cookies
    replies = (http.get(ACCOUNT, headers={"Cookie": f"{SESSION}={s}"}) for s in (laptop, library))
    assert [reply.status_code for reply in replies] == [401, other]


def test_a_session_expires(http, monkeypatch):
    monkeypatch.setattr(accounts, "SESSION_LIFETIME", timedelta(seconds=-1))
    assert (sign_in(http).status_code, http.get(ACCOUNT).status_code) == (303, 401)


def test_a_token_cannot_make_another_and_a_revoked_one_does_not_fall_back_on_the_cookie(http):
    use_token(http, "noor")
    api = Api(http)
    assert "cannot make another" in api.refused(403, "POST", "/account/tokens", name="Spare")
    [token] = api("GET", "/account/tokens")
    api("DELETE", f"/account/tokens/{token['id']}")
    sign_in(http)
    reply = http.get(ACCOUNT)
    assert "unknown or revoked" in detail_of(reply, 401)
    assert reply.headers["www-authenticate"] == "Bearer"


def test_only_a_listed_operator_sees_the_operator_s_view(http, monkeypatch):
    monkeypatch.setenv("EARNED_OPERATORS", "ravi@example.com")
    for name, status in (("noor", 403), ("ravi", 200)):
        sign_in(http, name)
        assert http.get("/operator").status_code == status


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("EARNED_PUBLIC_URL", "", "needs EARNED_PUBLIC_URL"),
        ("EARNED_PUBLIC_URL", "http://jobs.example.org", "localhost only"),
        ("EARNED_PUBLIC_URL", "https://example.org/jobs", "has a path"),
        ("EARNED_OIDC_ISSUER", "example.org", "needs EARNED_OIDC_ISSUER"),
        ("EARNED_OIDC_CLIENT_SECRET", "", "needs EARNED_OIDC_CLIENT_SECRET"),
        ("EARNED_OIDC_CLIENT_ID", "", "sign-in is off"),
        ("EARNED_FREE_CREDITS", "ten", "give a whole number"),
        ("EARNED_QUEUE", "redis", "set it to postgresql"),
        ("EARNED_QUEUE", "postgresql", "EARNED_DATABASE_URL"),
    ],
)
def test_a_wrong_setting_stops_the_server_at_once(provider, monkeypatch, variable, value, words):
    monkeypatch.setenv(variable, value)
    with pytest.raises(EarnedError, match=words):
        prepare_hosting()


def test_the_local_user_has_no_account_pages_and_loads_no_hosting_library():
    code = (
        "import sys; from earned.workflow import hosting, serving; from earned.web import app;"
        "hosting.prepare_hosting(); made = app.create_app(serving.SharedModels());"
        "made.build_middleware_stack();"
        "print([*{'authlib', 'procrastinate', 'psycopg', 'redis'} & {*sys.modules}],"
        "[path for path in made.openapi()['paths'] if 'account' in path])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[] []"

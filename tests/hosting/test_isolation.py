"""Every route, tried with no sign-in, and then by one user with another's ids."""

import re
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts

from earned.web.pages.applications import Screen
from tests.hosting.people import use_token
from tests.tailor.samples import JOB_TEXT
from tests.web.client import Api

PRIVATE = ("Noor", "noor@", "Harbor Ledger", "Quillon", "Zephyr")
"""Words from the owner's resume, posting, notes, fact and token."""
OTHER_RESUME = "Ravi Sample\nravi@example.com\n\nEXPERIENCE\nCook, Elm Diner\n2020 - 2024\n- Baked"
QUESTION = "Describe a database migration."
REVISION = {"revision": 2}

PUBLIC = {
    "GET /healthz",
    "GET /readyz",
    "GET /openapi.json",
    "GET /auth/sign-in",
    "GET /auth/start",
    "GET /auth/callback",
}
OPERATOR_ONLY = {
    "GET /operator": None,
    "GET /api/v1/operator/stats": None,
    "PUT /api/v1/settings/models": {"models": "ollama:any=http://127.0.0.1", "agreed": True},
    "POST /api/v1/settings/models/ping": None,
    "PUT /api/v1/settings/keys/{name}": {"key": "not-a-real-key"},
    "DELETE /api/v1/settings/keys/{name}": None,
}
ONE = "/api/v1/applications/{application_id}"
BY_ID = {
    "GET /applications/{application_id}": None,
    "GET /applications/{application_id}/{screen}": None,
    "GET /resumes/{resume_id}": None,
    "GET /versions/{version_id}": None,
    "POST /check": {"text": "I bake.", "resume_id": "{resume_id}", "posting": ""},
    "POST /api/v1/checks": {"text": "I bake.", "resume_id": "{resume_id}"},
    "GET /api/v1/resumes/{resume_id}": None,
    "GET /api/v1/resumes/{resume_id}/original": None,
    "GET /api/v1/resumes/{resume_id}/original/text": None,
    "GET /api/v1/resumes/{resume_id}/original/picture": None,
    "GET /api/v1/versions/{version_id}/diff": None,
    f"GET {ONE}": None,
    f"GET {ONE}/progress": None,
    f"GET {ONE}/events": None,
    f"GET {ONE}/letter": None,
    f"GET {ONE}/tailoring": None,
    f"GET {ONE}/previews/{{document}}.png": None,
    f"GET {ONE}/files/{{name}}": None,
    f"GET {ONE}/file-sets/{{number}}/{{name}}": None,
    f"PATCH {ONE}": {"notes": "Mine now"},
    f"PUT {ONE}/design": {"typeface": "serif"},
    f"PUT {ONE}/letter": {"text": "I bake."} | REVISION,
    f"POST {ONE}/letter/blocked/{{blocked_id}}/honest": REVISION,
    f"POST {ONE}/letter/blocked/{{blocked_id}}/confirm": {"text": "I led a team."} | REVISION,
    f"PUT {ONE}/tailoring/offers/{{offer_id}}": {"decision": "accepted"},
    f"POST {ONE}/tailoring/apply": None,
    f"POST {ONE}/answers": {"question": QUESTION},
    f"DELETE {ONE}/answers": None,
    f"POST {ONE}/retry": {},
    f"POST {ONE}/write": {},
    f"POST {ONE}/sources": {},
    f"POST {ONE}/tailoring/proposals": {},
    "POST /api/v1/applications": {"resume_id": "{resume_id}", "posting": JOB_TEXT},
    "POST /api/v1/resumes/{resume_id}/facts": {"text": "I led a team."},
    "POST /api/v1/resumes/{resume_id}/corrections": {
        "version_id": "{version_id}",
        "target": "contact",
        "field": "name",
        "value": "Ravi",
    },
    "POST /api/v1/versions/{version_id}/restore": None,
    "DELETE /api/v1/facts/{fact_id}": None,
    f"DELETE {ONE}": None,
    "DELETE /api/v1/resumes/{resume_id}": None,
    "DELETE /api/v1/account/tokens/{token_id}": None,
}
"""In an order in which their owner can try them."""
ONES_OWN = {
    "GET /": None,
    "GET /applications": None,
    "GET /resumes": None,
    "GET /check": None,
    "GET /settings": None,
    "GET /account": None,
    "POST /api/v1/resumes": {"text": OTHER_RESUME},
    "POST /api/v1/resumes/upload": OTHER_RESUME.encode(),
    "POST /api/v1/resumes/example": None,
    "GET /check/example": None,
    "POST /api/v1/texts": OTHER_RESUME.encode(),
    "GET /api/v1/resumes": None,
    "GET /api/v1/applications": None,
    "GET /api/v1/status": None,
    "GET /api/v1/settings": None,
    "GET /api/v1/data": None,
    "GET /api/v1/account": None,
    "GET /api/v1/account/tokens": None,
    "POST /api/v1/account/tokens": {"name": "Spare"},
    "POST /api/v1/applications/example": None,
    "DELETE /api/v1/account/session": None,
    "DELETE /api/v1/account/sessions": None,
    "DELETE /api/v1/data": None,
}
ANY_IDS = dict.fromkeys(re.findall(r"{(\w+)}", str(BY_ID)), "1")


def call(http, route, body, ids):
    method, path = route.split()
    if isinstance(body, bytes):
        return http.request(method, path, files={"file": ("resume.txt", body)})
    filled = body and {k: v.format(**ids) if isinstance(v, str) else v for k, v in body.items()}
    return http.request(method, path.format(**ids), json=filled, params={"question": QUESTION})


@pytest.fixture
def owned(http):
    """One of everything that a user can have."""
    api = Api(http)
    use_token(http, "typesetter")
    pdf = api.file(f"{api.written()[0]}/files/resume.pdf")
    use_token(http, "noor")
    resume = api.upload("resume.pdf", pdf).json()
    posting = JOB_TEXT.replace("Brightwater", "Quillon")
    started = api("POST", "/applications", resume_id=resume["id"], posting=posting)
    api.events(path := f"/applications/{started['id']}")
    api("PATCH", path, notes="Ask for Zephyr")
    api("POST", f"{path}/answers", question=QUESTION, own_words="I planned it.")
    api("PUT", f"{path}/letter", text="I moved 90 customer databases to Postgres.", revision=1)
    api.file(f"{path}/files/letter.txt")
    fact = api("POST", f"/resumes/{resume['id']}/facts", text="I maintain the Zephyr library.")
    application = api("GET", path)
    return {
        "application_id": application["id"],
        "resume_id": resume["id"],
        "version_id": resume["version_id"],
        "fact_id": fact["id"],
        "blocked_id": application["letter"]["blocked"][0]["id"],
        "offer_id": application["tailoring"]["offers"][0]["id"],
        "token_id": api("GET", "/account/tokens")[0]["id"],
        "screen": "letter",
        "document": "letter",
        "name": "letter.txt",
        "number": "1",
    }


def test_every_route_is_in_the_walk(http):
    """A new route fails this until it is put in one of the tables above."""
    routes = list(iter_route_contexts(http.app.routes))
    served = {f"{method} {route.path}" for route in routes for method in route.methods or ()}
    served = {route.replace("HEAD ", "GET ") for route in served}
    assert served == {*PUBLIC, *OPERATOR_ONLY, *BY_ID, *ONES_OWN}
    mounted = {route.path for route in routes if not route.methods}
    assert mounted == {"/static", "/fonts/sans", "/fonts/serif"}
    assert [route for route in (*PUBLIC, *ONES_OWN) if "{" in route] == []


def test_nothing_else_answers_without_a_sign_in(http):
    for route, body in (OPERATOR_ONLY | BY_ID | ONES_OWN).items():
        reply = call(http, route, body, ANY_IDS)
        is_sent_to_sign_in = reply.headers.get("location", "").startswith("/auth/sign-in?")
        assert reply.status_code == 401 if "/api/" in route else is_sent_to_sign_in, route


def test_one_user_can_neither_see_nor_change_another_s_data(http, owned):
    api, owner = Api(http), http.headers["Authorization"]
    before = api.file("/data")
    assert all(word.encode() in before for word in PRIVATE)

    use_token(http, "ravi")
    for route, body in OPERATOR_ONLY.items():
        assert call(http, route, body, {"name": "OPENAI_API_KEY"}).status_code == 403, route
    for route, body in BY_ID.items():
        for screen in get_args(Screen) if "{screen}" in route else [""]:
            reply = call(http, route, body, owned | {"screen": screen})
            assert reply.status_code == 404, route
            assert [word for word in PRIVATE if word in reply.text] == [], route
    for route, body in ONES_OWN.items():
        reply = call(http, route, body, {})
        assert reply.status_code < 400 or route == "POST /api/v1/account/tokens", route
        assert [word for word in PRIVATE if word in reply.text] == [], route

    http.headers["Authorization"] = owner
    assert api.file("/data") == before
    for route, body in BY_ID.items():  # So each 404 above was for the user, not for a wrong id.
        assert call(http, route, body, owned).status_code not in (401, 404, 500), route
        if route.startswith("POST"):
            api.events(f"/applications/{owned['application_id']}")

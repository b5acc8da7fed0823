"""A hosted server: users are kept apart, replicas stand in for each other, and models cost."""

import asyncio

import pytest
from mcp.shared.exceptions import MCPError
from mcp.types import ElicitResult

from earned.domain.errors import StoreUnavailableError
from earned.store import listing
from earned.workflow.context import Context
from earned.workflow.data import export_data
from tests.hosting.people import lines, signed_in
from tests.llm import scripts
from tests.mcp.client import (
    FACT,
    PAPERS,
    TRUE,
    Person,
    confirming,
    listening,
    over_http,
    token_of,
)
from tests.research.samples import OWN_FACT
from tests.store import conftest as store_fixtures

url = store_fixtures.url

EDIT = {"before": "Utilized Django to sort scanned receipts", "after": "Sorted receipts"}
OTHER_ARGUMENTS = {
    "jd_analyzer": {"company": "Renamed"},
    "evidence_validator": {"text": TRUE},
    "cover_letter_generator": {},
    "confirm_fact": {"topic": "Terraform"},
    "company_research": {},
    "github_proofer": {},
    "huggingface_proofer": {},
    "source_filter": {"approve": []},
    "propose_edits": {},
    "check_edit": EDIT,
    "apply_edits": {"rewordings": [EDIT]},
    "restore_resume": {},
    "ats_readiness": {},
    "interview_defence": {},
    "export_documents": {},
    "parse_resume": {},
    "list_applications": {},
}
"""What each tool needs beside an id. A new tool fails the walk until it is listed."""


@pytest.fixture
def noor(no_models, hosted):
    return signed_in(Context(no_models), "noor")


def stored(context):
    return asyncio.run(export_data(context))


@pytest.mark.parametrize(
    ("sse", "url"), [(False, "postgresql"), (True, "sqlite")], indirect=["url"]
)
def test_no_tool_reaches_another_users_data(no_models, hosted, monkeypatch, sse, url):
    monkeypatch.setenv("EARNED_DATABASE_URL", url)
    noor = signed_in(Context(no_models), "noor")
    other = token_of(signed_in(Context(no_models), "omar"))
    with (
        listening(no_models, sse=sse) as address,
        over_http(address, token_of(noor), Person(confirming)) as hers,
        over_http(address, other, Person(confirming)) as his,
    ):
        ids = hers("jd_analyzer", **PAPERS)
        ways = {"application_id": ids["application_id"], "resume": ids["resume_id"]}
        hers("confirm_fact", topic="Terraform", resume=ids["resume_id"])
        hers("source_filter", texts=[OWN_FACT], **PAPERS)
        offer = hers("propose_edits", **PAPERS)["proposals"][0]["id"]
        version = hers("apply_edits", accept=[offer], **PAPERS)["history"][0]["version_id"]
        uri = hers("export_documents", letter=TRUE, **PAPERS)["files"][0]
        before, tools = stored(noor), his.tools()

        assert set(tools) == set(OTHER_ARGUMENTS)
        for name, tool in tools.items():
            for way in ways.keys() & tool.input_schema["properties"]:
                refusal = his.refusal(name, **{way: ways[way]}, **OTHER_ARGUMENTS[name])
                assert refusal.startswith("There is no "), (name, refusal)
                assert ways[way] in refusal
        assert his("list_applications") == {"resumes": [], "applications": [], "pages": 1}
        with pytest.raises(MCPError, match="There is no application"):
            his.run(his.client.read_resource, uri)

        # Her very texts give him an application of his own, without her facts, sources or history.
        for text in (FACT, OWN_FACT):
            assert (hers.verdict(text, **PAPERS), his.verdict(text, **PAPERS) == "verified") == (
                "verified",
                False,
            )
        assert "not on offer" in his.refusal("apply_edits", accept=[offer], **PAPERS)
        his("propose_edits", **PAPERS)
        own = his("apply_edits", accept=[offer], **PAPERS)["application_id"]
        assert "no version" in his.refusal("restore_resume", application_id=own, version_id=version)
    assert stored(noor) == before
    noor.store.close()


def test_a_user_is_not_told_where_the_database_is(noor, no_models, monkeypatch):
    def down(*_):
        raise StoreUnavailableError("The database cannot be used (db.example.com is down).")

    with listening(no_models) as url, over_http(url, token_of(noor)) as assistant:
        monkeypatch.setattr(listing, "application_page", down)
        assert assistant.refusal("list_applications").startswith(
            "Earned's database is not answering"
        )


def test_a_form_opened_on_one_replica_is_answered_on_another(noor, no_models):
    token, person, asked = token_of(noor), Person(confirming), {"texts": [OWN_FACT], **PAPERS}
    with (
        listening(no_models) as first_url,
        listening(no_models) as second_url,
        over_http(first_url, token, person) as first,
        over_http(second_url, token, person) as second,
    ):
        call = first.client.session.call_tool
        form = first.run(lambda: call("source_filter", asked, allow_input_required=True))
        [(key, request)] = form.input_requests.items()
        content = confirming(request.params.requested_schema["properties"])
        answer = {
            "input_responses": {key: ElicitResult(action="accept", content=content)},
            "request_state": form.request_state,
        }
        second.run(lambda: second.client.session.call_tool("source_filter", asked, **answer))
        assert first.verdict(OWN_FACT, **PAPERS) == "verified"


def test_an_older_client_needs_no_session_and_so_approves_by_argument(noor, no_models):
    person = Person(confirming)
    with listening(no_models) as url, over_http(url, token_of(noor), person, "legacy") as older:
        [source] = older("source_filter", texts=[OWN_FACT], **PAPERS)["sources"]
        assert older("source_filter", approve=[source["id"]], **PAPERS)["sources"][0]["approved"]
    assert (source["approved"], person.forms) == (False, [])


def test_without_credit_only_the_built_in_writer_is_available(
    no_models, hosted, stand_in, monkeypatch
):
    monkeypatch.setenv("EARNED_FREE_CREDITS", "0")
    noor = signed_in(Context(no_models))
    with listening(no_models) as url, over_http(url, token_of(noor)) as assistant:
        for tool in ("cover_letter_generator", "propose_edits"):
            assert "set `built_in` to true" in assistant.refusal(tool, **PAPERS)
            assert assistant(tool, built_in=True, **PAPERS)["application_id"]
        assert assistant("jd_analyzer", **PAPERS)["score"] > 0
    assert not any(amount for _, amount in lines(noor))
    assert stand_in.requests == []


def test_a_letter_costs_one_credit_and_a_failed_model_none(noor, no_models, stand_in):
    def spent():
        return -sum(amount for _, amount in lines(noor)[1:])

    with listening(no_models) as url, over_http(url, token_of(noor)) as assistant:
        stand_in.answer = scripts.scripted(letter=scripts.letter([TRUE, scripts.TICKETS]))
        assistant("cover_letter_generator", **PAPERS)
        assistant("export_documents", **PAPERS)
        assert spent() == 1
        stand_in.answer = scripts.scripted()
        assert (
            assistant("cover_letter_generator", tone="warm", **PAPERS)["written_by"] == "built-in"
        )
        assert (spent(), [amount for _, amount in lines(noor)[-2:]]) == (1, [-1, 1])

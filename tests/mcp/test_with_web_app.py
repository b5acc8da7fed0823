"""An application that is begun in one interface and carried on in the other."""

import pytest

from tests.mcp.client import PAPERS, Person, confirming, in_process
from tests.mcp.test_gate import PUBLISHED, passing
from tests.research.samples import OWN_FACT, PRESS_FACT, repository, serve_research
from tests.web.api.conftest import shared_models  # noqa: F401  (a fixture)
from tests.web.client import served


@pytest.fixture
def api(shared_models, web):  # noqa: F811
    serve_research(web)
    web.pages["api.github.com/users/noor-example/repos"] = [repository("receipts", "Python")]
    with served(shared_models) as client:
        yield client


def test_asking_for_edits_at_the_gate_approves_nothing(api, assistant):
    path = api.start(*PAPERS.values(), research=True, github=True)
    assert api.settled(path)["stage"] == "gate"
    api("POST", f"{path}/tailoring/proposals")
    waiting = api.settled(path)
    assert passing(assistant) == []
    assert (waiting["stage"], bool(waiting["tailoring"]["offers"])) == ("gate", True)
    api("POST", f"{path}/write")
    assert api.settled(path)["stage"] == "ready"
    assert passing(assistant) == [OWN_FACT, PRESS_FACT, PUBLISHED]


def test_adding_a_source_in_the_web_app_keeps_those_approved_in_a_form(api, no_models):
    with in_process(no_models, Person(confirming)) as assistant:
        assistant("github_proofer", **PAPERS)
        approved = assistant("source_filter", texts=[OWN_FACT], **PAPERS)
    path = f"/applications/{approved['application_id']}"
    api("POST", f"{path}/sources", sources=[PRESS_FACT])
    sources = api.settled(path)["gate"]["sources"]
    assert {each["excerpt"]: each["on"] for each in sources} == dict.fromkeys(
        (PRESS_FACT, PUBLISHED, OWN_FACT), True
    )

import pytest

from earned.web.context import acting_context
from earned.workflow.context import Context
from tests.hosting.people import signed_in
from tests.web.client import rules_alone, served


@pytest.mark.parametrize(("name", "status"), [("ida", 200), ("noor", 403)])
def test_only_a_listed_account_sees_the_page_or_its_json(tmp_path, monkeypatch, name, status):
    monkeypatch.setenv("EARNED_OPERATORS", "ida@example.com")
    models = rules_alone(tmp_path)
    person = signed_in(Context(models), name)
    with served(models) as api:
        api.http.app.dependency_overrides[acting_context] = lambda: person
        replies = [api.http.get(path) for path in ("/operator", "/api/v1/operator/stats")]
    assert [reply.status_code for reply in replies] == [status] * 2
    assert ("Nothing in this period yet." in replies[0].text) == (status == 200)
    assert "example.com" not in replies[1].text

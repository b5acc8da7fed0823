import pytest

from tests.mcp.client import PAPERS, in_process


@pytest.fixture
def assistant(no_models):
    """A client that cannot show forms."""
    with in_process(no_models) as connected:
        yield connected


@pytest.fixture
def application(assistant):
    return {"application_id": assistant("jd_analyzer", **PAPERS)["application_id"]}


@pytest.fixture
def hosted(monkeypatch):
    monkeypatch.setenv("EARNED_OIDC_CLIENT_ID", "earned")
    monkeypatch.setenv("EARNED_OIDC_CLIENT_SECRET", "not-a-real-secret")
    monkeypatch.setenv("EARNED_PUBLIC_URL", "https://jobs.example.com")

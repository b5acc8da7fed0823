import pytest
from starlette.testclient import TestClient

from earned.web.app import create_app
from earned.workflow.context import Context, _shared_store
from tests.hosting.provider import Provider
from tests.store.conftest import url  # noqa: F401  (a fixture)
from tests.web.api.conftest import shared_models  # noqa: F401  (a fixture)

SITE = "https://jobs.example.org"


@pytest.fixture
def nobody(url, no_models):  # noqa: F811
    """A context on an empty database of each kind, before anyone has signed in."""
    context = Context(no_models, database_url=url)
    yield context
    context.store.close()
    _shared_store.cache_clear()


@pytest.fixture
def provider(monkeypatch):
    server = Provider()
    for variable, value in server.settings(SITE).items():
        monkeypatch.setenv(variable, value)
    yield server
    server.close()


@pytest.fixture
def http(provider, shared_models):  # noqa: F811
    """A hosted Earned, in process."""
    with TestClient(create_app(shared_models), base_url=SITE, follow_redirects=False) as client:
        yield client

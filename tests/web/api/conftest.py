import pytest

from tests.store.conftest import store, url  # noqa: F401  (fixtures)
from tests.web.client import rules_alone, served


@pytest.fixture(scope="session")
def shared_models(tmp_path_factory):
    return rules_alone(tmp_path_factory.mktemp("no-models"))


@pytest.fixture
def api(shared_models):
    with served(shared_models) as api:
        yield api


@pytest.fixture
def either_store(store, url, monkeypatch):  # noqa: F811
    """An empty database of each kind, for the app to use."""
    monkeypatch.setenv("EARNED_DATABASE_URL", url)
    return store

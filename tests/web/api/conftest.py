import pytest

from tests.web.client import rules_alone, served


@pytest.fixture(scope="session")
def shared_models(tmp_path_factory):
    return rules_alone(tmp_path_factory.mktemp("no-models"))


@pytest.fixture
def api(shared_models):
    with served(shared_models) as api:
        yield api

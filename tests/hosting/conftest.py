import pytest

from earned.workflow.context import Context, _shared_store
from tests.store.conftest import url

__all__ = ["url"]


@pytest.fixture
def nobody(url, no_models):
    """A context on an empty database of each kind, before anyone has signed in."""
    context = Context(no_models, database_url=url)
    yield context
    context.store.close()
    _shared_store.cache_clear()

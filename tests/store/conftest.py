import psycopg
import pytest

from earned.store.database import Store
from earned.workflow import context


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / '100% new folder' / 'earned.db'}"
    address = request.getfixturevalue("postgres") + "postgres"
    with psycopg.connect(address) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    context._shared_store.cache_clear()  # One opened earlier would take its tables for granted.
    return address


@pytest.fixture
def store(url):
    opened = Store(url)
    yield opened
    opened.close()

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def earned_home(tmp_path, monkeypatch):
    """No test reads or writes the user's own state."""
    home = tmp_path / "earned-home"
    monkeypatch.setenv("EARNED_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def embedder():
    from earned.inference.embeddings import Embedder

    return Embedder()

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
def models():
    from earned.inference.models import LocalModels

    loaded = LocalModels()
    assert loaded.entailment, loaded.problem
    return loaded


@pytest.fixture(scope="session")
def embedder():
    from earned.inference.embeddings import Embedder

    return Embedder()


@pytest.fixture(scope="session")
def no_models(tmp_path_factory):
    """What a machine with no network and no download has."""
    from earned.inference.models import LocalModels

    missing = LocalModels()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EARNED_MODEL_DIR", str(tmp_path_factory.mktemp("no-models")))
        assert missing.entailment is None
    return missing

import os

import pytest
from hypothesis import settings

from earned.llm.tiers import PROVIDERS
from earned.net import fetcher
from tests.machine import missing
from tests.store.postgres import running_server, server_programs

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# No test, fixture or subprocess can reach a real language model: none is named, no key is left,
# and every provider's address is one that is refused until a test gives its own stand-in's.
os.environ["EARNED_MODELS"] = ""
for provider in PROVIDERS.values():
    os.environ[provider.url_variable] = "not in tests"
    for variable in provider.key_variables:
        os.environ.pop(variable, None)

# Nor is a test ever part of a hosted Earned that the developer's shell is set up for.
for variable in (
    "EARNED_OIDC_CLIENT_ID",
    "EARNED_QUEUE",
    "EARNED_REDIS_URL",
    "EARNED_DATABASE_URL",
):
    os.environ.pop(variable, None)

# Nor can one reach the web. In this process the fetcher has no network until a test asks for `web`;
# a subprocess finds that no service has an address.
SERVICES = (
    "TAVILY", "SEARXNG", "JINA", "GITHUB", "HUGGINGFACE", "GREENHOUSE", "LEVER", "ASHBY", "WORKDAY",
    "SMARTRECRUITERS", "WORKABLE",
)  # fmt: skip
os.environ.update({f"EARNED_{service}_URL": "not in tests" for service in SERVICES})
for variable in ("TAVILY_API_KEY", "JINA_API_KEY", "GITHUB_TOKEN", "EARNED_PRIVATE_HOSTS"):
    os.environ.pop(variable, None)

# Nor a collector of traces.
os.environ.update(EARNED_TRACING="", EARNED_TELEMETRY_TEXT="", EARNED_LOG_LEVEL="")


def _no_network(*_):
    pytest.fail("A test that fetches must use the `web` fixture.")


fetcher.NETWORK = fetcher.Network(_no_network, _no_network)


@pytest.fixture
def web(monkeypatch):
    """Every host, at its real name, served from loopback."""
    from tests.net.stand_in import Web

    server = Web()
    monkeypatch.setattr(fetcher, "NETWORK", server.network)
    monkeypatch.delenv("HF_TOKEN", raising=False)
    for service in SERVICES:
        monkeypatch.delenv(f"EARNED_{service}_URL")
    yield server
    server.close()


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

    absent = LocalModels()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EARNED_MODEL_DIR", str(tmp_path_factory.mktemp("no-models")))
        assert absent.entailment is None
    return absent


@pytest.fixture(scope="session")
def postgres():
    programs = server_programs()
    if programs is None:
        missing("PostgreSQL")
    with running_server(programs) as address:
        yield address


@pytest.fixture
def clock(monkeypatch):
    """Fresh circuit breakers, and retries that take no time."""
    from earned.llm import cascade
    from tests.llm.stand_in import Clock

    clock = Clock()
    monkeypatch.setattr(cascade, "CIRCUITS", cascade.Circuits(clock.now, clock.sleep))
    return clock


@pytest.fixture
def stand_in(monkeypatch, clock):
    """Every provider, on loopback, with the model `openai:stand-in` named."""
    from tests.llm.stand_in import StandIn

    server = StandIn()
    for name, provider in PROVIDERS.items():
        monkeypatch.setenv(provider.url_variable, server.url + "/v1" * (name != "gemini"))
        monkeypatch.setenv(provider.key_variables[0], f"{name}-test-key")
    monkeypatch.setenv("EARNED_MODELS", "openai:stand-in")
    yield server
    server.close()

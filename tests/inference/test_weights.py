import hashlib
import subprocess
import sys

import pytest
from huggingface_hub import constants

from earned.domain.errors import ModelUnavailableError
from earned.inference import weights
from earned.inference.files import ModelFile

PREPARE = (
    "from earned.inference.weights import prepared_graph\n"
    "print(prepared_graph(lambda stage: print('building', flush=True)))"
)


def digest(graph):
    with graph.with_name(weights.WEIGHTS_NAME).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def test_a_killed_build_then_two_at_once_give_one_whole_model(models, tmp_path, monkeypatch):
    expected = digest(weights.prepared_graph(print))
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))

    def start():
        return subprocess.Popen([sys.executable, "-c", PREPARE], stdout=subprocess.PIPE, text=True)

    with start() as killed:
        partial = tmp_path / "earned" / "partial" / weights.WEIGHTS_NAME
        while killed.poll() is None and not partial.exists():
            pass
        killed.kill()
    assert not weights.is_prepared()

    outputs = [process.communicate()[0] for process in [start(), start()]]
    assert sorted("building" in output for output in outputs) == [False, True]
    assert digest(weights.prepared_graph(print)) == expected


def test_a_file_in_the_users_folder_must_have_its_pinned_hash(tmp_path, monkeypatch):
    monkeypatch.setenv("EARNED_MODEL_DIR", str(tmp_path))
    file = ModelFile("maker/model", "revision", "weights", hashlib.sha256(b"right").hexdigest())
    with pytest.raises(ModelUnavailableError, match="cannot be read"):
        file.fetch()
    path = tmp_path / "maker" / "model" / "weights"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"wrong")
    with pytest.raises(ModelUnavailableError, match="SHA-256"):
        file.fetch()
    path.write_bytes(b"right")
    assert file.fetch() == path


def test_what_ships_is_small():
    assert weights.ADAPTER.stat().st_size + weights.GRAPH.stat().st_size < 20_000_000

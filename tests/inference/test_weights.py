import hashlib
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors import safe_open

from earned.domain.errors import ModelUnavailableError
from earned.inference import base_model, weights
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


def test_rounded_weights_keep_a_product_and_cannot_overflow_16_bits(models):
    base, name = base_model.WEIGHTS.fetch(), "0.attention.self.query_proj"
    made = {}
    for key, _, array in weights.laid_out(base, weights.ADAPTER):
        made[key] = array
        if key == f"{name}.scales":
            break
    with safe_open(base, "numpy") as file:
        exact = file.get_tensor(f"deberta.encoder.layer.{name}.weight").astype(np.float32)
    rows = np.random.default_rng(0).normal(size=(8, base_model.WIDTH))
    turned = (rows.reshape(-1, weights.BLOCK) @ made["rotation"]).reshape(rows.shape)

    error = turned @ made[f"{name}.weight"] * made[f"{name}.scales"] - rows @ exact.T

    assert np.linalg.norm(error) < 0.02 * np.linalg.norm(rows @ exact.T)
    assert 2 * 255 * int(np.abs(made[f"{name}.weight"]).max()) < 2**15


def test_word_vectors_are_the_bases_own_rows(models):
    file = weights.prepared_graph(print).with_name(weights.WEIGHTS_NAME)
    with safe_open(base_model.WEIGHTS.fetch(), "numpy") as base:
        table = base.get_tensor("deberta.embeddings.word_embeddings.weight")
    tokens = [1, 127_999, 0, 1]
    assert np.array_equal(weights.word_vectors(file, tokens), table[tokens])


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


def test_a_download_reports_its_progress(tmp_path, monkeypatch):
    data, revision, told = b"w" * 30_000_000, "a" * 40, []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", "weights")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(data)

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.delenv("EARNED_MODEL_DIR", raising=False)
        ModelFile("maker/model", revision, "w", hashlib.sha256(data).hexdigest()).fetch(told.append)
        hub.shutdown()
    assert 0 < told[0] < told[-1] == 100


def test_what_ships_is_small():
    assert weights.ADAPTER.stat().st_size + weights.GRAPH.stat().st_size < 20_000_000

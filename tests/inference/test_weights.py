import hashlib
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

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

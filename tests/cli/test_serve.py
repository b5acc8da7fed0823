import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

ROOT = Path(__file__).parents[2]


def test_the_server_runs_the_example_in_the_manual_and_stops_cleanly(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with subprocess.Popen(
        [sys.executable, "-m", "earned", "serve", "--port", "0"],
        env=os.environ | {"EARNED_MODEL_DIR": str(tmp_path)},
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8",
    ) as server:  # fmt: skip
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            assert httpx2.get(f"{address}/healthz", timeout=60, trust_env=False).is_success
            [example] = re.findall(
                r"```python\n(.*?)```", Path("docs/api.md").read_text("utf-8"), re.S
            )
            exec(example.replace("http://127.0.0.1:8000", address), names := {})
            assert names["blocked"] == ["I led a team of 40 at NASA."]
            assert names["pdf"].startswith(b"%PDF")
        finally:
            server.send_signal(signal.SIGTERM)
        assert "Traceback" not in server.communicate(timeout=30)[1]


def test_another_address_needs_sign_in(earned):
    result = earned("serve", "--host", "192.0.2.1")
    assert (result.code, "set up sign-in" in result.err) == (2, True)


def test_a_port_in_use_is_explained(earned):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = earned("serve", "--port", str(taken.getsockname()[1]))
    assert (result.code, "choose another with --port" in result.err) == (2, True)


@pytest.mark.parametrize("variable", ["EARNED_RATE_LIMIT", "EARNED_DATABASE_URL"])
def test_a_bad_setting_is_one_sentence(earned, monkeypatch, variable):
    monkeypatch.setenv(variable, "lots")
    result = earned("serve", "--port", "0")
    assert (result.code, variable in result.err, result.out) == (2, True, "")


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_mcp_server_checks_its_models_as_it_starts(earned, monkeypatch, transport):
    monkeypatch.setenv("EARNED_MODELS", "nonesuch:model")
    result = earned("mcp", "--transport", transport, "--port", "0")
    assert (result.code, "nonesuch" in result.err, result.out) == (2, True, "")

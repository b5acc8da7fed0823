import asyncio
import base64
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from mcp import StdioServerParameters

from earned.workflow.context import Context
from tests.mcp.client import (
    FACT,
    FALSE,
    MODES,
    PAPERS,
    TRUE,
    Person,
    confirming,
    connected,
    listening,
    over_http,
    token_of,
)

EXAMPLE = Path(__file__).parents[2] / "examples" / "resume.md"
COMMAND = [sys.executable, "-m", "earned", "mcp"]
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture
def rules_only(tmp_path):
    return os.environ | {"EARNED_MODEL_DIR": str(tmp_path)}


@contextmanager
def reached_by(transport, models, environment, person, mode):
    if transport == "stdio":
        server = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=environment)
        with connected(server, person, mode) as assistant:
            yield assistant
    else:
        with (
            listening(models, sse=transport == "sse") as url,
            over_http(url, "", person, mode) as assistant,
        ):
            yield assistant


def status(url, **headers):
    return httpx2.post(url, json=PING, headers=headers, trust_env=False, timeout=60).status_code


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("transport", ["stdio", "http", "sse"])
def test_checking_a_form_and_a_download(transport, mode, no_models, rules_only):
    with reached_by(transport, no_models, rules_only, Person(confirming), mode) as assistant:
        assert (assistant.client.protocol_version >= "2026-07-28") == (mode == "auto")
        assert assistant.verdict(TRUE, **PAPERS) == "verified"
        assert assistant.verdict(FALSE, **PAPERS) == "partial"
        fact = assistant("confirm_fact", topic="Terraform", resume=PAPERS["resume"])
        assert (fact["fact"], fact["role"]) == (FACT, "Senior Developer, Harbor Ledger")
        uri = assistant("export_documents", letter=TRUE, **PAPERS)["files"][0]
        [content] = assistant.run(assistant.client.read_resource, uri).contents
        assert base64.b64decode(content.blob).startswith(b"%PDF")
        from_file = assistant.result("parse_resume", resume=str(EXAMPLE))
        assert ("Maya Sample" in from_file.content[0].text) == (transport == "stdio")


def test_stdout_holds_only_the_protocol_and_closing_stdin_ends_the_server(rules_only):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, env=rules_only, encoding="utf-8", **pipes) as server:
        print(json.dumps(PING | {"method": "initialize", "params": hello}), file=server.stdin)
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "earned"
        out, err = server.communicate(timeout=120)
    assert (out, server.returncode) == ("", 0)
    assert "Server started" in err


def test_the_manuals_example_runs(rules_only):
    manual = (EXAMPLE.parents[1] / "docs" / "mcp.md").read_text("utf-8")
    [example], names = re.findall(r"```python\n(.*?)```", manual, re.DOTALL), {}
    exec(example, names)
    names["StdioServerParameters"] = lambda command, args: StdioServerParameters(
        command=sys.executable, args=["-m", command, *args], env=rules_only
    )
    assert asyncio.run(names["verdict"](TRUE, PAPERS["resume"])) == "verified"


def test_over_http_no_file_is_read_or_written(no_models, tmp_path):
    with listening(no_models) as url, over_http(url) as assistant:
        refusals = [
            assistant.refusal("jd_analyzer", posting=str(EXAMPLE.with_name("job.txt"))),
            assistant.refusal("evidence_validator", text=TRUE, resume=str(EXAMPLE)),
            assistant.refusal("export_documents", folder=str(tmp_path / "out"), **PAPERS),
        ]
    assert all(each.startswith("Over HTTP, Earned reads and writes no files") for each in refusals)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("sse", [False, True])
def test_off_loopback_a_token_is_needed(no_models, sse):
    token = token_of(Context(no_models))
    with listening(no_models, sse=sse, meant_for="0.0.0.0") as url:
        inbox = url.replace("/sse", "/messages/")
        assert (status(inbox), status(inbox, Authorization="Bearer wrong")) == (401, 401)
        assert httpx2.get(url.rpartition("/")[0] + "/healthz", trust_env=False).status_code == 200
        with over_http(url, token) as assistant:
            assert assistant.verdict(TRUE, **PAPERS) == "verified"


def test_with_sign_in_loopback_needs_a_token_too(no_models, hosted):
    with listening(no_models) as url:
        assert status(url) == 401


def test_other_sites_are_refused_and_each_address_is_limited(no_models, monkeypatch):
    monkeypatch.setenv("EARNED_RATE_LIMIT", "2/hour")
    with listening(no_models) as url:
        assert status(url, Host="other.example.com") == 421
        assert status(url, Origin="https://other.example.com") == 403
        assert status(url) == 429

"""The SDK's client, made synchronous, and the person who sits behind it."""

import asyncio
import json
from contextlib import contextmanager
from threading import Thread

import httpx2
import uvicorn
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult

from earned.cli.servers import address_of, listen
from earned.mcp.caller import Host
from earned.mcp.server import build_server
from earned.mcp.transports import http_app
from earned.workflow.accounts import create_token
from tests.research.samples import JOB_TEXT, LINKED_RESUME

PAPERS = {"resume": LINKED_RESUME, "posting": JOB_TEXT}
MODES = ["auto", "legacy"]
TRUE = "At Harbor Ledger, I moved 40 customer databases to Postgres with no downtime."
FALSE = "At Harbor Ledger, I moved 400 customer databases to Postgres with no downtime."
FACT = "I wrote the Terraform modules for our staging servers."


class Person:
    """Answers each form with `reply(fields)`, where None declines it."""

    def __init__(self, reply):
        self.reply, self.forms = reply, []

    async def __call__(self, _context, form):
        self.forms.append(form.requested_schema["properties"])
        content = self.reply(self.forms[-1])
        return ElicitResult(action="decline" if content is None else "accept", content=content)


class Assistant:
    def __init__(self, portal, client):
        self.run, self.client = portal.call, client

    def result(self, tool, **arguments):
        return self.run(self.client.call_tool, tool, arguments)

    def __call__(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    def verdict(self, text, **arguments):
        return self("evidence_validator", text=text, **arguments)["sentences"][0]["verdict"]

    def tools(self):
        return {tool.name: tool for tool in self.run(self.client.list_tools).tools}


@contextmanager
def connected(server, person=None, mode="auto"):
    client = Client(server, mode=mode, elicitation_callback=person, read_timeout_seconds=120)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Assistant(portal, client)


def in_process(models, person=None, mode="auto"):
    return connected(build_server(Host(models, shares_files=True)), person, mode)


@contextmanager
def listening(models, *, sse=False, meant_for="127.0.0.1"):
    """Always on loopback, though set up as it would be for another address."""
    app = http_app(models, meant_for, sse=sse)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    with listen("127.0.0.1", 0) as listener:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield address_of("127.0.0.1", listener) + ("/sse" if sse else "/mcp")
        finally:
            server.should_exit = True
            thread.join()


def over_http(url, token="", person=None, mode="auto", **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if url.endswith("/sse"):
        return connected(sse_client(url, headers), person, mode)
    http = httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False, **options)
    return connected(streamable_http_client(url, http_client=http), person, mode)


def token_of(context):
    return asyncio.run(create_token(context, "assistant")).secret


def confirming(fields):
    if "fact" in fields:
        return {"fact": FACT, "role": fields["role"]["enum"][0]}
    return dict.fromkeys(fields, True)

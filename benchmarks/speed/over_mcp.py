"""The tools of `earned mcp` on stdio, as an assistant calls them."""

from contextlib import ExitStack

from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters

from benchmarks.speed.features import Interface, measure, rounds
from benchmarks.speed.measuring import EARNED, Stopwatch, duration, isolated, wait_until_idle
from benchmarks.speed.parts import Section, Setup


class Mcp(Interface):
    name = "MCP"
    lacks = {"rank": "an assistant calls `jd_analyzer` for each posting"}  # noqa: RUF012

    def __init__(self, setup: Setup, portal: BlockingPortal, client: Client) -> None:
        self._take, self._portal, self._client = setup.samples.take, portal, client

    def read(self, size: int, timed: Stopwatch) -> None:
        self._call(timed, "parse_resume", resume=str(self._take(size).resume))

    def fit(self, size: int, timed: Stopwatch) -> None:
        self._call(timed, "jd_analyzer", **self._papers(size))

    def check(self, size: int, timed: Stopwatch) -> None:
        sample = self._take(size)
        files = {"resume": str(sample.resume), "posting": str(sample.posting)}
        self._call(timed, "evidence_validator", text=sample.papers.letter, **files)

    def write(self, size: int, timed: Stopwatch) -> None:
        self._written = self._call(timed, "cover_letter_generator", **self._papers(size))

    def tailor(self, size: int, timed: Stopwatch) -> None:
        self._offered = self._call(timed, "propose_edits", **self._papers(size))

    def export(self, size: int, timed: Stopwatch) -> None:
        self._call(timed, "export_documents", application_id=self._written["application_id"])

    def history(self, size: int, timed: Stopwatch) -> None:
        own = {"application_id": self._offered["application_id"]}
        self._call(Stopwatch(), "apply_edits", accept=[self._offered["proposals"][0]["id"]], **own)
        self._call(timed, "restore_resume", **own)

    def _papers(self, size: int) -> dict[str, str]:
        sample = self._take(size)
        return {"resume": str(sample.resume), "posting": str(sample.posting)}

    def _call(self, timed: Stopwatch, tool: str, **arguments: object) -> dict:
        with timed():
            result = self._portal.call(self._client.call_tool, tool, arguments)
        if result.is_error:
            raise SystemExit(f"{tool} failed: {result.content[0].text}")
        return result.structured_content


def run(setup: Setup) -> Section:
    program, *arguments = *EARNED, "mcp"
    server = StdioServerParameters(command=program, args=arguments, env=isolated(setup.home))
    client, starting = Client(server, read_timeout_seconds=600), setup.stopwatch()
    with start_blocking_portal() as portal, ExitStack() as connection:
        with starting():
            connection.enter_context(portal.wrap_async_context_manager(client))
            portal.call(client.list_tools)
        wait_until_idle()
        tools = Mcp(setup, portal, client)
        markdown, targets = measure(tools, setup, rounds(tools, setup, 1))
    return Section(f"{markdown}\n\nThe tools are listed in {duration(starting.seconds)}.", targets)

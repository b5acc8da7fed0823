"""The server: its tools with what each does to the world, its prompt and its resources."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from importlib.resources import files
from inspect import getdoc
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, ToolAnnotations
from pydantic import Field, ValidationError

from earned.domain.errors import EarnedError, OutOfCreditsError
from earned.mcp.caller import Call, Host
from earned.mcp.tools import exporting, facts, gate, letters, reading, review, sources, tailoring
from earned.telemetry import span
from earned.workflow.messages import shown_error


def _effects(*, idempotent: bool, replaces: bool = False, fetches: bool = True) -> ToolAnnotations:
    return ToolAnnotations(
        read_only_hint=False,
        destructive_hint=replaces,
        idempotent_hint=idempotent,
        open_world_hint=fetches,
    )


# Any tool that takes a posting may be given its URL, and so may reach the web.
READS = ToolAnnotations(read_only_hint=True, open_world_hint=True)
READS_STORE = ToolAnnotations(read_only_hint=True, open_world_hint=False)
TOOLS: dict[Callable[..., Any], tuple[str, ToolAnnotations]] = {
    reading.jd_analyzer: ("Analyse a posting", _effects(idempotent=True)),
    letters.evidence_validator: ("Check a draft", READS),
    letters.cover_letter_generator: ("Write a letter", _effects(idempotent=False, replaces=True)),
    facts.confirm_fact: ("Confirm a fact", _effects(idempotent=False, fetches=False)),
    sources.company_research: ("Research the employer", _effects(idempotent=False)),
    sources.github_proofer: ("Find work on GitHub", _effects(idempotent=True)),
    sources.huggingface_proofer: ("Find work on Hugging Face", _effects(idempotent=True)),
    gate.source_filter: ("Approve sources", _effects(idempotent=False, replaces=True)),
    tailoring.propose_edits: ("Propose resume edits", _effects(idempotent=False, replaces=True)),
    tailoring.check_edit: ("Check a resume edit", READS),
    tailoring.apply_edits: ("Apply resume edits", _effects(idempotent=False)),
    tailoring.restore_resume: ("Restore the resume", _effects(idempotent=False, fetches=False)),
    review.ats_readiness: ("Check ATS readiness", READS),
    review.interview_defence: ("Prepare for the interview", READS),
    exporting.export_documents: ("Export documents", _effects(idempotent=False, replaces=True)),
    reading.parse_resume: ("Read a resume", _effects(idempotent=True, fetches=False)),
    reading.list_applications: ("List stored work", READS_STORE),
}


class Server(MCPServer[Host]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Call | None = None
    ) -> CallToolResult | InputRequiredResult:
        """A refusal is returned, not raised: the SDK logs that text, which may quote a resume."""
        tool = next((tool for tool in await self.list_tools() if tool.name == name), None)
        if tool is None:
            return await super().call_tool(name, arguments, context)
        known = tool.input_schema["properties"]
        if unknown := sorted(arguments.keys() - known):
            return _refusal(f"There is no argument `{unknown[0]}`; use: {', '.join(known)}.")
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            with span(f"tool.{name}"):
                return await super().call_tool(name, given, context)
        except ToolError as error:
            if reason := _reason(error.__cause__ or error):
                return _refusal(reason)
            raise


def _reason(cause: BaseException) -> str | None:
    """None for a bug."""
    if isinstance(cause, OutOfCreditsError):
        return f"{shown_error(cause)} To choose it, set `built_in` to true."
    if isinstance(cause, EarnedError):
        return shown_error(cause)
    if isinstance(cause, ValidationError) and cause.title.endswith("Arguments"):
        problems = (f"`{'.'.join(map(str, e['loc']))}`: {e['msg']}." for e in cause.errors())
        return " ".join(problems).replace("tuple", "list")
    return None


def _refusal(reason: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=reason)], is_error=True)


def write_cover_letter(
    resume: Annotated[str, Field(description="Your resume's text, or its file's path.")] = "",
    posting: Annotated[str, Field(description="The job posting's text or URL.")] = "",
) -> str:
    """Draft a cover letter, have each sentence checked against your resume, and revise it."""
    documents = {"resume": resume, "posting": posting}
    given = (f"<{name}>\n{text}\n</{name}>" for name, text in documents.items() if text.strip())
    return "\n\n".join((_text("write_cover_letter.md"), *given))


def build_server(host: Host, **options: Any) -> Server:
    """`options` are the SDK's, for authentication."""

    @asynccontextmanager
    async def lifespan(_: MCPServer[Host]) -> AsyncIterator[Host]:
        yield host

    server = Server(
        "earned",
        title="Earned",
        version=version("earned"),
        instructions=_text("instructions.md"),
        lifespan=lifespan,
        log_level=None,
        **options,
    )
    for tool, (title, annotations) in TOOLS.items():
        server.add_tool(tool, title=title, description=getdoc(tool), annotations=annotations)
    server.prompt(title="Write a cover letter")(write_cover_letter)
    server.resource(exporting.FILE_URI, mime_type="application/octet-stream")(
        exporting.exported_file
    )
    return server


def _text(name: str) -> str:
    return (files("earned.mcp") / name).read_text("utf-8").strip()

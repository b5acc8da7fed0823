"""The gate. The person decides in a form; failing that, an argument can approve pages alone."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, Resolve
from pydantic import BaseModel, Field, create_model

from earned.domain.source import Findings, Source, SourceKind
from earned.mcp.arguments import ApplicationId, PostingArgument, ResumeArgument, kept_case
from earned.mcp.caller import Call, can_ask_person, context_of
from earned.mcp.tools.sources import Sources, Website, listed

if TYPE_CHECKING:
    from earned.workflow.desk.case import Case

MOST_PAGES = 10
QUESTION = (
    "Which of these may your application use? Switch on a page only if it is about this employer, "
    "and public work only if it is yours."
)
BY_ARGUMENT = "To use pages about the employer, call again with their ids in `approve`."
ONLY_THE_PERSON = (
    "Only the person can approve public work as theirs, and this client cannot show them a form; "
    "they can switch it on under this application's sources in the Earned web app."
)


@dataclass(frozen=True)
class Waiting:
    case: "Case"
    findings: Findings
    """All of the application's, with this call's notices."""
    approved: tuple[str, ...]


async def _filtered(
    call: Call,
    resume: str,
    posting: str,
    application_id: str,
    urls: tuple[str, ...],
    texts: tuple[str, ...],
    website: str,
) -> Waiting:
    """The SDK runs this again when the answer comes, so it must be safe to repeat."""
    from earned.workflow.assistant import gate

    context = context_of(call)
    case = await kept_case(call, resume, posting, application_id)
    found = await gate.read_suggested(context, case, urls, texts, website)
    case = await gate.add_findings(context, case, found)
    findings = Findings(candidates=gate.findings_of(case).candidates, notices=found.notices)
    return Waiting(case, findings, case.desk.decided)


def _ask(
    call: Call, waiting: Annotated[Waiting, Resolve(_filtered)], approve: list[str] | None
) -> Elicit[BaseModel] | None:
    from earned.workflow.sources import require_known

    require_known(waiting.findings, approve or ())
    sources = waiting.findings.sources
    if not sources or not can_ask_person(call):
        return None
    on = _by_argument(waiting, approve)
    switches: dict[str, Any] = {_switch_name(s): _switch(s, s.id in on) for s in sources}
    return Elicit(QUESTION, create_model("Sources", **switches))


def _by_argument(waiting: Waiting, approve: Collection[str] | None) -> list[str]:
    """An argument moves the employer's switches alone."""
    pages = waiting.approved if approve is None else approve
    return [
        source.id
        for source in waiting.findings.sources
        if source.id in (waiting.approved if source.kind is SourceKind.PROOF else pages)
    ]


def _switch_name(source: Source) -> str:
    return f"use_{source.id}"


def _switch(source: Source, is_on: bool) -> tuple[type[bool], Any]:
    standing = source.standing if source.url else ""  # Pasted text has no tier and no date.
    details = filter(None, (source.url, standing, source.held_back, source.excerpt))
    return bool, Field(is_on, title=source.title, description=" · ".join(details))


async def source_filter(
    call: Call,
    waiting: Annotated[Waiting, Resolve(_filtered)],
    answer: Annotated[ElicitationResult[BaseModel], Resolve(_ask)],
    application_id: ApplicationId = "",
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    urls: Annotated[
        tuple[str, ...],
        Field(description="Pages about the employer, for Earned to fetch.", max_length=MOST_PAGES),
    ] = (),
    texts: Annotated[
        tuple[str, ...],
        Field(description="Texts about the employer that the person gave.", max_length=MOST_PAGES),
    ] = (),
    website: Website = "",
    approve: Annotated[
        list[str] | None,
        Field(description="The ids of all the employer pages to use; any other is switched off."),
    ] = None,
) -> Sources:
    """Rank an application's sources by trust and date, flag namesakes, and get them approved.

    It covers what company_research and the proofers found, plus any `urls` and `texts`. If your
    client can show a form, the person decides there and `approve` only sets the switches. If not,
    `approve` decides for employer pages, and public work stays off. A page can support sentences
    about the employer only, never about the applicant.
    """
    from earned.workflow.assistant import gate

    case, notices, sources = waiting.case, [*waiting.findings.notices], waiting.findings.sources
    if not isinstance(answer, AcceptedElicitation):
        chosen = list(waiting.approved)
        notices.append("The person closed the form, so what is approved has not changed.")
    elif answer.data is not None:
        chosen = [source.id for source in sources if getattr(answer.data, _switch_name(source))]
    else:
        chosen = _by_argument(waiting, approve)
        is_waiting = any(s.kind is SourceKind.PROOF and s.id not in chosen for s in sources)
        notices += [ONLY_THE_PERSON] * is_waiting
    if set(chosen) != set(waiting.approved):
        case = await gate.approve(context_of(call), case, chosen)
    if not sources:
        notices.append("There are no sources yet; give `urls` or call company_research.")
    is_undecided = approve is None and not can_ask_person(call)
    findings = waiting.findings.model_copy(update={"notices": tuple(notices)})
    return listed(findings, case, BY_ARGUMENT if is_undecided else "")

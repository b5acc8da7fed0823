"""Tailoring the resume for one application. The master is never changed."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field

from earned.domain.edits import MAX_PASSAGE_CHARACTERS, Guard
from earned.mcp.arguments import (
    ApplicationId,
    BuiltIn,
    PostingArgument,
    ResumeArgument,
    kept_case,
    read_papers,
)
from earned.mcp.caller import Call, context_of
from earned.mcp.views import Result, View

if TYPE_CHECKING:
    from earned.domain.views import TailoringView

MOST_AT_ONCE, WEAKEST = 30, 3

Before = Annotated[
    str, Field(description="The whole bullet or summary paragraph as it now reads.", min_length=1)
]
After = Annotated[str, Field(description="Its new wording.", max_length=MAX_PASSAGE_CHARACTERS)]
Role = Annotated[str, Field(description="Its job title, only if several passages read alike.")]


class Offer(View):
    id: str
    kind: Literal["edit", "reorder", "hide"]
    place: str
    before: str = ""
    after: str = ""
    rationale: str


class WeakBullet(View):
    text: str
    impact: int = Field(description="Out of 100.")
    advice: str


class Proposals(Result):
    application_id: str
    proposals: list[Offer]
    weakest: list[WeakBullet] = Field([], description="Where your own rewording would help most.")


async def propose_edits(
    call: Call,
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
    built_in: BuiltIn = False,
) -> Proposals:
    """Propose small, checked changes that fit the resume to a posting. None is applied yet.

    They replace any earlier proposals. With a language model set up on the server, it sends that
    model the redacted resume, and on a hosted server costs a credit.
    """
    from earned.workflow.assistant import edits
    from earned.workflow.desk.tailoring import show_tailoring

    context = context_of(call)
    case = await kept_case(call, resume, posting, application_id)
    workspace = await edits.propose(context, case, built_in)
    offers = (await show_tailoring(context, case.id)).offers
    weakest = sorted(workspace.report.impacts, key=lambda impact: impact.score)[:WEAKEST]
    return Proposals(
        application_id=case.id,
        proposals=[
            Offer(
                **offer.model_dump(include={"id", "kind", "place", "after", "rationale"}),
                before="" if offer.kind == "reorder" else offer.before,
            )
            for offer in offers
        ],
        weakest=[
            WeakBullet(
                text=impact.text,
                impact=impact.score,
                advice=" ".join(part.reason for part in impact.parts if part.points < part.out_of),
            )
            for impact in weakest
        ],
        notices=list(workspace.notices),
        next_step="Show the person, then pass the ids they accept, and any rewordings of your own, "
        "to apply_edits.",
    )


class EditCheck(Result):
    passes: bool
    guard: Guard | None = Field(None, description="What stopped it.")
    reasons: list[str] = Field([])
    original: str = Field("", description="All that a rewording of this passage may say.")


async def check_edit(
    call: Call,
    before: Before,
    after: After,
    role: Role = "",
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
    application_id: ApplicationId = "",
) -> EditCheck:
    """Check your rewording of one resume bullet or summary paragraph. Nothing is stored.

    It is judged against the original resume, however often it was tailored since. It may reorder,
    tighten and use the posting's terms, but not add a figure, tool, name or larger role.
    """
    from earned.workflow.assistant import edits

    papers = await read_papers(call, resume, posting, application_id)
    context = context_of(call)
    rejection, original = await edits.check(context, papers, edits.Wording(before, after, role))
    if rejection is None:
        return EditCheck(passes=True)
    return EditCheck(
        passes=False,
        guard=rejection.guard,
        reasons=list(rejection.reasons),
        original=original,
        notices=list(context.models.notices),
    )


class Rewording(BaseModel):
    before: Before
    after: After
    role: Role = ""


class DifferenceView(View):
    kind: str
    place: str
    before: str = ""
    after: str = ""


class VersionRow(View):
    version_id: str
    name: str


class Tailored(Result):
    application_id: str
    differences: list[DifferenceView] = Field(description="From the original resume, in all.")
    history: list[VersionRow] = Field(description="Newest first; the first is in use.")


async def apply_edits(
    call: Call,
    accept: Annotated[
        tuple[str, ...], Field(description="Ids from propose_edits.", max_length=MOST_AT_ONCE)
    ] = (),
    rewordings: Annotated[
        tuple[Rewording, ...],
        Field(description="Your own. Each must pass check_edit.", max_length=MOST_AT_ONCE),
    ] = (),
    application_id: ApplicationId = "",
    resume: ResumeArgument = "",
    posting: PostingArgument = "",
) -> Tailored:
    """Apply the changes that the person agreed to, as a new version of this application's resume.

    Each is checked again, and if one fails none is applied. The original resume is not changed,
    and restore_resume undoes it.
    """
    from earned.workflow.assistant import edits

    context = context_of(call)
    case = await kept_case(call, resume, posting, application_id)
    own = [edits.Wording(each.before, each.after, each.role) for each in rewordings]
    return _tailored(case.id, await edits.apply(context, case, accept, own))


async def restore_resume(
    call: Call,
    application_id: Annotated[str, Field(description="From an earlier result.", min_length=1)],
    version_id: Annotated[
        str, Field(description="From `history`. Leave it out to undo the last step.")
    ] = "",
) -> Tailored:
    """Put an application's tailored resume back to an earlier version.

    The earlier version is copied to the top of the history, so nothing is lost.
    """
    from earned.workflow.assistant import edits

    context = context_of(call)
    case = await kept_case(call, "", "", application_id)
    return _tailored(case.id, await edits.restore(context, case, version_id.strip()))


def _tailored(application_id: str, view: "TailoringView") -> Tailored:
    shown = set(DifferenceView.model_fields)
    return Tailored(
        application_id=application_id,
        differences=[DifferenceView(**each.model_dump(include=shown)) for each in view.differences],
        history=[VersionRow(version_id=step.id, name=step.name) for step in view.history[:10]],
    )

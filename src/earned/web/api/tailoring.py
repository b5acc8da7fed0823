from fastapi import APIRouter
from pydantic import Field

from earned.domain.desk import Decision, Progress
from earned.domain.history import Difference
from earned.domain.views import Step, TailoringView
from earned.web.api.bodies import Body, Writer
from earned.web.context import UserContext
from earned.workflow import history
from earned.workflow.desk import starting, tailoring

router = APIRouter(tags=["tailoring"])
TAILORING = "/applications/{application_id}/tailoring"


class Decided(Body):
    decision: Decision
    wording: str | None = Field(None, description="The user's own, in place of the proposed one.")


@router.get(TAILORING)
async def show_tailoring(context: UserContext, application_id: str) -> TailoringView:
    return await tailoring.show_tailoring(context, application_id)


@router.post(TAILORING + "/proposals", status_code=202)
async def propose_edits(
    context: UserContext, application_id: str, body: Writer | None = None
) -> Progress:
    """A fresh round of edits, for the resume as it now stands."""
    return await starting.propose_edits(context, application_id, bool(body and body.built_in))


@router.put(TAILORING + "/offers/{offer_id}")
async def decide_on_edit(
    context: UserContext, application_id: str, offer_id: str, body: Decided
) -> TailoringView:
    """Remembers the decision. The resume changes only when the accepted edits are applied."""
    return await tailoring.decide(context, application_id, offer_id, body.decision, body.wording)


@router.post(TAILORING + "/apply")
async def apply_edits(context: UserContext, application_id: str) -> TailoringView:
    """All the accepted edits or none, after a snapshot that can be restored."""
    return await tailoring.apply_accepted(context, application_id)


@router.get("/versions/{version_id}/diff")
async def show_version_diff(context: UserContext, version_id: str) -> list[Difference]:
    """What this step of a history changed."""
    return await history.diff_versions(context, version_id, None)


@router.post("/versions/{version_id}/restore", status_code=201)
async def restore_version(context: UserContext, version_id: str) -> Step:
    """Adds a copy as the newest step, so a restore can itself be undone."""
    version, _ = await history.restore_version(context, version_id)
    return Step(id=version.id, name=version.name, created_at=version.created_at, is_current=True)

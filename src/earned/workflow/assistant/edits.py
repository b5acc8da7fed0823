"""Tailoring. A caller's wording passes the guards that any proposer's does, or is refused."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from earned.domain.edits import MAX_PASSAGE_CHARACTERS, Change, Edit, Rejection
from earned.domain.errors import EarnedError, NotFoundError
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.typed import typed_line
from earned.domain.views import TailoringView
from earned.tailor.paths import editable_slots
from earned.workflow import credits, history, tailor
from earned.workflow.assistant.papers import Papers
from earned.workflow.context import Context
from earned.workflow.desk.case import Case
from earned.workflow.desk.fit import with_fit
from earned.workflow.desk.tailoring import show_tailoring, workspace_of


class Wording(NamedTuple):
    before: str
    """It only finds the passage, whatever its marker, case or full stop."""
    after: str
    role: str


async def propose(context: Context, case: Case, built_in: bool) -> tailor.Workspace:
    case.progress.require_idle()
    fit = (await with_fit(context, case)).desk.fit
    assert fit
    inputs = case.id, case.version.id
    async with credits.charged(context, "tailoring", *inputs, built_in=built_in) as context:
        drafted = await tailor.draft_edits(
            context, case.applicant, case.job, fit, application_id=case.id
        )
        workspace = await tailor.second_guessed(context, drafted)
    return replace(workspace, notices=(*workspace.notices, *context.llm.notices))


async def check(context: Context, papers: Papers, wording: Wording) -> tuple[Rejection | None, str]:
    """With the passage as the master has it."""
    edit, job = _edit(papers.tailored, wording), papers.job or Job(text="")
    guards = await to_thread(tailor.guards_for, context, papers.applicant, job, papers.tailored)
    original = editable_slots(papers.applicant.resume).get(edit.path)
    return await to_thread(guards.judge, edit), original.passage.text if original else ""


async def apply(
    context: Context, case: Case, ids: Sequence[str], rewordings: Sequence[Wording]
) -> TailoringView:
    if not ids and not rewordings:
        raise EarnedError("There is nothing to apply; give `accept` or `rewordings`.")
    workspace = await workspace_of(context, case)
    offered = {change.id: change for change in workspace.tailoring.changes}
    if unknown := sorted(set(ids) - offered.keys()):
        raise NotFoundError(
            f'"{unknown[0]}" is not on offer, so nothing was applied; call propose_edits again.'
        )
    changes: list[Change] = [change for change in offered.values() if change.id in ids]
    changes += [_edit(case.version.content, wording) for wording in rewordings]
    await tailor.accept(context, workspace, changes)
    return await show_tailoring(context, case.id)


async def restore(context: Context, case: Case, version_id: str) -> TailoringView:
    """Without an id, the step before the newest."""
    ids = [step.id for step in (await show_tailoring(context, case.id)).history]
    if len(ids) < 2:
        raise EarnedError("No edit has been applied to this resume, so there is nothing to undo.")
    if version_id and version_id not in ids:
        raise NotFoundError(
            f'This application has no version "{version_id}"; choose from: {", ".join(ids[:10])}.'
        )
    await history.restore_version(context, version_id or ids[1])
    return await show_tailoring(context, case.id)


def _edit(resume: Resume, wording: Wording) -> Edit:
    before, after, role = wording
    wanted, slots = _plain(before), editable_slots(resume).values()
    found = [slot for slot in slots if _plain(slot.passage.text) == wanted]
    if len(found) > 1:
        places = "; ".join(slot.place for slot in found)
        found = [slot for slot in found if role and _plain(slot.place).startswith(_plain(role))]
        if len(found) != 1:
            raise EarnedError(f"Several passages read alike; set `role` to one of: {places}.")
    if not found:
        near = (slot.passage.text for slot in slots if wanted in _plain(slot.passage.text))
        remedy = f"give all of “{whole}”" if (whole := next(near, "")) else "copy one exactly"
        raise EarnedError(
            f"“{before[:80]}” is not a whole summary, experience or project passage of the resume "
            f"as it now reads; {remedy}."
        )
    [slot] = found
    after = typed_line(after.lstrip("-*• "), "new wording", MAX_PASSAGE_CHARACTERS)
    return Edit(
        path=slot.path, place=slot.place, before=slot.passage.text, after=after, rationale=""
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).strip("-*•. ")

"""The edits on offer: deciding on each, and applying those accepted."""

from asyncio import to_thread
from collections.abc import Iterator, Sequence

from earned.domain.desk import Choice, Decision
from earned.domain.edits import Change, Edit, Hide, Tailoring
from earned.domain.errors import ConflictError, EarnedError, NotFoundError
from earned.domain.fit import Fit
from earned.domain.resume import Resume
from earned.domain.views import OfferView, Step, TailoringView
from earned.domain.word_diff import word_diff
from earned.store.desks import change_desk, get_desk
from earned.store.records import Records
from earned.store.versions import version_steps
from earned.tailor.comparison import compare
from earned.tailor.paths import editable_slots
from earned.workflow import tailor
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, open_case


async def show_tailoring(context: Context, application_id: str) -> TailoringView:
    return await context.read(
        lambda records: tailoring_view(records, open_case(records, application_id))
    )


async def decide(
    context: Context, application_id: str, offer_id: str, decision: Decision, wording: str | None
) -> TailoringView:
    """The user's own wording is flagged, never refused. None keeps the wording as it is."""
    case = await context.read(open_case, application_id)
    change = next((each for each in _on_offer(case) if each.id == offer_id), None)
    if change is None:
        raise NotFoundError("That edit is no longer on offer; reload to see those that are.")
    choice = case.desk.choices.get(offer_id, Choice()).model_copy(update={"decision": decision})
    if wording is not None:
        if not isinstance(change, Edit):
            raise EarnedError("Only a change of wording can be reworded; accept or reject this.")
        typed, objections = await tailor.reword(await workspace_of(context, case), change, wording)
        own = typed.after if typed.after != change.after else ""
        choice = Choice(decision=decision, wording=own, objections=objections)
    await context.write(_choose, case.id, {offer_id: choice})
    return await show_tailoring(context, application_id)


async def apply_accepted(context: Context, application_id: str) -> TailoringView:
    case = await context.read(open_case, application_id)
    choices = case.desk.choices
    accepted = [
        change
        for change in _on_offer(case)
        if choices.get(change.id, Choice()).decision is Decision.ACCEPTED
    ]
    if not accepted:
        raise ConflictError("No edit is accepted; accept one or more, and then apply them.")
    changes = [_as_chosen(change, choices[change.id]) for change in accepted]
    await tailor.accept(context, await workspace_of(context, case), changes)
    reopened = {"decision": Decision.OPEN}  # For when a restore brings them back.
    await context.write(
        _choose, case.id, {c.id: choices[c.id].model_copy(update=reopened) for c in accepted}
    )
    return await show_tailoring(context, application_id)


async def workspace_of(context: Context, case: Case) -> tailor.Workspace:
    return tailor.Workspace(
        case.applicant,
        case.job,
        case.desk.fit or Fit(requirements=()),
        case.application,
        case.version,
        case.desk.tailoring or Tailoring(),
        await to_thread(tailor.guards_for, context, case.applicant, case.job, case.version.content),
    )


def tailoring_view(records: Records, case: Case) -> TailoringView:
    tailoring, resume = case.desk.tailoring, case.version.content
    offers = [
        _offer_view(change, case.desk.choices.get(change.id, Choice()), resume)
        for change in _on_offer(case)
    ]
    history: Sequence[Step] = version_steps(records, application_id=case.id)
    is_tailored = case.version.application_id is not None
    return TailoringView(
        offers=tuple(offers),
        accepted=sum(offer.decision is Decision.ACCEPTED for offer in offers),
        rejected=tailoring.rejected if tailoring else (),
        proposer=tailoring.proposer if tailoring else "",
        content=resume,
        differences=tuple(compare(case.applicant.resume, resume)) if is_tailored else (),
        history=tuple(history),
    )


def _choose(records: Records, application_id: str, choices: dict[str, Choice]) -> None:
    change_desk(
        records, application_id, choices=get_desk(records, application_id).choices | choices
    )


def _on_offer(case: Case) -> Iterator[Change]:
    """Those that start from the resume as it now reads."""
    resume = case.version.content
    texts = {path: slot.passage.text for path, slot in editable_slots(resume).items()}
    orders = {entry.id: tuple(each.id for each in entry.bullets) for entry in resume.entries()}
    for change in case.desk.tailoring.changes if case.desk.tailoring else ():
        now = (
            texts.get(change.path)
            if isinstance(change, Edit | Hide)
            else orders.get(change.entry_id)
        )
        if now == change.before:
            yield change


def _as_chosen(change: Change, choice: Choice) -> Change:
    if choice.wording:
        return change.model_copy(update={"after": choice.wording, "typed_by_user": True})
    return change


def _offer_view(change: Change, choice: Choice, resume: Resume) -> OfferView:
    if isinstance(change, Edit):
        kind, before, after = "edit", change.before, choice.wording or change.after
    elif isinstance(change, Hide):
        kind, before, after = "hide", change.before, ""
    else:
        texts = {each.id: each.text for entry in resume.entries() for each in entry.bullets}
        kind = "reorder"
        before, after = (
            "\n".join(map(texts.__getitem__, o)) for o in (change.before, change.after)
        )
    return OfferView.model_validate(
        {
            "id": change.id,
            "kind": kind,
            "place": change.place,
            "rationale": change.rationale,
            "before": before,
            "after": after,
            "diff": () if kind == "reorder" else word_diff(before, after),
            "decision": choice.decision,
            "typed_by_user": bool(choice.wording),
            "objections": choice.objections,
        }
    )

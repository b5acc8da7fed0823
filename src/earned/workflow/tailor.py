"""Tailoring a resume to a job: propose, review, apply."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from earned.domain.edits import (
    MAX_PASSAGE_CHARACTERS,
    Change,
    Edit,
    Guard,
    Proposal,
    Rejection,
    Tailoring,
)
from earned.domain.errors import EarnedError
from earned.domain.fit import Fit
from earned.domain.history import Application, BlockedText, Generation, TailoringReport, Version
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.typed import typed_line
from earned.domain.wording import counted
from earned.llm.facts import shown_facts
from earned.store.applications import get_application, log_generation, open_application
from earned.store.desks import change_desk, get_desk
from earned.store.masters import keep_master
from earned.store.records import Records
from earned.store.versions import current_version, revise, version_before
from earned.tailor.applying import apply_changes
from earned.tailor.arrangement import propose_arrangements
from earned.tailor.comparison import compare
from earned.tailor.guards import Guards
from earned.tailor.impact import score_bullets
from earned.tailor.model_proposer import ModelProposer
from earned.tailor.proposer import Proposer
from earned.telemetry import traced
from earned.verify.second_opinion import SecondOpinion
from earned.workflow.applicant import Applicant
from earned.workflow.context import Context
from earned.workflow.model_fit import assess
from earned.workflow.model_text import Consultation
from earned.workflow.scores import record_tailoring


@dataclass(frozen=True)
class Workspace:
    """One application's resume as it stands, with what was offered for it."""

    applicant: Applicant
    job: Job
    fit: Fit
    application: Application
    version: Version
    tailoring: Tailoring
    guards: Guards
    by_model: tuple[Proposal, ...] = ()
    """A language model's edits that the verifier passes, for the second opinion."""
    applied: tuple[Change, ...] = ()
    snapshot: Version | None = None
    """Restoring it undoes what was last applied."""
    notices: tuple[str, ...] = ()

    @property
    def report(self) -> TailoringReport:
        return TailoringReport(
            **dict(self.tailoring),
            application_id=self.application.id,
            version_id=self.version.id,
            applied=self.applied,
            differences=tuple(compare(self.applicant.resume, self.version.content)),
            impacts=score_bullets(self.version.content),
        )


async def propose(
    context: Context, applicant: Applicant, job: Job, proposer: Proposer | None = None
) -> Workspace:
    """Tailoring by itself. `apply` runs the same steps beside the letter's."""
    fit = await assess(context, applicant.resume, job, applicant.confirmed)
    context.progress("Proposing and checking edits")
    return await second_guessed(context, await draft_edits(context, applicant, job, fit, proposer))


@traced("opinion")
async def second_guessed(context: Context, workspace: Workspace) -> Workspace:
    """Puts drafted edits on offer, after a second opinion on them alone."""
    master, confirmed = workspace.applicant.resume, workspace.applicant.confirmed
    model = Consultation(context.llm, master.contact, shown_facts(master, confirmed))
    opinion = await model.second_opinion((), workspace.by_model, {})
    return await offer(context, workspace, opinion)


@traced("tailoring")
async def draft_edits(
    context: Context,
    applicant: Applicant,
    job: Job,
    fit: Fit,
    proposer: Proposer | None = None,
    application_id: str = "",
) -> Workspace:
    """The edits that pass the guards, not yet on offer. Without an id, it finds or starts one."""
    model = ModelProposer(context.llm, applicant.resume)
    proposer = proposer or model
    if application_id:
        application = await context.read(get_application, application_id)
        version = await context.read(current_version, application)
    else:
        application, version = await context.write(start_application, applicant, job)
    resume = version.content
    guards = await to_thread(guards_for, context, applicant, job, resume)
    edits, rejected = await to_thread(guards.screen, await proposer.propose(resume, job))
    tailoring = Tailoring(
        edits=tuple(edits),
        arrangements=tuple(await to_thread(propose_arrangements, resume, job, fit)),
        rejected=tuple(rejected),
        proposer=proposer.name,
    )
    passed = (p for p in model.by_model if p.after != p.before and not guards.check_wording(p))
    by_model = tuple(await to_thread(list, passed))
    return Workspace(applicant, job, fit, application, version, tailoring, guards, by_model)


def guards_for(context: Context, applicant: Applicant, job: Job, resume: Resume) -> Guards:
    master = applicant.resume
    return Guards(resume, master, context.verifier(master, job, (), applicant.confirmed))


async def offer(context: Context, workspace: Workspace, opinion: SecondOpinion) -> Workspace:
    """Withdraws the edits that the second opinion objects to, and logs the run."""
    drafted, vetoes = workspace.tailoring, opinion.vetoes
    withdrawn = (
        Rejection(
            **edit.model_dump(include={"path", "before", "after"}),
            guard=Guard.UNSUPPORTED,
            reasons=(vetoes[edit.after].objection.reason,),
        )
        for edit in drafted.edits
        if edit.after in vetoes
    )
    edits = tuple(edit for edit in drafted.edits if edit.after not in vetoes)
    tailoring = drafted.model_copy(
        update={"edits": edits, "rejected": (*drafted.rejected, *withdrawn)}
    )
    record_tailoring(tailoring)
    await context.write(_keep_offer, workspace.application.id, tailoring)
    return replace(workspace, tailoring=tailoring, notices=tuple(filter(None, [opinion.notice])))


def start_application(
    records: Records, applicant: Applicant, job: Job
) -> tuple[Application, Version]:
    master = applicant.master or keep_master(records, applicant.upload, applicant.resume)
    application = open_application(records, master, job)
    return application, current_version(records, application)


async def reword(workspace: Workspace, edit: Edit, words: str) -> tuple[Edit, tuple[str, ...]]:
    """The user's own wording of an edit, and the verifier's objections to it."""
    after = typed_line(words, "wording", MAX_PASSAGE_CHARACTERS)
    typed = edit.model_copy(update={"after": after, "typed_by_user": True})
    rejection = await to_thread(workspace.guards.check_wording, typed)
    return typed, rejection.reasons if rejection else ()


async def accept(context: Context, workspace: Workspace, changes: Sequence[Change]) -> Workspace:
    """Applies all of the changes, in one transaction, or none."""
    if not changes:
        return workspace
    for change in changes:
        if isinstance(change, Edit) and not change.typed_by_user:
            await _require_passes(workspace, change)
    name = f"Tailored: {counted(len(changes), 'change')}"
    batch = partial(apply_changes, changes=changes)
    version = await context.write(revise, workspace.application, name, batch)
    snapshot = await context.read(version_before, version)
    applied = (*workspace.applied, *changes)
    return replace(workspace, version=version, applied=applied, snapshot=snapshot)


async def warnings(workspace: Workspace) -> list[str]:
    """Wording that the user insisted on, or that has since lost its evidence. It is not removed."""
    rejections = await to_thread(workspace.guards.audit, workspace.version.content)
    return [
        f"The tailored resume says “{each.after}”, which is not supported: {' '.join(each.reasons)}"
        for each in rejections
    ]


async def _require_passes(workspace: Workspace, edit: Edit) -> None:
    if rejection := await to_thread(workspace.guards.judge, edit):
        raise EarnedError(
            f"“{edit.after}” was refused, so nothing was applied: {rejection.reasons[0]}"
        )


def _keep_offer(records: Records, application_id: str, tailoring: Tailoring) -> None:
    """What the user decided about an edit holds if it is offered again."""
    offered, choices = {c.id for c in tailoring.changes}, get_desk(records, application_id).choices
    kept = {change_id: choices[change_id] for change_id in choices.keys() & offered}
    change_desk(records, application_id, tailoring=tailoring, choices=kept)
    log_generation(records, application_id, _generation(tailoring))


def _generation(tailoring: Tailoring) -> Generation:
    return Generation(
        kind="tailoring",
        writer=tailoring.proposer,
        passed=tuple(edit.after for edit in tailoring.edits),
        blocked=tuple(
            BlockedText(text=each.after, bucket=each.guard, reasons=each.reasons)
            for each in tailoring.rejected
        ),
    )

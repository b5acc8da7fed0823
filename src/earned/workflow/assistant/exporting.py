"""Exporting a caller's letter, and the resume as tailored."""

from asyncio import to_thread
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from earned.domain.claim import Claim
from earned.domain.errors import EarnedError
from earned.domain.source import Findings
from earned.domain.writing import Authorship
from earned.letter.builtin import Draft
from earned.store.applications import file_runs
from earned.verify.second_opinion import SecondOpinion
from earned.workflow import history, results
from earned.workflow.assistant.gate import add_findings, findings_of
from earned.workflow.assistant.letters import given_draft, settled
from earned.workflow.assistant.papers import grounds_at_gate
from earned.workflow.context import Context
from earned.workflow.desk import files
from earned.workflow.desk.case import Case, open_case
from earned.workflow.desk.fit import with_fit
from earned.workflow.desk.keeping import Written, keep_written
from earned.workflow.desk.letter import grounds_of
from earned.workflow.desk.tailoring import workspace_of
from earned.workflow.scores import record_letter
from earned.workflow.writing import CheckedLetter

BY_CALLER = Authorship(writer="your assistant", why="Earned checked each sentence.")
NO_LETTER = "There is no letter yet, so only the resume was exported; give `letter` for both."


@dataclass(frozen=True)
class Export:
    files: dict[str, bytes]
    letter: str
    left_out: tuple[Claim, ...]
    notices: tuple[str, ...]


async def export(
    context: Context, case: Case, letter: str, look: Mapping[str, object], folder: Path | None
) -> Export:
    """`look` holds changes to the design, with None for no change."""
    design = case.desk.design.changed(look)
    case = await with_fit(context, await add_findings(context, case, Findings()))
    left_out, notices = await _settle_letter(context, case, letter)
    await files.set_design(context, case.id, design)
    case = await files.with_review(context, await context.read(open_case, case.id))
    of_files = await files.keep_current_files(context, case)
    newest = await history.sent_files(context, case.id, None)
    made = {name: newest[name] for name in files.downloads(case) if name in newest}
    if folder:
        runs = (await context.read(file_runs, case.id)).values()
        await to_thread(_write, folder, made, {digest for run in runs for digest in run.values()})
    text = case.desk.sheet.text if case.desk.sheet else ""
    return Export(made, text, left_out, (*notices, *case.desk.resume_notices, *of_files))


async def _settle_letter(
    context: Context, case: Case, given: str
) -> tuple[tuple[Claim, ...], tuple[str, ...]]:
    """Stores the letter to be printed. Only one that the user edited keeps a blocked sentence."""
    sheet, grounds = case.desk.sheet, grounds_at_gate(case)
    if given and not (sheet and given.split() == sheet.text.split()):
        draft = await to_thread(settled, context, grounds, given_draft(given), is_ours=False)
        kept = await _keep(context, case, draft, BY_CALLER)
        record_letter(draft, kept.letter.check, BY_CALLER, kept.workspace.fit)
        return draft.left_out, draft.notices
    if sheet is None:
        return (), (NO_LETTER,)
    if sheet.is_edited:
        flagged = (await to_thread(grounds_of(case).check, context, sheet.text)).blocked
        return (), tuple(
            f"The person edited this letter, so “{claim.text}” is printed although it is not "
            f"supported: {' '.join(claim.reasons)}"
            for claim in flagged
        )
    draft = await to_thread(settled, context, grounds, sheet.text, is_ours=True)
    if draft.left_out:
        await _keep(context, case, draft, sheet.authorship)
    return draft.left_out, ()


async def _keep(context: Context, case: Case, draft: Draft, authorship: Authorship) -> Written:
    grounds, findings = grounds_at_gate(case), findings_of(case)
    check = await to_thread(grounds.check, context, draft.letter.text)
    letter = CheckedLetter(
        draft, check, grounds.sources, grounds.confirmed, authorship, SecondOpinion()
    )
    research = findings.research(case.desk.decided)
    workspace, desk = await workspace_of(context, case), case.desk
    written = Written(letter, workspace, desk.wishes, desk.lookups, findings, research, None, ())
    await context.write(keep_written, written)
    return written


def _write(folder: Path, made: Mapping[str, bytes], ours: Collection[str]) -> None:
    if folder.is_file():
        raise EarnedError(f"{folder} is a file; name a folder for the documents.")
    if others := results.changed_files(folder, made, ours):
        raise EarnedError(
            f"{folder} holds other or edited files ({', '.join(others)}), so none was written; "
            "choose another folder."
        )
    results.write_files(folder, made)

"""Saving a letter, whichever interface it came by."""

from dataclasses import dataclass

from earned.domain.desk import Progress, Receipts, Sheet
from earned.domain.history import BlockedText, Generation
from earned.domain.letter import Wishes
from earned.domain.source import Findings, Lookups, Research
from earned.domain.writing import Usage
from earned.review.interview import prepare_interview
from earned.store.applications import get_application, log_generation, save_letter
from earned.store.desks import change_desk, get_desk, set_progress
from earned.store.records import Records
from earned.verify.letterhead import as_letter
from earned.workflow.applicant import KEPT_FACT
from earned.workflow.desk.case import fit_basis, keep_derived
from earned.workflow.desk.receipts import Grounds
from earned.workflow.tailor import Workspace
from earned.workflow.writing import CheckedLetter

EARLIER_LETTERS = 5


@dataclass(frozen=True)
class Written:
    """A checked letter and the edits on offer, with all that led to them."""

    letter: CheckedLetter
    workspace: Workspace
    wishes: Wishes
    lookups: Lookups
    findings: Findings
    research: Research
    usage: Usage | None
    notices: tuple[str, ...]
    """Of the language models."""


def keep_written(records: Records, written: Written) -> None:
    letter, workspace = written.letter, written.workspace
    applicant, job, application_id = workspace.applicant, workspace.job, workspace.application.id
    draft, old = letter.draft, get_desk(records, application_id).sheet
    sheet = Sheet(
        text=draft.letter.text,
        revision=old.revision + 1 if old else 1,
        earlier=_set_aside(old),
        confirmed=tuple(fact for fact in letter.confirmed if not fact.id.startswith(KEPT_FACT)),
        research=written.research,
        left_out=draft.left_out,
        questions=dict(letter.opinion.questions),
        authorship=letter.authorship,
        usage=written.usage,
        notices=(*draft.notices, *written.notices, *workspace.notices),
    )
    grounds = Grounds(applicant.resume, job, letter.sources, letter.confirmed)
    interview = prepare_interview(letter.check, workspace.fit, applicant.resume, job)
    bases = {
        "fit": fit_basis(applicant, job, written.wishes),
        # Honest versions of what was left out are made when someone first looks.
        "receipts": "" if draft.left_out else grounds.basis(letter.check.notices, sheet),
    }
    parts = {
        "wishes": written.wishes,
        "lookups": written.lookups,
        "findings": written.findings,
        "approved": written.research.approved,
        "is_gate_open": False,
        "fit": workspace.fit,
        "sheet": sheet,
        "receipts": Receipts(check=letter.check, interview=letter.opinion.sharpened(interview)),
    }
    keep_derived(records, application_id, bases, parts)
    set_progress(records, application_id, Progress())
    save_letter(records, application_id, job, letter.sources, draft.letter)
    log_generation(records, application_id, _generation(letter))


def keep_typed(records: Records, application_id: str, text: str) -> None:
    """The letter as someone edited it."""
    application, old = get_application(records, application_id), get_desk(records, application_id)
    if old.sheet and old.sheet.text == text:
        return
    sheet = old.sheet or Sheet(text="", revision=0)
    edited = {"text": text, "revision": sheet.revision + 1, "is_edited": True}
    change_desk(records, application_id, sheet=sheet.model_copy(update=edited))
    save_letter(records, application_id, application.job, application.sources, as_letter(text))


def keep_from_file(records: Records, application_id: str, text: str) -> None:
    """Whoever edited a file has not seen what was typed in the web app, so that is kept too."""
    old = get_desk(records, application_id).sheet
    if old and old.text != text:
        change_desk(
            records, application_id, sheet=old.model_copy(update={"earlier": _set_aside(old)})
        )
    keep_typed(records, application_id, text)


def _set_aside(old: Sheet | None) -> tuple[str, ...]:
    earlier = (*[old.text] * old.is_edited, *old.earlier) if old else ()
    return tuple(dict.fromkeys(earlier))[:EARLIER_LETTERS]


def _generation(letter: CheckedLetter) -> Generation:
    return Generation(
        kind="letter",
        writer=letter.authorship.writer,
        passed=tuple(claim.text for claim in letter.check.claims),
        blocked=tuple(
            BlockedText(text=claim.text, bucket=claim.objections[0].rule, reasons=claim.reasons)
            for claim in letter.draft.left_out
        ),
    )

"""The letter with its receipts: reading it, editing it and answering a blocked sentence."""

from asyncio import to_thread
from collections.abc import Iterator
from dataclasses import replace

from earned.domain.claim import Rule
from earned.domain.desk import BlockedSentence, Receipts, Stage
from earned.domain.errors import ConflictError, EarnedError, NotFoundError
from earned.domain.source import SourceKind
from earned.domain.typed import typed_text
from earned.domain.views import LetterView
from earned.letter.brief import sentence
from earned.letter.editor import LEANS_BACK
from earned.store.desks import change_desk
from earned.store.records import Records
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, keep_derived, open_case
from earned.workflow.desk.keeping import keep_typed
from earned.workflow.desk.receipts import Grounds, make_receipts
from earned.workflow.facts import confirm_about

LONGEST_LETTER = 20_000
MOVED_ON = (
    "This letter was saved from another tab or window since you opened it; "
    "copy anything that you want to keep, then reload."
)


async def show_letter(context: Context, application_id: str) -> LetterView:
    return letter_view(await with_receipts(context, await context.read(open_case, application_id)))


async def save_letter(
    context: Context, application_id: str, text: str, revision: int
) -> LetterView:
    """Saved before it is checked, and kept whatever the verdicts are."""
    typed_text(text, "letter", LONGEST_LETTER)
    case = await context.write(_save, application_id, text.replace("\r\n", "\n"), revision, None)
    return letter_view(await with_receipts(context, case))


async def use_honest_version(
    context: Context, application_id: str, blocked_id: str, revision: int
) -> LetterView:
    case, blocked = await _blocked(context, application_id, blocked_id, revision)
    if not blocked.honest:
        raise EarnedError(
            "Your documents hold nothing close to that sentence; confirm the fact, or leave it out."
        )
    return await _settled(context, case, blocked, [blocked.honest])


async def confirm_blocked(
    context: Context,
    application_id: str,
    blocked_id: str,
    revision: int,
    words: str,
    entry_id: str | None,
) -> LetterView:
    """Only `words` become evidence. A draft that they support returns; else they stand for it."""
    case, blocked = await _blocked(context, application_id, blocked_id, revision)
    fact = await confirm_about(context, case.applicant.resume, words, entry_id)
    if blocked.in_letter:
        return await show_letter(context, application_id)
    claim = blocked.claim
    is_unfit = claim.objections[0].rule in (Rule.UNFIT, Rule.SECOND_OPINION)
    drafts = [] if is_unfit or LEANS_BACK.search(claim.text) else [claim.text]
    case = replace(case, applicant=(await context.read(open_case, application_id)).applicant)
    return await _settled(context, case, blocked, [*drafts, sentence(fact.text)])


async def with_receipts(context: Context, case: Case) -> Case:
    """Checks the letter again if it, or anything that it rests on, has changed."""
    grounds, sheet = grounds_of(case), case.sheet
    if case.is_fresh("receipts", grounds.basis(context.models.notices, sheet)):
        return case
    receipts = await to_thread(make_receipts, context, grounds, sheet, case.desk.fit)
    basis = {"receipts": grounds.basis(context.models.notices, sheet)}
    await context.write(keep_derived, case.id, basis, {"receipts": receipts})
    return replace(case, desk=case.desk.model_copy(update={"receipts": receipts}))


def grounds_of(case: Case) -> Grounds:
    return Grounds(case.applicant.resume, case.job, case.application.sources, case.confirmed)


def letter_view(case: Case) -> LetterView:
    sheet, research = case.sheet, case.sheet.research
    by_id = {source.id: source for source in research.sources}
    approved = (by_id[source_id] for source_id in research.approved)
    pages = [source for source in approved if source.kind is not SourceKind.PROOF]
    checked = grounds_of(case).shown(sheet.text, _receipts(case), pages, sheet.notices)
    return LetterView(
        **dict(checked),
        revision=sheet.revision,
        is_edited=sheet.is_edited,
        earlier=sheet.earlier,
        authorship=sheet.authorship,
        usage=sheet.usage,
        summary=research.summary,
    )


def _receipts(case: Case) -> Receipts:
    assert case.desk.receipts, "with_receipts comes first"
    return case.desk.receipts


def _save(
    records: Records, application_id: str, text: str, revision: int, done: BlockedSentence | None
) -> Case:
    case = open_case(records, application_id)
    _require_current(case, revision)
    if done:
        left_out = tuple(claim for claim in case.sheet.left_out if claim != done.claim)
        change_desk(records, case.id, sheet=case.sheet.model_copy(update={"left_out": left_out}))
    keep_typed(records, case.id, text)
    return open_case(records, case.id)


def _require_current(case: Case, revision: int) -> None:
    if case.progress.stage is Stage.WRITING:
        raise ConflictError("A new letter is being written; edit it when it is ready.")
    if case.sheet.revision != revision:
        raise ConflictError(MOVED_ON)


async def _blocked(
    context: Context, application_id: str, blocked_id: str, revision: int
) -> tuple[Case, BlockedSentence]:
    case = await context.read(open_case, application_id)
    _require_current(case, revision)
    case = await with_receipts(context, case)
    for blocked in _receipts(case).blocked:
        if blocked.id == blocked_id:
            return case, blocked
    raise NotFoundError("That sentence is no longer blocked; reload to see the letter as it is.")


async def _settled(
    context: Context, case: Case, blocked: BlockedSentence, wordings: list[str]
) -> LetterView:
    """A sentence can change its neighbours' verdicts, so it must pass where it is put."""
    grounds = grounds_of(case)
    flagged = {claim.text for claim in _receipts(case).check.blocked}
    for text in (text for wording in wordings for text in _placings(case, blocked, wording)):
        check = await to_thread(grounds.check, context, text)
        added = [claim for claim in check.blocked if claim.text not in flagged]
        # What the user typed after it is theirs to mend, and is only flagged.
        if not any(not blocked.in_letter or c.text not in case.sheet.text for c in added):
            saved = await context.write(_save, case.id, text, case.sheet.revision, blocked)
            return letter_view(await with_receipts(context, saved))
    raise EarnedError(
        "That sentence does not pass the check here; type it into the letter instead."
    )


def _placings(case: Case, blocked: BlockedSentence, wording: str) -> Iterator[str]:
    """In its own place; or else after what is said of the same role, or before the close."""
    text, claims = case.sheet.text, _receipts(case).check.claims
    if blocked.in_letter:
        yield text[: blocked.claim.start] + wording + text[blocked.claim.end :]
        return
    for claim in reversed(claims):
        roles = {fact.entry_id for fact in claim.evidence if not fact.is_heading}
        if blocked.entry_id and roles == {blocked.entry_id}:
            yield f"{text[: claim.end]} {wording}{text[claim.end :]}"
            break
    last = text.rfind("\n", 0, claims[-1].start if claims else len(text)) + 1
    yield f"{text[:last]}{wording}\n\n{text[last:]}"

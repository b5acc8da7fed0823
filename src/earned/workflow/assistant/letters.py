"""A caller's draft, held to the same standard as any language model's; and Earned's own letter."""

import re
from asyncio import gather, to_thread
from dataclasses import replace
from functools import partial

from earned.domain.claim import CheckReport, Rule
from earned.domain.desk import Sheet
from earned.domain.errors import EarnedError
from earned.domain.letter import Answers, Letter, LetterOptions
from earned.domain.source import Findings
from earned.domain.typed import typed_text
from earned.language.sentences import sentences
from earned.letter.builtin import Draft
from earned.letter.editor import ADDS_ON, NOT_PROSE, Editor
from earned.letter.manuscript import Manuscript, Sentence, paragraphs_of
from earned.verify.letterhead import as_letter
from earned.workflow import credits
from earned.workflow.assistant.gate import add_findings, findings_of
from earned.workflow.assistant.papers import Papers
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, open_case
from earned.workflow.desk.keeping import keep_written
from earned.workflow.desk.letter import LONGEST_LETTER
from earned.workflow.desk.receipts import Grounds
from earned.workflow.facts import require_own_answers
from earned.workflow.stages import Stages
from earned.workflow.writing import require_possible

UNSIGNED = "Only the name on the resume is printed under the closing; the rest was left out."
USUAL_GREETING = "Dear Hiring Manager,"
MORE_THAN_A_NAME = re.compile(r" (?:from|with|by|as|who|a|an|am|is|has|have) ")


def given_draft(text: str) -> str:
    if not (draft := typed_text(text, "letter", LONGEST_LETTER)):
        raise EarnedError("The text is empty; give the draft to check.")
    return draft.replace("\r\n", "\n").replace("**", "")  # Models write Markdown.


async def validate(
    context: Context, papers: Papers, text: str
) -> tuple[CheckReport, dict[str, tuple[str, ...]]]:
    """The verdicts and, by sentence, why one that is not blocked would still not be printed."""
    text, check = given_draft(text), partial(papers.grounds.check, context)
    report = await to_thread(check, text)
    if not report.claims:
        raise EarnedError("The text has no sentence to check; give the whole draft.")
    fallen = await to_thread(Editor(check, ()).blocked, _manuscript(as_letter(text), False))
    return report, {
        c.text: c.reasons for c in fallen.values() if c.objections[0].rule is Rule.UNFIT
    }


def settled(context: Context, grounds: Grounds, text: str, *, is_ours: bool) -> Draft:
    """Without what is blocked, or what leaned on that. It is signed as the resume is."""
    drafted, editor = as_letter(text), Editor(partial(grounds.check, context), ())
    manuscript = _manuscript(drafted, is_ours)
    paragraphs = paragraphs_of(editor.settle(manuscript))
    name, is_refused = grounds.resume.contact.name, not is_ours and _says_more(drafted.greeting)
    letter = Letter(
        greeting=USUAL_GREETING if is_refused else drafted.greeting or USUAL_GREETING,
        paragraphs=paragraphs,
        closing=drafted.closing or "Sincerely,",
        signature=name,
    )
    check = editor.check(letter.text)
    if check.blocked or not any(claim.evidence for claim in check.claims):
        raise EarnedError(
            "Too little of that letter passes the check to export it; "
            "revise it with evidence_validator."
        )
    accounted = " ".join((*paragraphs, *editor.left_out))
    notices = [
        f"“{each.text}” was left out too, as it leans on a blocked sentence."
        for paragraph in manuscript
        for each in paragraph
        if ADDS_ON.sub("", each.text)[1:-1] not in ADDS_ON.sub("", accounted)
    ]
    if is_refused:
        notices.append(
            f"“{drafted.greeting}” is not just a name, so “{USUAL_GREETING}” is printed."
        )
    notices += [UNSIGNED] * ("\n" in drafted.signature)
    return Draft(letter, tuple(editor.left_out.values()), tuple(notices))


async def write(
    context: Context, case: Case, typed: Answers, options: LetterOptions, built_in: bool
) -> Sheet:
    """But for the addressee, `typed` must be the user's own typing. It joins earlier answers."""
    if _says_more(typed.addressee):
        raise EarnedError("Give a person's name in `addressee`, or leave it out.")
    case = await add_findings(context, case, Findings())
    desk, ids = case.desk, case.desk.decided
    answers = desk.wishes.answers.model_copy(update=typed.model_dump(exclude_defaults=True))
    wishes = replace(desk.wishes, answers=answers, options=options, voice="")
    require_possible(context, wishes)
    await context.read(require_own_answers, answers, desk.wishes.answers)
    async with credits.charged(context, "letter", case.id, wishes, built_in=built_in) as context:
        with Stages(
            context,
            case.applicant,
            case.job,
            desk.lookups,
            wishes,
            application_id=case.id,
            known_findings=findings_of(case),
        ) as stages:
            await gather(stages.letter(ids), stages.edits())
            await context.write(keep_written, await stages.written(ids))
    return (await context.read(open_case, case.id)).sheet


def _says_more(greeting: str) -> bool:
    """The verifier does not read a greeting, so it may hold no blank and no clause."""
    return bool(NOT_PROSE.search(greeting) or MORE_THAN_A_NAME.search(greeting))


def _manuscript(letter: Letter, is_ours: bool) -> Manuscript:
    return [
        [Sentence(span.text, is_ours=is_ours) for span in sentences(paragraph)]
        for paragraph in letter.paragraphs
    ]

"""Checking a letter written elsewhere against a stored resume. Nothing is stored."""

from asyncio import to_thread
from collections.abc import Sequence

from earned.domain.desk import Sheet
from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_TEXT_CHARACTERS
from earned.domain.typed import typed_text
from earned.domain.views import CheckedText
from earned.language.english import require_english
from earned.workflow.analyze import given_posting
from earned.workflow.context import Context
from earned.workflow.desk.receipts import Grounds, make_receipts
from earned.workflow.resumes import applicant_of
from earned.workflow.sources import source_texts, typed_sources


async def check_any_letter(
    context: Context, text: str, resume_id: str, posting: str, sources: Sequence[str]
) -> CheckedText:
    text = typed_text(text, "letter", MAX_TEXT_CHARACTERS)
    if not text:
        raise EarnedError("The letter is empty; paste its text.")
    await to_thread(require_english, text, "letter")
    applicant = await context.read(applicant_of, resume_id)
    job = await given_posting(context, posting) if posting.strip() else None
    pages = await source_texts(context, typed_sources(sources))
    grounds = Grounds(applicant.resume, job, pages, applicant.confirmed)
    receipts = await to_thread(make_receipts, context, grounds, Sheet(text=text), None)
    return grounds.shown(text, receipts, (), applicant.notices)

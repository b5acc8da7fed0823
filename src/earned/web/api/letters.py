from fastapi import APIRouter
from pydantic import Field

from earned.domain.views import CheckedText, LetterView
from earned.web.api.bodies import Body, Id, Text
from earned.web.context import UserContext
from earned.workflow.desk import checking, letter

router = APIRouter(tags=["letters"])
LETTER = "/applications/{application_id}/letter"


class Revision(Body):
    revision: int = Field(description="As last read. If the letter has been saved since: 409.")


class EditedLetter(Text, Revision):
    pass


class Confirmation(Revision):
    text: str = Field(description="The fact, as the user typed it.")
    entry_id: Id | None = Field(None, description="The role that it belongs to.")


class AnyLetter(Text):
    resume_id: Id
    posting: str = Field("", description="Its text or its URL.")
    sources: list[str] = Field([], description="Each a URL or a text.")


@router.get(LETTER)
async def show_letter(context: UserContext, application_id: str) -> LetterView:
    return await letter.show_letter(context, application_id)


@router.put(LETTER)
async def save_letter(context: UserContext, application_id: str, body: EditedLetter) -> LetterView:
    """Saves the text as it is, and checks it. What is unsupported is flagged, not removed."""
    return await letter.save_letter(context, application_id, body.text, body.revision)


@router.post(LETTER + "/blocked/{blocked_id}/honest")
async def use_honest_version(
    context: UserContext, application_id: str, blocked_id: str, body: Revision
) -> LetterView:
    return await letter.use_honest_version(context, application_id, blocked_id, body.revision)


@router.post(LETTER + "/blocked/{blocked_id}/confirm")
async def confirm_in_own_words(
    context: UserContext, application_id: str, blocked_id: str, body: Confirmation
) -> LetterView:
    """The words become evidence. A sentence that was left out then goes into the letter."""
    return await letter.confirm_blocked(
        context, application_id, blocked_id, body.revision, body.text, body.entry_id
    )


@router.post("/checks")
async def check_any_letter(context: UserContext, body: AnyLetter) -> CheckedText:
    """Checks a letter written elsewhere. Nothing is stored."""
    return await checking.check_any_letter(
        context, body.text, body.resume_id, body.posting, body.sources
    )

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field

from earned.domain.desk import Progress
from earned.domain.history import Status
from earned.domain.letter import Wishes
from earned.domain.views import ApplicationList, ApplicationSummary, ApplicationView
from earned.domain.writing import FormAnswer
from earned.web.api.bodies import Body, Id, Looked, Wished, Writer
from earned.web.context import UserContext
from earned.workflow.answer import LONGEST_ANSWER, Question
from earned.workflow.desk import answers, starting, tracking, viewing

router = APIRouter(prefix="/applications", tags=["applications"])


class NewApplication(Wished, Looked):
    resume_id: Id
    posting: str = Field(description="Its text or its URL.")


class Approval(Wished):
    approved: list[Id] | None = Field(None, description="By default, the sources that are on.")


class Tracking(Body):
    status: Status | None = None
    notes: str | None = None


class FormQuestion(Writer):
    question: str
    limit: int = Field(1000, ge=1, le=LONGEST_ANSWER, description="In characters.")
    own_words: str = Field("", description="They open the answer as typed.")


@router.post("", status_code=201)
async def start_application(context: UserContext, body: NewApplication) -> ApplicationView:
    """Returns at once. It runs on to the letter unless a lookup finds a source to decide on."""
    order, lookups = body.order(Wishes()), body.lookups()
    new_id = await starting.start_application(context, body.resume_id, body.posting, order, lookups)
    return await viewing.show_application(context, new_id)


@router.post("/example", status_code=201)
async def start_example(context: UserContext) -> ApplicationView:
    return await viewing.show_application(context, await starting.start_example(context))


@router.get("")
async def list_applications(
    context: UserContext,
    status: Status | None = None,
    search: Annotated[str, Query(max_length=200)] = "",
    page: int = 1,
) -> ApplicationList:
    """Newest first. `search` looks in the posting and the notes."""
    return await tracking.list_applications(context, status, search, page)


@router.get("/{application_id}")
async def show_application(context: UserContext, application_id: str) -> ApplicationView:
    return await viewing.show_application(context, application_id)


@router.patch("/{application_id}")
async def track_application(
    context: UserContext, application_id: str, body: Tracking
) -> ApplicationSummary:
    """When it stops being a draft, the files last downloaded are marked as the ones sent."""
    return await tracking.track(context, application_id, body.status, body.notes)


@router.delete("/{application_id}", status_code=204)
async def delete_application(context: UserContext, application_id: str) -> None:
    await tracking.remove_application(context, application_id)


@router.get("/{application_id}/progress")
async def show_progress(context: UserContext, application_id: str) -> Progress:
    return await viewing.show_progress(context, application_id)


# The dependency answers a wrong id with a 404, which is too late once the stream has begun.
@router.get(
    "/{application_id}/events",
    response_class=EventSourceResponse,
    dependencies=[Depends(show_progress)],
)
async def follow_progress(
    context: UserContext, application_id: str
) -> AsyncIterable[ServerSentEvent]:
    """`progress` events, each holding a Progress. The stream ends when `is_working` is false."""
    async for progress in viewing.follow_progress(context, application_id):
        yield ServerSentEvent(event="progress", data=progress)


@router.post("/{application_id}/write", status_code=202)
async def write_letter(
    context: UserContext, application_id: str, body: Approval | None = None
) -> Progress:
    """Passes the gate, or writes the letter again. An edited letter is kept in `earlier`."""
    body = body or Approval()
    order = body.order(await starting.wishes_of(context, application_id))
    return await starting.write_letter(context, application_id, order, body.approved)


@router.post("/{application_id}/sources", status_code=202)
async def add_sources(context: UserContext, application_id: str, body: Looked) -> Progress:
    """Adds sources or looks for them, and then waits at the gate."""
    return await starting.add_sources(context, application_id, body.lookups())


@router.post("/{application_id}/retry", status_code=202)
async def retry(context: UserContext, application_id: str, body: Writer | None = None) -> Progress:
    return await starting.retry(context, application_id, bool(body and body.built_in))


@router.post("/{application_id}/answers", status_code=201)
async def answer_question(
    context: UserContext, application_id: str, body: FormQuestion
) -> FormAnswer:
    """Answers a question on the application form, checked like a letter."""
    question = Question(body.question, body.limit, body.own_words)
    return await answers.answer_question(context, application_id, question, body.built_in)


@router.delete("/{application_id}/answers", status_code=204)
async def delete_answer(context: UserContext, application_id: str, question: str) -> None:
    await answers.remove_answer(context, application_id, question)

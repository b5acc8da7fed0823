"""Answers to an application form's questions, kept with the application."""

from earned.domain.errors import NotFoundError
from earned.domain.writing import FormAnswer
from earned.store.desks import change_desk, get_desk
from earned.store.records import Records
from earned.workflow import credits
from earned.workflow.answer import Question, answer
from earned.workflow.context import Context
from earned.workflow.desk.case import open_case
from earned.workflow.messages import shown_notices

MOST_ANSWERS = 50


async def answer_question(
    context: Context, application_id: str, question: Question, built_in: bool
) -> FormAnswer:
    case = await context.read(open_case, application_id)
    async with credits.charged(context, "answer", case.id, question, built_in=built_in) as context:
        written = await answer(context, case.applicant, case.job, question)
        written = written.model_copy(update={"notices": shown_notices(*written.notices)})
        await context.write(_keep, case.id, written)
    return written


async def remove_answer(context: Context, application_id: str, question: str) -> None:
    await context.write(_remove, application_id, question)


def _keep(records: Records, application_id: str, written: FormAnswer) -> None:
    answers = get_desk(records, application_id).answers
    others = (each for each in answers if each.question != written.question)
    change_desk(records, application_id, answers=(written, *others)[:MOST_ANSWERS])


def _remove(records: Records, application_id: str, question: str) -> None:
    answers = get_desk(records, application_id).answers
    others = tuple(each for each in answers if each.question != question)
    if others == answers:
        raise NotFoundError("There is no answer to that question.")
    change_desk(records, application_id, answers=others)

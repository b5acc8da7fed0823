"""Answering one question on an application form, checked like a letter."""

from asyncio import to_thread
from dataclasses import dataclass
from functools import cache

from earned.domain.claim import CheckReport
from earned.domain.errors import EarnedError
from earned.domain.fact import ConfirmedFact
from earned.domain.job import Job
from earned.domain.letter import Answers, LetterOptions
from earned.domain.typed import typed_line, typed_text
from earned.domain.writing import Authorship, FormAnswer
from earned.letter import stories
from earned.letter.brief import Brief
from earned.letter.editor import Editor
from earned.letter.form_answer import asks_for_motive, built_in_answer, personal_topic, within
from earned.letter.manuscript import Sentence, read_sentences, without_repeats, writing_schemas
from earned.llm.facts import shown_facts
from earned.telemetry import traced
from earned.verify.second_opinion import SecondOpinion
from earned.workflow.analyze import fit_of
from earned.workflow.applicant import Applicant
from earned.workflow.context import Context
from earned.workflow.facts import require_own_words
from earned.workflow.model_text import Consultation, first_reading

LONGEST_QUESTION, LONGEST_ANSWER = 1000, 10_000
TYPED = Authorship(writer="you", why="Only you can answer this, so nothing was added or sent.")


@dataclass(frozen=True)
class Question:
    text: str
    limit: int
    own_words: str = ""
    """They open the answer as typed, and count as a confirmed fact."""


@traced("answer")
async def answer(context: Context, applicant: Applicant, job: Job, asked: Question) -> FormAnswer:
    question = typed_line(asked.text, "question", LONGEST_QUESTION)
    own = typed_text(asked.own_words, "answer", min(asked.limit, LONGEST_ANSWER))
    if own and context.has_store:
        await context.read(require_own_words, own)
    topic = personal_topic(question)
    if not own and (topic or asks_for_motive(question)):
        about = f"about {topic}" if topic else "for your reasons"
        raise EarnedError(
            f"This asks {about}, which only you can answer; give your own words (--say)."
        )
    if topic:
        unchecked = CheckReport(claims=())
        return FormAnswer(
            question=question, text=own, limit=asked.limit, check=unchecked, authorship=TYPED
        )

    context.progress("Writing and checking the answer")
    resume = applicant.resume
    confirmed = (*applicant.confirmed, *([ConfirmedFact(id="said", text=own)] if own else []))
    verifier = await to_thread(context.verifier, resume, job, (), confirmed)
    fit = await to_thread(fit_of, context, resume, job, confirmed)
    brief = Brief(resume, job, fit, (), Answers(), LetterOptions(), context.today)
    editor = Editor(cache(verifier.check), await to_thread(stories.gather, brief))
    model = Consultation(context.llm, resume.contact, shown_facts(resume, confirmed))
    room = max(0, asked.limit - len(own) - bool(own))

    written, authorship, opinion = await _by_model(model, editor, question, job, own, room)
    if not written:
        authorship = authorship.given_way()
        drafted = built_in_answer(question, brief, editor.stories)
        (written,) = await to_thread(editor.settle, without_repeats([drafted]))
    if not own and not written:
        raise EarnedError(
            "Nothing was found in your resume that answers this; give your own words (--say), "
            "or confirm the fact (`earned facts add`)."
        )
    text = " ".join(filter(None, (own, *(each.text for each in within(room, written)))))
    if not text:
        raise EarnedError(
            f"The first sentence alone has {len(written[0].text)} characters; "
            "raise the limit (--limit), or give your own words (--say)."
        )
    check = await to_thread(editor.check, text)
    notices = (*applicant.notices, *check.notices, *context.llm.notices, opinion.notice)
    return FormAnswer(
        question=question,
        text=text,
        limit=asked.limit,
        check=check,
        left_out=tuple(editor.left_out.values()),
        authorship=authorship,
        usage=context.llm.usage,
        notices=tuple(filter(None, notices)),
    )


async def _by_model(
    model: Consultation, editor: Editor, question: str, job: Job, own: str, room: int
) -> tuple[list[Sentence], Authorship, SecondOpinion]:
    if not model.cascade.tiers:
        return [], Authorship(), SecondOpinion()
    documents = {"posting": job.text, "question": question, "start of the answer": own}
    schema = writing_schemas(len(model.facts)).paragraph
    reply = await model.ask("answer", schema, documents, limit=room)
    if reply.value is None:
        return [], Authorship(why=reply.call.why), SecondOpinion()
    drafted = read_sentences(reply.value.sentences, model.facts)
    manuscript = without_repeats([[each for each in drafted if each.text not in own]])
    manuscript, authorship = await to_thread(first_reading, manuscript, editor, reply.call)
    manuscript = await to_thread(editor.settle, await model.repair(manuscript, editor))
    opinion = await model.second_opinion([s.text for s in manuscript[0]], (), {"posting": job.text})
    editor.check = opinion.after(editor.check)
    manuscript = await to_thread(editor.settle, manuscript)
    is_answer = any(
        claim.evidence for claim in (await to_thread(editor.judge, manuscript)).values()
    )
    return within(room, manuscript[0]) if is_answer else [], authorship, opinion

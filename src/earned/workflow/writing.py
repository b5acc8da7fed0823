"""The letter: its draft, and then its repair beside one second opinion on it and the edits.

Every model call in it is answered from the stored replies when its inputs have not changed.
"""

from asyncio import gather, to_thread
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from earned.domain.claim import CheckReport, Claim, Verdict
from earned.domain.errors import EarnedError
from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.letter import Wishes
from earned.domain.source import Approved
from earned.domain.typed import typed_text
from earned.domain.writing import Authorship
from earned.letter import stories
from earned.letter.answers import answer_facts
from earned.letter.brief import Brief
from earned.letter.builtin import Draft, write_letter
from earned.letter.editor import Editor
from earned.letter.manuscript import (
    SIZES,
    Manuscript,
    read_sentences,
    without_repeats,
    writing_schemas,
)
from earned.letter.model_letter import employer_documents, finished
from earned.letter.notices import notices
from earned.llm.facts import shown_facts
from earned.telemetry import traced
from earned.verify.second_opinion import Check, SecondOpinion
from earned.workflow import tailor
from earned.workflow.applicant import Applicant
from earned.workflow.context import Context
from earned.workflow.model_text import Consultation, first_reading
from earned.workflow.scores import record_letter

SAMPLE_CHARACTERS = 3000
LONGEST_ANSWER = 2000


def with_answers(applicant: Applicant, wishes: Wishes) -> tuple[ConfirmedFact, ...]:
    return (*applicant.confirmed, *answer_facts(wishes.answers))


def require_possible(context: Context, wishes: Wishes) -> None:
    for _, answer in wishes.answers:
        typed_text(answer, "answer", LONGEST_ANSWER)
    if wishes.voice and not context.llm.tiers:
        raise EarnedError(
            "Only a language model can follow a writing sample; "
            "set one up (`earned models use`), or leave out the sample (--voice)."
        )


@dataclass(frozen=True)
class CheckedLetter:
    draft: Draft
    check: CheckReport
    sources: tuple[str, ...]
    confirmed: tuple[ConfirmedFact, ...]
    authorship: Authorship
    opinion: SecondOpinion


@traced("letter")
async def draft(
    context: Context, applicant: Applicant, job: Job, fit: Fit, wishes: Wishes, approved: Approved
) -> "Drafted":
    """The letter rests on the master and on what passed the gate, whatever edits are accepted."""
    context.progress("Writing and checking the letter and the edits")
    resume, answers = applicant.resume, wishes.answers
    confirmed = (*with_answers(applicant, wishes), *approved.proofs)
    verifier = await to_thread(context.verifier, resume, job, approved.texts, confirmed)
    embedder = await to_thread(lambda: context.models.embedder)
    brief = Brief(
        resume, job, fit, approved.texts, answers, wishes.options, context.today, embedder,
        approved.proofs,
    )  # fmt: skip
    people = (answers.referrer, answers.addressee)
    model = Consultation(context.llm, resume.contact, shown_facts(resume, confirmed), people)
    writer = _Writer(brief, model, cache(verifier.check))
    return Drafted(await writer.draft(wishes.voice), writer, model, job, approved.texts, confirmed)


class Drafted(NamedTuple):
    draft: Draft
    writer: "_Writer"
    model: Consultation
    job: Job
    sources: tuple[str, ...]
    confirmed: tuple[ConfirmedFact, ...]


@traced("opinion")
async def conclude(
    context: Context, drafted: Drafted, workspace: tailor.Workspace
) -> tuple[CheckedLetter, tailor.Workspace]:
    """The second opinion does not wait for the repair, so only two calls are ever in sequence."""
    draft, writer, model, job, sources, confirmed = drafted
    check = await to_thread(writer.check, draft.letter.text)
    typed = " ".join(fact.text for fact in confirmed)  # The user has the last word on these.
    said = (*check.claims, *await to_thread(writer.drafted_claims))
    passed = (c.text for c in said if c.verdict is Verdict.VERIFIED and c.text not in typed)
    claims = list(dict.fromkeys(passed))
    employer = {"posting": job.text, "sources": "\n\n".join(sources)}
    opinion, is_repaired = await gather(
        model.second_opinion(claims, workspace.by_model, employer), writer.repair(claims)
    )
    if is_repaired or opinion.vetoes.keys() & claims:
        writer.check = opinion.after(writer.check)
        draft = await to_thread(writer.finish)
        check = await to_thread(writer.check, draft.letter.text)
    if check.blocked:
        raise EarnedError(
            f"No letter could be written that passes the check ({check.blocked[0].reasons[0]}); "
            "see what was read from the resume (`earned parse`)."
        )
    record_letter(draft, check, writer.authorship, workspace.fit)
    letter = CheckedLetter(draft, check, sources, confirmed, writer.authorship, opinion)
    return letter, await tailor.offer(context, workspace, opinion)


class _Writer:
    """A model's letter if enough of it stands, and otherwise the built-in writer's."""

    def __init__(self, brief: Brief, model: Consultation, check: Check) -> None:
        self.check, self.authorship = check, Authorship()
        self._brief, self._model = brief, model
        self._drafted: tuple[Manuscript, Editor, Authorship] | None = None

    async def draft(self, voice: str) -> Draft:
        if self._model.cascade.tiers:
            await self._ask(voice)
        return await to_thread(self.finish)

    async def _ask(self, voice: str) -> None:
        brief, facts = self._brief, self._model.facts
        size = SIZES[brief.options.length]
        asking = self._model.ask(
            "letter",
            writing_schemas(len(facts), size).letter,
            employer_documents(brief) | {"writing sample": voice[:SAMPLE_CHARACTERS]},
            tone=brief.options.tone,
            words=size.words,
            paragraphs=size.paragraphs,
        )
        reply, editor = await gather(asking, to_thread(self._editor))
        if reply.value is None:
            self.authorship = Authorship(why=reply.call.why)
            return
        parts = (reply.value.opening, *(p.sentences for p in reply.value.body), reply.value.closing)
        manuscript = without_repeats([read_sentences(part, facts) for part in parts])
        manuscript, authorship = await to_thread(first_reading, manuscript, editor, reply.call)
        self._drafted = manuscript, editor, authorship

    def _editor(self) -> Editor:
        self.check("")  # Builds the verifier's index while the model writes.
        return Editor(self.check, stories.gather(self._brief))

    def drafted_claims(self) -> list[Claim]:
        """The model's own. One that went with a blocked neighbour may return with its repair."""
        if not self._drafted:
            return []
        manuscript, editor, _ = self._drafted
        return list(editor.judge(manuscript).values())

    async def repair(self, heard: Collection[str]) -> bool:
        """Whether the draft changed. `heard` is what the second opinion is being asked about."""
        if not self._drafted:
            return False
        manuscript, editor, authorship = self._drafted
        repaired = await self._model.repair(manuscript, editor)
        if repaired == manuscript:
            return False
        self._drafted = await to_thread(editor.strictly, repaired, heard), editor, authorship
        return True

    def finish(self) -> Draft:
        brief, blocked = self._brief, {}
        if self._drafted:
            manuscript, editor, self.authorship = self._drafted
            editor.check = self.check
            letter, blocked = finished(manuscript, brief, editor), editor.left_out
            if letter:
                left_out = (claim for claim in blocked.values() if claim.text not in letter.text)
                advice = notices(replace(brief, refused=set(blocked)), editor.stories)
                return Draft(letter, tuple(left_out), tuple(advice))
            self.authorship = self.authorship.given_way()
        draft = write_letter(brief, self.check)
        earlier = (claim for claim in blocked.values() if claim.text not in draft.letter.text)
        return Draft(draft.letter, (*earlier, *draft.left_out), draft.notices)

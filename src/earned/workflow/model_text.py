"""The calls that all of a model's prose goes through: one repair, and a second opinion."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel

from earned.domain.edits import Proposal
from earned.domain.fact import Fact
from earned.domain.resume import Contact
from earned.domain.writing import LOWERED_VERB_PENALTY, Authorship, Call
from earned.letter.editor import Editor, swapped
from earned.letter.manuscript import Manuscript, paragraphs_of, read_sentences, repairs_schema
from earned.llm.cascade import Cascade, Reply
from earned.llm.facts import numbered, numbered_facts
from earned.verify.second_opinion import SecondOpinion, findings_schema, read_findings

Schema = TypeVar("Schema", bound=BaseModel)

NO_OPINION = "No second opinion could be had, so the local verdicts stand alone."


@dataclass(frozen=True)
class Consultation:
    """Calls about one applicant, each of which shows the model the same numbered facts."""

    cascade: Cascade
    contact: Contact
    facts: Sequence[Fact]
    people: Sequence[str] = ()

    async def ask(
        self, task: str, schema: type[Schema], documents: Mapping[str, str], **values: object
    ) -> Reply[Schema]:
        documents = {"resume": numbered_facts(self.facts), **documents}
        return await self.cascade.ask(
            task, schema, documents, contact=self.contact, people=self.people, values=values
        )

    async def repair(self, manuscript: Manuscript, editor: Editor) -> Manuscript:
        """One call for all that is blocked, if anything is. What it gives is not yet checked."""
        blocked = await to_thread(editor.blocked, manuscript)
        if not blocked:
            return manuscript
        objections = (f"{each.text} Blocked: {' '.join(c.reasons)}" for each, c in blocked.items())
        documents = {
            "draft": "\n\n".join(paragraphs_of(manuscript)),
            "list of blocked sentences": numbered(objections),
        }
        reply = await self.ask("repair", repairs_schema(len(self.facts), len(blocked)), documents)
        changes = {}
        for repair in reply.value.repairs if reply.value else ():
            old = list(blocked)[repair.number - 1]
            standing = {each.text for paragraph in manuscript for each in paragraph}
            new = [
                each for each in read_sentences([repair], self.facts) if each.text not in standing
            ]
            changes[old] = [replace(each, cited=each.cited or old.cited) for each in new] or [old]
        return swapped(manuscript, changes)

    async def second_opinion(
        self, claims: Sequence[str], edits: Sequence[Proposal], employer: Mapping[str, str]
    ) -> SecondOpinion:
        """Only what the verifier passed is sent, so there is nothing that it could unblock."""
        texts = [*claims, *(edit.after for edit in edits)]
        if not texts or not self.cascade.tiers:
            return SecondOpinion()
        reworded = (f"{edit.after} (in place of: {edit.before})" for edit in edits)
        documents = {**employer, "list of statements": numbered([*claims, *reworded])}
        reply = await self.ask("opinion", findings_schema(len(texts)), documents)
        if reply.value is None:
            return SecondOpinion(notice=NO_OPINION)
        return read_findings(reply.value, texts, self.facts)


def first_reading(
    manuscript: Manuscript, editor: Editor, call: Call
) -> tuple[Manuscript, Authorship]:
    """Lowers verbs and scores the draft. `call` is the one that gave it."""
    manuscript = editor.lower_verbs(manuscript)
    fidelity = editor.fidelity(manuscript) - LOWERED_VERB_PENALTY * len(editor.lowered)
    return manuscript, Authorship(
        writer=call.tier,
        why=call.why,
        first_draft_fidelity=round(max(0, fidelity), 4),
        lowered=tuple(editor.lowered),
    )

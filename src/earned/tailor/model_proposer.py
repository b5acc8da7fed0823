"""Edits proposed by a language model. The guards judge them like any others."""

from pydantic import BaseModel, Field

from earned.domain.edits import MAX_EDITS, MAX_PASSAGE_CHARACTERS, Proposal
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.llm.cascade import Cascade
from earned.tailor.impact import score_bullets
from earned.tailor.paths import Slot, editable_slots
from earned.tailor.proposer import RuleProposer


class Item(BaseModel):
    path: str = Field(max_length=120)
    after: str = Field(min_length=1, max_length=MAX_PASSAGE_CHARACTERS // 2)
    rationale: str = Field(max_length=300)


class Edits(BaseModel):
    edits: list[Item] = Field(max_length=MAX_EDITS)


class ModelProposer:
    """The model's edits, then the rules' for the passages that it left alone.

    The model always sees the master, so a second run neither pays again nor edits its own edits.
    """

    def __init__(self, cascade: Cascade, master: Resume) -> None:
        self._cascade, self._master = cascade, master
        self.name = RuleProposer.name
        self.by_model: list[Proposal] = []

    async def propose(self, resume: Resume, job: Job) -> list[Proposal]:
        by_rule = await RuleProposer().propose(resume, job)
        slots = editable_slots(self._master)
        if not slots or not self._cascade.tiers:
            return by_rule
        documents = {"posting": job.text, "resume": _listed(self._master, slots)}
        reply = await self._cascade.ask(
            "edits", Edits, documents, contact=resume.contact, values={"most": MAX_EDITS}
        )
        if reply.value is None:
            return by_rule
        self.name = reply.call.tier
        self.by_model = [_proposal(item, slots) for item in reply.value.edits]
        now = {path: slot.passage.text for path, slot in editable_slots(resume).items()}
        still_open = (each for each in self.by_model if each.before == now.get(each.path, ""))
        proposals: dict[str, Proposal] = {}
        for each in (*still_open, *by_rule):
            proposals.setdefault(each.path, each)
        return list(proposals.values())


def _listed(resume: Resume, slots: dict[str, Slot]) -> str:
    impacts = {each.passage_id: f", impact {each.score}" for each in score_bullets(resume)}
    return "\n".join(
        f"{path} ({slot.place}{impacts.get(slot.passage.id, '')})\n- {slot.passage.text}"
        for path, slot in slots.items()
    )


def _proposal(item: Item, slots: dict[str, Slot]) -> Proposal:
    """Not validated, so that a made-up path reaches the guards and is counted."""
    slot = slots.get(item.path.strip())
    return Proposal.model_construct(
        path=item.path.strip(),
        before=slot.passage.text if slot else "",
        after=" ".join(item.after.replace("**", "").split()).removeprefix("- ")[
            :MAX_PASSAGE_CHARACTERS
        ],
        rationale=" ".join(item.rationale.split()),
    )

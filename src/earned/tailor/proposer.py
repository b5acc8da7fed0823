"""Who proposes edits. The guards trust no proposer, this one included."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from pydantic import ValidationError

from earned.domain.edits import MAX_PASSAGE_CHARACTERS, Proposal
from earned.domain.job import Job
from earned.domain.resume import Resume, SectionKind
from earned.tailor.filler import drop_filler
from earned.tailor.impact import has_figure, rate
from earned.tailor.keywords import Synonym, synonyms
from earned.tailor.paths import Slot, editable_slots
from earned.tailor.phrases import Rewording
from earned.tailor.summary import name_headline_tools
from earned.tailor.verbs import lead_with_verb, tense_of

KEYWORD, WEAK_VERB, LOW_IMPACT, SUMMARY = range(4)
ASK_FOR_FIGURE = "Do you have a true figure for it (how many, how often, what changed)? Add it."

Rule = Callable[[str], Rewording | None]


class Proposer(Protocol):
    name: str

    async def propose(self, resume: Resume, job: Job) -> Sequence[Proposal]:
        """Most valuable first."""


class RuleProposer:
    """Edits that need no judgement: the posting's spelling, a verb for a duty, less filler."""

    name = "rules"

    async def propose(self, resume: Resume, job: Job) -> list[Proposal]:
        slots = list(editable_slots(resume).values())
        prose = "\n".join(slot.passage.text for slot in slots)
        lists = "\n".join(line.text for line in resume.lines())
        unused = synonyms(job, f"{prose}\n{lists}")
        unused = [pair for pair in unused if not (pair.keeps_both and pair.is_said_in(prose))]
        summary_end = resume.lines(SectionKind.SUMMARY)[-1:]
        tenses = {entry.id: tense_of(entry) for entry in resume.entries()}
        ranked = []
        # Bullets first, since a keyword counts for more beside the work that shows it.
        for slot in sorted(slots, key=lambda slot: slot.entry is None):
            if len(slot.passage.text) > MAX_PASSAGE_CHARACTERS / 2:
                continue
            rules: list[tuple[int, Rule]] = [(LOW_IMPACT, drop_filler)]
            if slot.entry:
                rules.append((WEAK_VERB, partial(lead_with_verb, tense=tenses[slot.entry.id])))
            rules.append((KEYWORD, partial(_use_keywords, unused=unused)))
            if slot.passage in summary_end:
                rules.append((SUMMARY, partial(name_headline_tools, resume=resume, job=job)))
            if proposed := _propose(slot, rules):
                ranked.append(proposed)
        return [proposal for _, proposal in sorted(ranked, key=lambda pair: pair[0])]


def _propose(slot: Slot, rules: list[tuple[int, Rule]]) -> tuple[tuple[int, int], Proposal] | None:
    """Every rule's change in one proposal, ranked by its best rule and then by need."""
    text, reasons = slot.passage.text, {}
    for priority, rule in rules:
        if reworded := rule(text):
            text, reasons[priority] = reworded
    if not reasons:
        return None
    rationale = [reasons[priority] for priority in sorted(reasons)]
    if slot.entry and not has_figure(text):
        rationale.append(ASK_FOR_FIGURE)
    try:
        proposal = Proposal(
            path=slot.path, before=slot.passage.text, after=text, rationale=" ".join(rationale)
        )
    except ValidationError:  # The passage holds something that no edit may, such as a control code.
        return None
    return (min(reasons), sum(part.points for part in rate(slot.passage.text))), proposal


def _use_keywords(text: str, unused: list[Synonym]) -> Rewording | None:
    """A bracketed gloss is given once in a resume, and leaves `unused`."""
    reasons = []
    for synonym in list(unused):
        if synonym in unused and (reworded := synonym.reword(text)):
            text = reworded.text
            reasons.append(reworded.reason)
            if synonym.keeps_both:
                unused[:] = [other for other in unused if other.theirs != synonym.theirs]
    return Rewording(text, " ".join(reasons)) if reasons else None

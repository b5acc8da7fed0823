"""Which bullets to lead with, and which to leave out, for one job."""

from collections import Counter
from collections.abc import Iterator

from earned.domain.edits import Hide, Reorder
from earned.domain.fit import POINTS, Fit
from earned.domain.job import Job
from earned.domain.resume import Entry, Passage, Resume
from earned.language.words import keys
from earned.tailor.impact import rate
from earned.tailor.paths import ENTRY_KINDS, Slot, editable_slots

LONG_RESUME_BULLETS = 18
LONG_ROLE_BULLETS = 6
FEWEST_LEFT = 3
MOST_OFFERED_HIDDEN = 8
LEADING_BULLETS = 2
EVIDENCE_WEIGHT = 5
"""Being quoted for a requirement counts as much as sharing this many words with the posting."""


class Relevance:
    def __init__(self, job: Job, fit: Fit) -> None:
        asked = [job.title, *job.duties, *(requirement.text for requirement in job.requirements)]
        self._asked = frozenset().union(*map(keys, asked))
        self._quoted: Counter[str] = Counter()
        for match in fit.requirements:
            for fact in match.evidence:
                self._quoted[fact.id] += POINTS[match.status] * (2 if match.required else 1)

    def is_evidence(self, bullet: Passage) -> bool:
        return self._quoted[bullet.id] > 0

    def of(self, bullet: Passage) -> float:
        shared = len(keys(bullet.text) & self._asked)
        impact = sum(part.points for part in rate(bullet.text)) / 100
        return EVIDENCE_WEIGHT * self._quoted[bullet.id] / 100 + shared + impact


def least_relevant_first(resume: Resume, job: Job, fit: Fit) -> list[str]:
    """Bullet ids; among equals, the one further down the page first."""
    upwards = [bullet for entry in resume.entries()[::-1] for bullet in entry.bullets[::-1]]
    return [bullet.id for bullet in sorted(upwards, key=Relevance(job, fit).of)]


def propose_arrangements(resume: Resume, job: Job, fit: Fit) -> list[Reorder | Hide]:
    relevance = Relevance(job, fit)
    entries = resume.entries(*ENTRY_KINDS)
    reorders = [reorder for entry in entries if (reorder := _reorder(entry, relevance))]
    return [*reorders, *_hides(resume, relevance)]


def _reorder(entry: Entry, relevance: Relevance) -> Reorder | None:
    """Lifts the best evidence to the top when it is buried, and keeps the rest in order."""
    evidence = [bullet for bullet in entry.bullets if relevance.is_evidence(bullet)]
    best = sorted(evidence, key=relevance.of, reverse=True)[:LEADING_BULLETS]
    if not best or any(map(relevance.is_evidence, entry.bullets[:LEADING_BULLETS])):
        return None
    return Reorder(
        entry_id=entry.id,
        place=entry.label,
        before=tuple(bullet.id for bullet in entry.bullets),
        after=tuple(dict.fromkeys(bullet.id for bullet in (*best, *entry.bullets))),
        rationale=f"Lead with “{best[0].text}”, which meets a requirement of this job.",
    )


def _hides(resume: Resume, relevance: Relevance) -> Iterator[Hide]:
    entries = resume.entries(*ENTRY_KINDS)
    left = {entry.id: len(entry.bullets) for entry in entries}
    total = sum(left.values())
    bullet_ids = {bullet.id for entry in entries for bullet in entry.bullets}
    spare: list[Slot] = [
        slot
        for slot in editable_slots(resume).values()
        if slot.passage.id in bullet_ids and not relevance.is_evidence(slot.passage)
    ]
    offered = 0
    for path, place, bullet, entry in sorted(spare, key=lambda slot: relevance.of(slot.passage)):
        count = left[entry.id] if entry else 0
        is_long = count > LONG_ROLE_BULLETS or total - offered > LONG_RESUME_BULLETS
        if entry and is_long and count > FEWEST_LEFT and offered < MOST_OFFERED_HIDDEN:
            left[entry.id] -= 1
            offered += 1
            rationale = "The resume is long, and this meets none of the job's requirements."
            yield Hide(path=path, place=place, before=bullet.text, rationale=rationale)

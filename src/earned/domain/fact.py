"""Facts: the pieces of text that may prove a claim, each with its owner and its place."""

from collections.abc import Iterable
from enum import StrEnum

from earned.domain.base import Model
from earned.domain.resume import Resume, SectionKind


class Origin(StrEnum):
    RESUME = "resume"
    CONFIRMED = "confirmed"
    PUBLIC_WORK = "public_work"
    POSTING = "posting"
    SOURCE = "source"

    @property
    def is_applicant(self) -> bool:
        return self in (Origin.RESUME, Origin.CONFIRMED, Origin.PUBLIC_WORK)


class Fact(Model):
    id: str
    """The id of its passage or, for a heading, of its entry."""
    quote: str
    """Verbatim from its document."""
    origin: Origin
    place: str = ""
    """For people: "Staff Nurse, Mercy Hospital", "Skills", "Posting"."""
    section: SectionKind | None = None
    entry_id: str | None = None

    @property
    def is_heading(self) -> bool:
        return self.id == self.entry_id


class ConfirmedFact(Model):
    """Something the user typed and stands behind, optionally tied to a role."""

    id: str
    text: str
    entry_id: str | None = None
    url: str = ""
    """Set for public work that the user approved as theirs. The text is then our record of it."""


def applicant_facts(resume: Resume, confirmed: Iterable[ConfirmedFact] = ()) -> list[Fact]:
    """Everything that can prove something about the applicant, in the resume's order."""
    facts: list[Fact] = []
    headings: dict[str | None, Fact] = {}
    for section in resume.sections:
        if section.kind in (SectionKind.OBJECTIVE, SectionKind.REFERENCES):
            continue
        name = section.heading or section.kind.title()
        base = Fact(id="", quote="", origin=Origin.RESUME, place=name, section=section.kind)
        facts += [_retold(base, line.id, line.text) for line in section.lines]
        for entry in section.entries:
            within = base.model_copy(update={"place": entry.label or name, "entry_id": entry.id})
            headings[entry.id] = _retold(within, entry.id, entry.heading or entry.label)
            facts.append(headings[entry.id])
            facts += [_retold(within, passage.id, passage.text) for passage in entry.passages]
    letters = resume.contact.name.partition(",")[2].strip()  # "Ana Sample, RN"
    for place, quote in (("Credentials", letters), ("Location", resume.contact.location)):
        facts.append(Fact(id=place.lower(), quote=quote, origin=Origin.RESUME, place=place))
    unplaced = Fact(id="", quote="", origin=Origin.CONFIRMED, place="Your own words")
    for fact in confirmed:
        within = headings.get(fact.entry_id, unplaced)
        public = {"origin": Origin.PUBLIC_WORK, "place": fact.url}
        own = within.model_copy(update=public if fact.url else {"origin": Origin.CONFIRMED})
        facts.append(_retold(own, fact.id, fact.text))
    return [fact for fact in facts if fact.quote]


def _retold(fact: Fact, fact_id: str, quote: str) -> Fact:
    return fact.model_copy(update={"id": fact_id, "quote": quote})

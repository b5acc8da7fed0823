"""The applicant's facts, prepared once for matching against any number of postings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from earned.domain.fact import ConfirmedFact, Fact, applicant_facts
from earned.domain.resume import Entry, Resume, SectionKind
from earned.inference.embeddings import Embedder
from earned.ingest.posting.casing import calmed, is_known_tool
from earned.ingest.posting.cues import cue
from earned.ingest.posting.keywords import keywords
from earned.ingest.posting.qualifications import names_credential
from earned.language.credentials import is_in_progress, is_lapsed
from earned.language.grammar import parts_of_speech
from earned.language.sentences import sentences
from earned.language.wordlists import word_set
from earned.language.words import keys

LISTS = (SectionKind.SKILLS, SectionKind.LANGUAGES, SectionKind.CERTIFICATIONS)
WORK = (SectionKind.EXPERIENCE, SectionKind.PROJECTS, SectionKind.VOLUNTEERING)
RUN_END = re.compile(r"[;|•·](?![^()]{0,80}\))")
ITEM_END = re.compile(r",(?![^()]{0,80}\))")
EVERYDAY_USE = re.compile(r"^ ?(?:Scheduled|Planned|Booked)\b|\bworking on (?!my |an? )")
PART_WAY = re.compile(r"\b\d+ of \d+ (?:credit|semester|hour|unit|module)", re.IGNORECASE)
DENIAL = re.compile(r"\b(?:no|not|never|without|lack|haven['’]t|don['’]t)\b(?! only)[^,;]*", re.I)


@dataclass(frozen=True)
class Mention:
    """A sentence of a fact or an item of its list: the reach of a word like "basic"."""

    text: str
    fact: Fact
    keys: frozenset[str]
    context: frozenset[str]
    """The keys of its entry's title, or of the label on its line of skills."""
    is_slight: bool
    is_held: bool
    """False when in progress or lapsed."""


class Record:
    def __init__(
        self,
        resume: Resume,
        confirmed: Sequence[ConfirmedFact],
        today: date,
        embedder: Embedder | None,
    ) -> None:
        self.today = today
        self.home = resume.contact.location
        self.embedder = embedder
        self._entries: dict[str | None, Entry] = {entry.id: entry for entry in resume.entries()}
        facts = [fact for fact in applicant_facts(resume, confirmed) if fact.id != "location"]
        self.mentions = [mention for fact in facts for mention in self._mentions(fact)]
        self.in_entry: dict[str | None, list[Mention]] = {}
        for mention in self.mentions:
            self.in_entry.setdefault(mention.fact.entry_id, []).append(mention)
        self.roles = [role for role in resume.roles if role.id in self.in_entry]

    def heading_of(self, role: Entry) -> Fact:
        return self.in_entry[role.id][0].fact

    def similarity(self, first: str, second: str) -> float:
        """Closeness in meaning; 0 without a model."""
        return self.embedder.similarity(first, second) if self.embedder else 0.0

    def nearest(self, text: str, texts: Sequence[str]) -> tuple[float, int]:
        """The similarity and the index of the closest of `texts`."""
        if self.embedder is None or not texts:
            return 0.0, 0
        similarities = self.embedder.embed(texts) @ self.embedder.embed([text])[0]
        return float(similarities.max()), int(similarities.argmax())

    @cached_property
    def phrases(self) -> list[tuple[str, Mention]]:
        """The subjects that the resume names, read as a requirement's are."""
        usable = (mention for mention in self.mentions if mention.is_held)
        return [(phrase, mention) for mention in usable for phrase in keywords(mention.text)]

    def _mentions(self, fact: Fact) -> Iterator[Mention]:
        entry = self._entries.get(fact.entry_id)
        context = keys(calmed(entry.title)) if entry and fact.section in WORK else frozenset()
        is_credential = fact.section in (SectionKind.CERTIFICATIONS, SectionKind.EDUCATION)
        unfinished = is_credential and entry is not None and self._is_unfinished(entry, fact)
        for text, label in _parts(fact):
            claimed = text if is_credential or fact.section in WORK else DENIAL.sub("", text)
            labelled = f"{label} {text}"
            pending = (is_credential or names_credential(text)) and (
                _is_pending(labelled, is_prose=not is_credential) or claimed != text
            )
            yield Mention(
                text=text,
                fact=fact,
                keys=_keys(claimed, is_listed=fact.section in LISTS),
                context=keys(label) if fact.section is SectionKind.SKILLS else context,
                is_slight=_is_slight(labelled, fact),
                is_held=not (pending or unfinished),
            )

    def _is_unfinished(self, entry: Entry, fact: Fact) -> bool:
        notes = (passage.text for passage in entry.passages if len(passage.text.split()) <= 6)
        if any(_is_pending(note, is_prose=False) for note in notes):
            return True
        end, now = entry.period.end or entry.period.start or "", self.today.isoformat()
        is_study = fact.section is SectionKind.EDUCATION
        return is_study and (entry.period.current or end > now[: len(end)])


def _is_pending(text: str, *, is_prose: bool) -> bool:
    """In prose, "Scheduled 12 RNs" and "Registered architect working on schools" are not."""
    text = EVERYDAY_USE.sub("", text) if is_prose else text
    return is_in_progress(text) or is_lapsed(text) or bool(PART_WAY.search(text))


def _parts(fact: Fact) -> Iterator[tuple[str, str]]:
    """Each part with the label that covers it, as in "Basic: Rust, Go"."""
    if fact.is_heading:
        yield " ".join(fact.quote.split()), ""
        return
    for run in (run for span in sentences(fact.quote) for run in RUN_END.split(span.text)):
        label = run.partition(":")[0] if ":" in run else ""
        is_grouped = fact.section is SectionKind.SKILLS and _is_category(label, run)
        named = run.partition(":")[2] if is_grouped else run
        items = ITEM_END.split(named) if fact.section in LISTS else [run]
        if fact.section is SectionKind.CERTIFICATIONS:
            items = _whole_credentials(items)
        yield from ((item.strip(), label) for item in items if item.strip())


def _is_category(label: str, run: str) -> bool:
    """ "Infrastructure:" only groups skills; "Excel: macros" and "Spanish: fluent" claim one."""
    names = word_set("words", "names_when_capitalised")
    is_plain = all(
        parts_of_speech(word) and word not in names and not is_known_tool(word)
        for word in re.findall(r"\w{2,}", label)
        if word.lower() != "and"
    )
    return bool(label) and is_plain and "," in run


def _whole_credentials(items: Sequence[str]) -> list[str]:
    """ "BLS, ACLS" is two credentials; "CPA, Ohio Board, expired 2024" is one."""
    joined: list[list[str]] = []
    for item in items:
        is_acronym = re.fullmatch(r" ?[A-Z][A-Z\d+-]{2,}(?: \(.*\))?", item)
        is_own = is_acronym or cue("requirement_words", "credentials").search(item)
        if joined and not is_own:
            joined[-1].append(item)
        else:
            joined.append([item])
    return [",".join(parts) for parts in joined]


def _keys(text: str, *, is_listed: bool) -> frozenset[str]:
    """In a list of skills, "react" and "EXCEL" are the tools."""
    names = word_set("words", "names_when_capitalised")
    recased = {word.title() for word in re.findall(r"\w+", text)} & names if is_listed else set()
    return keys(text) | recased


def _is_slight(text: str, fact: Fact) -> bool:
    if fact.section is SectionKind.INTERESTS:
        return True
    if fact.section is SectionKind.EDUCATION:
        is_studied = re.search(r"(?i)course|module|class|\(basic\)", fact.quote)
        return not fact.is_heading and bool(is_studied)
    key = "slight_at_work" if fact.section in WORK else "slight"
    plain = re.sub(
        r"(?i)(?:basic life|visual basic|(?:machine|deep|reinforcement|e)[ -]learning)", "", text
    )
    return bool(cue("requirement_words", key).search(plain))

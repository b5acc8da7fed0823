"""The resume's best facts for this posting, each as a clause with its worth."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from earned.domain.fit import POINTS, MatchStatus, RequirementMatch
from earned.domain.job import RequirementKind
from earned.domain.resume import Entry, Passage, SectionKind
from earned.language.grammar import verb_base
from earned.language.openings import Tense, phrase_pattern, tense_of
from earned.language.quantities import Unit, quantities
from earned.language.sentences import sentences
from earned.language.words import find_phrase
from earned.letter.brief import Brief, has, subjects
from earned.letter.retelling import retold
from earned.verify.proof.posts import has_ended

KINDS = {SectionKind.EXPERIENCE: 0.0, SectionKind.PROJECTS: -0.5, SectionKind.VOLUNTEERING: -0.5,
         SectionKind.OTHER: -0.6, SectionKind.EDUCATION: -0.7}  # fmt: skip
ASK_WEIGHTS = {
    RequirementKind.SKILL: 1.0,
    RequirementKind.DUTY: 0.8,
    RequirementKind.SOFT_SKILL: 0.3,
}
FEWEST, MOST_CANDIDATES = 3, 40
SAME_STORY = 0.6
RESULT_UNITS = (Unit.PERCENT, Unit.MONEY, Unit.TIMES)
LEANS_ON_CONTEXT = re.compile(r"\S+ (?:\S+ )?(?:it|them|this|these|those|that|the same)\b")
HELPING = re.compile(r"I (?:assist|help|participat|attend|shadow|observ|support(?:ed)? the )")
LOOKING_ON = re.compile(r"I (?:attend|shadow|observ|sat in)")
SETBACK = re.compile(r"\b(?:not|never|pending|cancell?ed|shelved|abandoned|was cut|unsuccessful)\b")
# A clause with no subject, as in "; listed as an author", which no rewording can safely mend.
TELEGRAM = re.compile(r"; \w+ed (?:as|by) ")


@dataclass(frozen=True)
class Story:
    id: str
    clause: str
    """ "I led the migration of…", without its full stop."""
    line: str
    """The resume's own wording."""
    entry: Entry
    kind: SectionKind
    asks: dict[RequirementMatch, float]
    """The requirements it speaks to, and how much each is worth."""
    merit: float
    """What it is worth whatever else is told: figures, recency, likeness to the job."""

    def worth(self, told: Sequence["Story"]) -> float:
        answered = {ask for story in told for ask in story.asks}
        points = (each * (0.35 if ask in answered else 1) for ask, each in self.asks.items())
        return self.merit + sum(each / rank for rank, each in enumerate(sorted(points)[::-1], 1))

    @property
    def is_helping(self) -> bool:
        """A share in someone else's work."""
        return bool(HELPING.match(self.clause))

    @property
    def is_doubtful(self) -> bool:
        """A trial, a setback or looking on: true, but no answer to a need."""
        is_trial = phrase_pattern("cues", "trial").search(self.clause)
        return bool(is_trial or SETBACK.search(self.clause) or LOOKING_ON.match(self.clause))

    @property
    def is_first(self) -> bool:
        """People open a role with what matters most in it."""
        return self.entry.passages[0].text.startswith(self.line)

    @property
    def is_past(self) -> bool:
        return Tense.PAST in tense_of(self.clause.split()[1].rstrip(","))

    @property
    def is_result(self) -> bool:
        return _is_result(self.clause)

    def is_beside(self, other: "Story") -> bool:
        employer = self.entry.organization
        return self.entry is other.entry or (
            bool(employer) and employer == other.entry.organization
        )


def gather(brief: Brief) -> list[Story]:
    """The lines that can be retold, best first."""
    job = brief.job
    wanted = subjects(" ".join((job.title, *job.duties, *(ask.text for ask in job.requirements))))
    found = [
        Story(
            f"{passage.id} {number}",
            clause,
            sentences(passage.text)[number].text,
            entry,
            kind,
            _asks(passage, clause, brief.fit.requirements),
            handicap + _merit(clause, wanted) + _recency(entry, brief.today),
        )
        for kind, handicap in KINDS.items()
        for entry in brief.resume.entries(kind)
        if not has("pauses", entry.title)
        for passage, number, clause in _clauses(entry, kind)
    ]
    return sorted(found, key=lambda story: -story.worth(()))[:MOST_CANDIDATES]


def untold(stories: Sequence[Story], told: Sequence[Story], brief: Brief) -> list[Story]:
    """Those that could still be told, best first."""
    said = (brief.answers.proud_of, *(story.clause for story in told))
    return [
        story
        for story in stories
        if story.id not in brief.refused and not any(_is_repeat(story.clause, s) for s in said)
    ]


def _is_repeat(first: str, second: str) -> bool:
    ours, theirs = subjects(first), subjects(second)
    shared_figures = _figures(first) & _figures(second)
    needed = SAME_STORY / (2 if shared_figures else 1) * min(len(ours), len(theirs))
    return first == second or len(ours & theirs) >= max(needed, 1 if shared_figures else 2)


def _figures(text: str) -> set[tuple[float, Unit]]:
    return {(each.value, each.unit) for each in quantities(text) if each.value > 5}


def _clauses(entry: Entry, kind: SectionKind) -> Iterator[tuple[Passage, int, str]]:
    lines = [
        (passage, number, span.text)
        for passage in entry.passages
        for number, span in enumerate(sentences(passage.text))
    ]
    openers = [text.partition(" ")[0].strip(",").lower() for *_, text in lines]
    tenses = [tense_of(word) for word in openers]
    among_deeds = len(lines) > 1 and sum(map(bool, tenses)) > 0.6 * len(lines)
    third_person = [
        bool(t) and word == f"{verb_base(word)}s" for word, t in zip(openers, tenses, strict=True)
    ]
    is_undated_past = not entry.period.current and Tense.PAST in tenses
    for (passage, number, text), is_third in zip(lines, third_person, strict=True):
        # A lone "Serves 40 clinics" describes the employer, and in a project the product.
        describes = is_third and (kind is SectionKind.PROJECTS or sum(third_person) < 2)
        is_cut_off = text.endswith("!") and not passage.text.endswith(text)  # As at "Yahoo!".
        if describes or is_cut_off or (number and LEANS_ON_CONTEXT.match(text.removeprefix("I "))):
            continue
        is_over = has_ended(entry) or is_undated_past
        if clause := retold(text, is_over=is_over, among_deeds=among_deeds):
            yield passage, number, clause


def _asks(
    passage: Passage, clause: str, matches: Sequence[RequirementMatch]
) -> dict[RequirementMatch, float]:
    asks = {}
    for position, match in enumerate(matches):
        if match.status is MatchStatus.MISSING or match.kind not in ASK_WEIGHTS:
            continue
        cited = [fact.id for fact in match.evidence]
        is_named = any(find_phrase(keyword, clause) for keyword in match.found_keywords)
        is_cited = passage.id in cited and (is_named or len(sentences(passage.text)) == 1)
        if is_cited or is_named:
            closeness = 1 if is_cited and cited[0] == passage.id else 0.7
            importance = (1 if match.required else 0.6) * (1 - 0.3 * position / len(matches))
            asks[match] = (
                ASK_WEIGHTS[match.kind] * POINTS[match.status] / 100 * closeness * importance
            )
    return asks


def _is_result(clause: str) -> bool:
    """Whether it measures a difference made: "from 4 hours to 25 minutes", "by 22%", "$2M"."""
    figures = [each for each in quantities(clause) if each.unit is not Unit.YEAR]
    is_span = len(figures) > 1 and re.search(r"\bfrom .{1,30} to ", clause)
    # "100% test coverage" is a boast more often than a measurement.
    return bool(is_span) or any(e.unit in RESULT_UNITS and e.text != "100%" for e in figures)


def _merit(clause: str, wanted: frozenset[str]) -> float:
    figures = [each for each in quantities(clause) if each.unit is not Unit.YEAR]
    opening = clause.removeprefix("I ")
    is_passive = not clause.startswith("I ") or opening.startswith(("am ", "was "))
    length = len(clause.split())
    return (
        0.25 * min(len(subjects(clause) & wanted), 5)
        + 0.5 * bool(figures)
        + 0.5 * _is_result(clause)
        - 0.5 * is_passive
        - 0.3 * bool(HELPING.match(clause))
        - 0.3
        * (
            has("puffery", clause)
            or bool(phrase_pattern("tailoring", "vague_words").search(clause))
        )
        - 1.5 * bool(SETBACK.search(clause))
        - 1.5 * bool(TELEGRAM.search(clause))
        - 0.4 * bool(phrase_pattern("cues", "trial").search(clause))
        - 0.5 * (length < 7)
        - 0.05 * max(length - 30, 0)
    )


def _recency(entry: Entry, today: date) -> float:
    months = entry.period.months(today)
    if not months:
        return 0.2
    years_ago = today.year + today.month / 12 - months.stop / 12
    return max(0.6 - 0.1 * years_ago, -0.6)

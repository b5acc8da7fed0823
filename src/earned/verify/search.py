"""Evidence search: the few facts that a sentence's clauses rest on, if they rest on any."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from earned.domain.fact import Fact
from earned.inference.embeddings import Embedder
from earned.language.credentials import degrees
from earned.language.quantities import Quantity, Unit, quantities
from earned.language.words import keys, words
from earned.verify.evidence import Evidence
from earned.verify.figures import AS_WRITTEN, working
from earned.verify.places import Place

WORD_WEIGHT = 0.16
FIGURE_WEIGHT = 0.2
HEADING_WEIGHT = 0.2
PLACE_WEIGHT = 0.12
HOLDER_BONUS = 0.25
SENTENCE_WEIGHT = 0.45
EMPLOYER_HANDICAP = 0.15
MOST_EMPLOYER_FACTS = (1, 3)
PREMISE_CHARACTERS = 400
LONG_SENTENCE = 230
WEAKEST_SHARE_OF_BEST = 0.42
ADDRESSES_EMPLOYER = re.compile(
    r"\b(?:your?|posting|advert\w*|(?:this|the) (?:role|position))\b", re.I
)
ANY_DEGREE = re.compile(r"\b(?:degree|graduated|graduating)\b")

Scores = NDArray[np.float32]


class Search:
    def __init__(self, evidence: Evidence, embedder: Embedder | None) -> None:
        self._evidence, self._embedder = evidence, embedder
        self._facts = evidence.facts
        self._is_employer = np.array([not fact.origin.is_applicant for fact in self._facts], bool)
        name = words(evidence.job.company) if evidence.job else ()
        self._company = _leading_words([word.text for word in name])
        texts = [f.quote if f.origin.is_applicant else self._as_you(f.quote) for f in self._facts]
        self._by_key: dict[str, list[int]] = {}
        for index, text in enumerate(texts):
            for key in keys(text):
                self._by_key.setdefault(key, []).append(index)
        self._with_figures = [n for n, fact in enumerate(self._facts) if quantities(fact.quote)]
        headings = {fact.entry_id: n for n, fact in enumerate(self._facts) if fact.is_heading}
        self._heading = [headings.get(fact.entry_id, n) for n, fact in enumerate(self._facts)]
        self._vectors = embedder.embed(texts) if embedder else None

    def find(
        self, sentence: str, clauses: Sequence[tuple[str, Place]], also: Sequence[Fact] = ()
    ) -> tuple[list[Fact], list[Fact | None]]:
        """The facts for the sentence, best first, and the applicant's nearest for each clause."""
        if not self._facts:
            return [], [None] * len(clauses)
        sentence = self._as_you(sentence)
        is_addressed = bool(ADDRESSES_EMPLOYER.search(sentence))
        handicap = self._is_employer * (0 if is_addressed else EMPLOYER_HANDICAP)
        whole = self._scores(sentence) - handicap
        rows = [
            self._scores(self._as_you(text))
            - handicap
            + SENTENCE_WEIGHT * whole
            + self._within(place)
            for text, place in clauses
        ]
        own = len(self._evidence.applicant)
        nearest = [self._facts[int(row[:own].argmax())] if own else None for row in rows]
        best, *rest = (self._facts[index] for index in self._ranked(sentence, whole, rows))
        wanted = [best, *also, *rest]
        room = PREMISE_CHARACTERS + 2 * min(len(sentence), LONG_SENTENCE)
        return self._within_budget(wanted, room, MOST_EMPLOYER_FACTS[is_addressed]), nearest

    def likeness(self, clause: str, sentence: str) -> dict[str, float]:
        """How like the clause each entry is, by its heading and its nearest line."""
        scores = self._scores(clause) + SENTENCE_WEIGHT * self._scores(self._as_you(sentence))
        likeness: dict[str, float] = {}
        for fact, score, heading in zip(self._facts, scores, self._heading, strict=True):
            if fact.entry_id:
                both = float(score + scores[heading])
                likeness[fact.entry_id] = max(both, likeness.get(fact.entry_id, both))
        return likeness

    def _as_you(self, text: str) -> str:
        """The employer's name is in all its facts, so it tells none of them apart."""
        return self._company.sub("you", text)

    def _holders(self, claimed: Quantity) -> Scores:
        weights = np.zeros(len(self._facts), np.float32)
        for index in self._with_figures:
            if how := working(claimed, self._facts[index].quote):
                weights[index] = 1 if how == AS_WRITTEN else 0.6
        is_common = claimed.value < 3 or claimed.unit is Unit.YEAR
        return weights * np.float32(FIGURE_WEIGHT / (2 if is_common else 1))

    def _scores(self, text: str) -> Scores:
        overlap = np.zeros(len(self._facts), np.float32)
        for key in sorted(keys(text) & self._by_key.keys()):
            overlap[self._by_key[key]] += self._evidence.rarity[key]
        scores: Scores = WORD_WEIGHT * overlap ** np.float32(0.8)
        for claimed in quantities(text):
            scores += self._holders(claimed)
        if self._embedder and self._vectors is not None:
            scores += self._vectors @ self._embedder.embed([text])[0]
        # A clause that describes a role is nearer to that role's bullets.
        scores += HEADING_WEIGHT * np.maximum(scores[self._heading] - scores, 0)
        return scores

    def _within(self, place: Place) -> Scores:
        return np.array(
            [PLACE_WEIGHT * (fact.entry_id in place) for fact in self._facts], np.float32
        )

    def _ranked(self, sentence: str, whole: Scores, rows: list[Scores]) -> Iterator[int]:
        """Each clause's best fact, then one for each word still unexplained, then runners-up."""
        best = np.max(rows, axis=0)
        orders = [
            np.argsort(-row, kind="stable")[:5] for row in sorted(rows, key=lambda r: -r.max())
        ]
        leaders = [int(whole.argmax()), *(int(order[0]) for order in orders)]
        leaders += self._graduations(sentence, best)
        yield from leaders
        own = len(self._evidence.applicant)
        if own:
            leaders.append(int(best[:own].argmax()))
            yield leaders[-1]
        explained = {
            key
            for index in leaders
            if index < own
            for fact in self._evidence.with_heading(self._facts[index])
            for key in keys(fact.quote)
        }
        holders = {
            max(self._by_key[key], key=lambda index: (index < own, best[index]))
            for key in keys(sentence) & self._by_key.keys() - explained
        }
        for claimed in quantities(sentence):
            shown = self._holders(claimed) > 0
            if shown.any() and not shown[leaders].any():
                holders.add(int(np.where(shown, best, -1).argmax()))
        runners_up = [int(i) for rank in zip_longest(*orders) for i in rank if i is not None]
        floor = WEAKEST_SHARE_OF_BEST * best.max()
        bonus = dict.fromkeys(holders, HOLDER_BONUS)
        candidates = {*holders, *(index for index in runners_up if best[index] >= floor)}
        yield from sorted(candidates, key=lambda index: (-best[index] - bonus.get(index, 0), index))

    def _graduations(self, sentence: str, scores: Scores) -> Iterator[int]:
        """ "A bachelor's degree" shares no word with "B.A. English"."""
        levels = sorted({int(mention.level) for mention in degrees(sentence)})
        for level in levels or [0] * bool(ANY_DEGREE.search(sentence)):
            holders = [
                index
                for index, fact in enumerate(self._evidence.applicant)
                if any(level in (held.level, 0) for held in degrees(fact.quote))
            ]
            if holders:
                yield max(holders, key=lambda index: scores[index])

    def _within_budget(self, wanted: list[Fact], room: int, employer_facts: int) -> list[Fact]:
        chosen: list[Fact] = []
        shown: set[Fact] = set()
        for fact in dict.fromkeys(wanted):
            needed = set(self._evidence.with_heading(fact)) - shown
            cost = sum(len(each.quote) for each in needed)
            if (cost > room and len(chosen) > 1) or not (
                fact.origin.is_applicant or employer_facts
            ):
                continue
            chosen.append(fact)
            shown |= needed
            room -= cost
            employer_facts -= not fact.origin.is_applicant
        return chosen


def _leading_words(name: list[str]) -> re.Pattern[str]:
    """Matches a name or its first words: "Larkspur Children's Hospital", "Larkspur"."""
    name = name[1:] if name[:1] == ["The"] else name
    if not name:
        return re.compile(r"(?!)")
    rest = "".join(rf"(?:(?:['’]s)?\W{{1,3}}{re.escape(word)}" for word in name[1:])
    return re.compile(rf"\b{re.escape(name[0])}{rest}{')?' * len(name[1:])}\b")

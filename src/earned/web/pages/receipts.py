"""A checked letter laid beside its documents, with each quoted passage tied to its sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from earned.domain.claim import Claim
from earned.domain.fact import Fact
from earned.domain.views import CheckedText
from earned.export.report import checkable, stretches


class Run(NamedTuple):
    """A piece of a document, and the numbers of the sentences that rest on it."""

    text: str
    numbers: tuple[int, ...] = ()


class Receipts:
    def __init__(self, checked: CheckedText) -> None:
        self.checked, self.claims = checked, checkable(checked.check)
        self.verified = sum(not claim.blocked for claim in self.claims)
        self.stretches = list(stretches(checked.text, self.claims))
        self.questions = {each.claim: each for each in checked.interview.questions}
        self.flagged = {each.claim.start: each for each in checked.blocked if each.in_letter}
        self._numbers = {claim.start: number for number, claim in enumerate(self.claims, start=1)}
        self._cited: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, claim in enumerate(self.claims, start=1):
            for fact in claim.evidence:
                self._cited[self.holder(fact)][fact.quote].append(number)

    def number(self, claim: Claim) -> int:
        return self._numbers[claim.start]

    def citing(self, holder: str) -> tuple[int, ...]:
        """The sentences that rest on any part of a passage, heading or employer's document."""
        return tuple(number for numbers in self._cited[holder].values() for number in numbers)

    def runs(self, holder: str, text: str) -> Iterator[Run]:
        """All of the text, cut where a quote starts or ends."""
        position = 0
        for start, quote in sorted((text.find(quote), quote) for quote in self._cited[holder]):
            if start >= position:
                yield Run(text[position:start])
                yield Run(quote, tuple(self._cited[holder][quote]))
                position = start + len(quote)
        yield Run(text[position:])

    @staticmethod
    def holder(fact: Fact) -> str:
        """An applicant's fact has its passage's id; an employer's is placed by its document."""
        return fact.id if fact.origin.is_applicant else fact.place

    @property
    def opening(self) -> int:
        """The sentence to show first: a blocked one, or else the first that retells a bullet."""
        ranks = {
            number: (not claim.blocked, not _is_one_bullet(claim.evidence))
            for number, claim in enumerate(self.claims, start=1)
        }
        return min(ranks, key=ranks.__getitem__, default=0)


def _is_one_bullet(evidence: Sequence[Fact]) -> bool:
    return len(evidence) == 1 and bool(evidence[0].entry_id) and not evidence[0].is_heading

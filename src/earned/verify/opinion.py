"""The entailment model's view of a statement, as citations or as an objection."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from earned.domain.claim import Objection, Rule
from earned.domain.fact import Fact
from earned.verify.premise import Echo, Piece, hypothesis, premise
from earned.verify.statement import Statement

if TYPE_CHECKING:
    from earned.inference.entailment import Entailment, Judgement

BLOCKING_DOUBT = 0.5
NEUTRAL_ODDS = 4
CITED = 0.5
MOST_CITATIONS = 4


@dataclass(frozen=True)
class Opinion:
    """With neither evidence nor objections, the statement claims nothing."""

    evidence: tuple[Fact, ...] = ()
    objections: tuple[Objection, ...] = ()

    @classmethod
    def unchecked(cls, cause: str) -> "Opinion":
        reason = f"This could not be checked: {cause}."
        return cls(objections=(Objection(rule=Rule.UNCHECKED, reason=reason),))


TOO_LONG = Opinion.unchecked("it is too long; split it into shorter sentences")


def opinion(statement: Statement, model: "Entailment") -> Opinion:
    facts, sentence = premise(statement), hypothesis(statement)
    judged = model.judge([piece.hinted for piece in facts], [piece.hinted for piece in sentence])
    if judged is None:
        return TOO_LONG
    pieces = facts + sentence
    if doubt(judged, pieces) >= BLOCKING_DOUBT:
        reason = _reason(_most_doubted(pieces, judged.false_words), statement)
        return Opinion(objections=(Objection(rule=Rule.ENTAILMENT, reason=reason),))
    if judged.neutral > NEUTRAL_ODDS * judged.supported:
        return Opinion()
    return Opinion(evidence=_citations(facts, judged.cited_words, statement))


def doubt(judged: "Judgement", pieces: Sequence[Piece]) -> float:
    """The mean of the model's doubt about the whole sentence and about its worst word."""
    worst = max(p for piece, p in zip(pieces, judged.false_words, strict=True) if piece.start >= 0)
    return (judged.fabricated + worst) / 2


def _most_doubted(pieces: Sequence[Piece], doubts: Sequence[float]) -> list[Piece]:
    """The run of words around the worst one."""
    said = [(piece, p) for piece, p in zip(pieces, doubts, strict=True) if piece.start >= 0]
    worst = max(p for _, p in said)
    runs = (list(run) for _, run in groupby(said, key=lambda item: item[1] >= 0.6 * worst))
    return [piece for piece, _ in max(runs, key=lambda run: max(p for _, p in run))]


def _reason(doubted: list[Piece], statement: Statement) -> str:
    words = " ".join(piece.text for piece in doubted).strip(",.;:")
    echoes = {piece.echo for piece in doubted} - {Echo.NOT_JUDGED}
    if statement.edited:
        return f"The original does not say “{words}”."
    if statement.found and not statement.found[0].origin.is_applicant:
        return f"Neither your resume nor the employer's own words show “{words}”."
    if echoes and echoes <= {Echo.IN_FOUND_EMPLOYER_FACT, Echo.ONLY_EMPLOYER}:
        return f"“{words}” comes from the employer's text; your resume does not show it."
    if echoes and max(echoes) <= Echo.ELSEWHERE_IN_RESUME:
        return f"Your resume does not connect “{words}” with the rest of this sentence."
    return f"Your resume does not show “{words}”."


def _citations(
    facts: Sequence[Piece], cited: Sequence[float], statement: Statement
) -> tuple[Fact, ...]:
    by_fact: dict[Fact, list[float]] = {}
    for piece, p in zip(facts, cited, strict=False):
        if piece.fact:
            by_fact.setdefault(piece.fact, []).append(p)
    means = {fact: sum(values) / len(values) for fact, values in by_fact.items()}
    ranked = sorted(means, key=lambda fact: -means[fact])
    lines = [f for f in ranked if not f.is_heading and means[f] >= CITED][:MOST_CITATIONS]
    # The model is not taught when a heading is idle, so the sentence must draw on it.
    named = {piece.fact for piece in facts if piece.echo is Echo.IN_SENTENCE}
    timed = {entry.id for f in statement.figures if f.stretch for entry in f.stretch.entries}
    nearest = {clause.nearest for clause in statement.clauses}
    headings = [f for f in ranked if f.is_heading and (f in named | nearest or f.id in timed)]
    return tuple([*lines, *headings[:MOST_CITATIONS]] or ranked[:1])

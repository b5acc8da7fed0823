"""Examples as token rows. A line's variants stay together, so a step sees true beside false."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor

from earned.inference.encoding import NO_WORD, Encoded, Encoder
from earned.verify.premise import Piece, hypothesis, premise
from earned.verify.proof import prove
from earned.verify.rules.all import objections
from training.examples import Example

CLASSES = ("supported", "neutral", "fabricated")
IGNORED = -1


@dataclass(frozen=True)
class Row:
    encoded: Encoded
    label: int
    false: tuple[int, ...]
    """For each token of the sentence, whether it is in a false span."""
    cited: tuple[int, ...]
    """For each token of a fact, whether the sentence rests on that fact."""


Group = tuple[Row, ...]


def row(example: Example, encoder: Encoder) -> Row:
    facts, sentence = premise(example.statement), hypothesis(example.statement)
    encoded = encoder.encode([p.hinted for p in facts], [p.hinted for p in sentence])
    pieces = [None if word == NO_WORD else (facts + sentence)[word] for word in encoded.words]
    return Row(
        encoded,
        CLASSES.index(example.variant.label),
        tuple(is_false(piece, example) for piece in pieces),
        tuple(is_cited(piece, example) for piece in pieces),
    )


def is_false(piece: Piece | None, example: Example) -> int:
    if piece is None or piece.start < 0:
        return IGNORED
    middle = piece.start + (len(piece.text.rstrip(",.;:")) - 1) / 2
    return any(start <= middle < end for start, end in example.variant.false_spans)


def is_cited(piece: Piece | None, example: Example) -> int:
    if piece is None or piece.fact is None or not example.line.evidence:
        return IGNORED
    if any(key in piece.fact.quote for key in example.line.evidence):
        return 1
    # Lines cite a heading only when the claim is about it, so its absence says nothing.
    return IGNORED if piece.fact.is_heading else 0


def lacks_evidence(example: Example) -> bool:
    """Teaching "supported" without the support in view would teach the model to trust."""
    shown = [piece.fact.quote for piece in premise(example.statement) if piece.fact]
    sources = [
        [fact for fact in example.statement.evidence.facts if key in fact.quote]
        for key in example.line.evidence
    ]
    return example.variant.label == "supported" and any(
        facts and not any(fact.is_heading or fact.quote in shown for fact in facts)
        for facts in sources
    )


def is_settled(example: Example) -> bool:
    """The verifier never asks the model about what a rule blocks or proves."""
    proof = prove(example.statement)
    return bool(proof and proof.is_final) or any(objections(example.statement))


def groups(examples: Iterable[Example], encoder: Encoder) -> Iterator[Group]:
    for _, line in groupby(examples, key=lambda example: id(example.line)):
        useful = (each for each in line if not (lacks_evidence(each) or is_settled(each)))
        if rows := tuple(row(example, encoder) for example in useful):
            yield rows


def padded(values: tuple[int, ...], filler: int = 0) -> Tensor:
    # Few distinct shapes let the matrix kernels be reused.
    return torch.tensor([[*map(int, values), *[filler] * (-len(values) % 8)]])

"""Hinted words into the entailment model's inputs. Training uses the same code."""

import json
from base64 import b64decode
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earned.inference import base_model

START, SEPARATOR, UNKNOWN = 1, 2, 3
NO_WORD = -1

HintedWord = tuple[str, int, int]
"""A word with its two hints: the part of the input it is in, and where else it occurs."""


class Encoded(NamedTuple):
    tokens: tuple[int, ...]
    parts: tuple[int, ...]
    echoes: tuple[int, ...]
    words: tuple[int, ...]
    """For each token, the index of its word in the premise followed by the hypothesis."""


class Encoder:
    def __init__(self, pieces: bytes) -> None:
        """`pieces` is a `vocabulary()`."""
        from sentencepiece import SentencePieceProcessor

        self._tokens = lru_cache(maxsize=20_000)(SentencePieceProcessor(model_proto=pieces).encode)

    def encode(self, premise: Sequence[HintedWord], hypothesis: Sequence[HintedWord]) -> Encoded:
        rows = [(START, 0, 0, NO_WORD)]
        for offset, side in ((0, premise), (len(premise), hypothesis)):
            for index, (text, part, echo) in enumerate(side, start=offset):
                rows += [(token, int(part), int(echo), index) for token in self._tokens(text)]
            rows.append((SEPARATOR, 0, 0, NO_WORD))
        return Encoded(*zip(*rows, strict=True))


def vocabulary() -> bytes:
    """The published vocabulary in SentencePiece, since `tokenizers` takes 120 MB more to hold it.

    Control pieces are never matched, so a "[SEP]" typed by a user stays text.
    """
    from sentencepiece import sentencepiece_model_pb2

    published = json.loads(base_model.TOKENIZER.fetch().read_bytes())
    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    for piece, score in published["model"]["vocab"]:
        model.pieces.add(piece=piece, score=score)
    for control in model.pieces[:UNKNOWN]:
        control.type = control.CONTROL
    model.pieces[UNKNOWN].type = model.SentencePiece.UNKNOWN
    steps = {step["type"]: step for step in published["normalizer"]["normalizers"]}
    model.normalizer_spec.precompiled_charsmap = b64decode(
        steps["Precompiled"]["precompiled_charsmap"]
    )
    return bytes(model.SerializeToString())


def position_rows(length: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """DeBERTa's position-table row for each key-minus-query distance from 1 - length to length,
    and for each query-minus-key distance."""
    distance = -np.arange(1 - length, length + 1)
    near = base_model.POSITION_BUCKETS // 2
    size = np.maximum(np.abs(distance), near)
    far = np.ceil(np.log(size / near) / np.log((base_model.MAX_TOKENS - 1) / near) * (near - 1))
    bucket = np.where(np.abs(distance) <= near, distance, (far + near) * np.sign(distance))
    rows = np.clip(bucket + base_model.POSITION_BUCKETS, 0, 2 * base_model.POSITION_BUCKETS - 1)
    return rows.astype(np.int64), np.roll(rows[::-1], -1).astype(np.int64)

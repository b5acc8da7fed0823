"""Hinted words into the entailment model's inputs. Training uses the same code."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earned.inference import base_model

START, SEPARATOR = 1, 2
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
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(base_model.TOKENIZER.fetch())).compile()
        self._tokens = lru_cache(maxsize=20_000)(self._tokenize)

    def encode(self, premise: Sequence[HintedWord], hypothesis: Sequence[HintedWord]) -> Encoded:
        rows = [(START, 0, 0, NO_WORD)]
        for offset, side in ((0, premise), (len(premise), hypothesis)):
            for index, (text, part, echo) in enumerate(side, start=offset):
                rows += [(token, int(part), int(echo), index) for token in self._tokens(text)]
            rows.append((SEPARATOR, 0, 0, NO_WORD))
        return Encoded(*zip(*rows, strict=True))

    def _tokenize(self, word: str) -> list[int]:
        # A "[SEP]" typed by a user stays text.
        encoding = self._tokenizer.encode(
            word, add_special_tokens=False, encode_special_tokens=True, padding=None
        )
        return list(encoding.ids)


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

"""The tuned entailment model."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earned.inference import base_model
from earned.inference.encoding import NO_WORD, Encoded, Encoder, HintedWord, position_rows
from earned.inference.runtime import frugal_run, open_session
from earned.inference.weights import VOCABULARY_NAME, WEIGHTS_NAME, prepared_graph, word_vectors


class Judgement(NamedTuple):
    """Probabilities. The last two have one for each word of the premise, then the hypothesis."""

    supported: float
    neutral: float
    fabricated: float
    false_words: tuple[float, ...]
    cited_words: tuple[float, ...]


class Entailment:
    """Raises `ModelUnavailableError` when made without its files."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        graph = prepared_graph(notify)
        self._session = open_session(graph, threads=0)
        self._weights = graph.with_name(WEIGHTS_NAME)
        self._encoder = Encoder(graph.with_name(VOCABULARY_NAME).read_bytes())
        self._judged = lru_cache(maxsize=1024)(self._run)

    def judge(
        self, premise: Sequence[HintedWord], hypothesis: Sequence[HintedWord]
    ) -> Judgement | None:
        """None if the pair is too long to read. Each pair runs alone, and only once."""
        encoded = self._encoder.encode(premise, hypothesis)
        if len(encoded.tokens) > base_model.MAX_TOKENS:
            return None
        return self._judged(encoded, len(premise) + len(hypothesis))

    def _run(self, encoded: Encoded, word_count: int) -> Judgement:
        parts, echoes, words = (np.array(field, np.int64) for field in encoded[1:])
        rows, mirrored = position_rows(len(encoded.tokens))
        inputs = {"vectors": word_vectors(self._weights, encoded.tokens), "part_hints": parts}
        inputs |= {"echo_hints": echoes, "rows": rows, "mirrored": mirrored}
        sentence, token = self._session.run(None, inputs, frugal_run())
        odds = np.exp(sentence[0] - sentence.max())
        supported, neutral, fabricated = (odds / odds.sum()).tolist()
        by_word = np.zeros((word_count, 2))
        np.maximum.at(by_word, words[words != NO_WORD], 1 / (1 + np.exp(-token[words != NO_WORD])))
        false_words, cited_words = map(tuple, by_word.T.tolist())
        return Judgement(supported, neutral, fabricated, false_words, cited_words)

"""Sentence embeddings from all-MiniLM-L6-v2."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from earned.domain.limits import CACHED_TEXTS
from earned.inference.files import ModelFile
from earned.inference.runtime import open_session

_file = partial(ModelFile, "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
GRAPH = _file(
    "onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
)
TOKENIZER = _file(
    "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
DIMENSIONS = 384

Vectors = NDArray[np.float32]


class Embedder:
    """Raises `ModelUnavailableError` when made without its files."""

    def __init__(self) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(TOKENIZER.fetch())).compile()
        self._session = open_session(GRAPH.fetch(), threads=1)
        self._vector = lru_cache(maxsize=CACHED_TEXTS)(self._embed_one)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, one row a text, so `a @ b.T` gives cosine similarities."""
        rows = [self._vector(text) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(texts), DIMENSIONS)

    def similarity(self, first: str, second: str) -> float:
        return float(self._vector(first) @ self._vector(second))

    def _embed_one(self, text: str) -> Vectors:
        # One text a run: quantisation scales are per batch, and a result must not depend on one.
        ids = np.array([self._tokenizer.encode(text, padding=None).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

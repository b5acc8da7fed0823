"""Builds the entailment model's weights file: the base, with the adapter merged, in 8 bits.

The shipped graph holds no weights, only offsets into this file, in the order yielded here.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from earned.domain.errors import ModelUnavailableError
from earned.inference import base_model
from earned.inference.encoding import vocabulary

ADAPTER = Path(__file__).with_name("data") / "adapter.safetensors"
GRAPH = ADAPTER.with_name("entailment.onnx")
WEIGHTS_NAME = "weights.bin"
VOCABULARY_NAME = "vocabulary.model"
ALIGNMENT = 4096
BLOCK = 64
LARGEST_WEIGHT = 64
"""Processors without VNNI add pairs of products in 16 bits, which larger weights overflow."""

Array = NDArray[Any]


def prepared_graph(notify: Callable[[str], None]) -> Path:
    """The graph beside its weights and vocabulary. An interrupted build leaves nothing in use."""
    folder = _folder()
    root = folder.parent
    if not folder.is_dir():
        try:
            root.mkdir(parents=True, exist_ok=True)
            with FileLock(root / "lock"):
                if not folder.is_dir():
                    _build(root / "partial", notify)
                    (root / "partial").rename(folder)
        except OSError as error:
            raise ModelUnavailableError(
                f"The checking model could not be written to {root} ({error.strerror}); "
                "free some space there or set HF_HOME."
            ) from error
    return folder / GRAPH.name


def laid_out(base: Path, adapter: Path) -> Iterator[tuple[str, int, Array]]:
    """Each tensor's name, offset and data, one at a time to keep memory low."""
    offset = 0
    for name, array in _tensors(base, load_file(adapter)):
        yield name, offset, np.ascontiguousarray(array)
        offset += -(-array.nbytes // ALIGNMENT) * ALIGNMENT


def word_vectors(weights: Path, tokens: Iterable[int]) -> Array:
    """From the head of the file. Mapped instead, each would draw up to 2 MB into memory."""
    rows, size = bytearray(), base_model.WIDTH * np.dtype(np.float16).itemsize
    with weights.open("rb", buffering=0) as file:
        for token in tokens:
            file.seek(token * size)
            rows += file.read(size)
    return np.frombuffer(rows, np.float16).reshape(-1, base_model.WIDTH)


def is_prepared() -> bool:
    return _folder().is_dir()


def _folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE) / "earned" / _fingerprint()


@cache
def _fingerprint() -> str:
    return hashlib.sha256(ADAPTER.read_bytes() + GRAPH.read_bytes()).hexdigest()[:16]


def _build(folder: Path, notify: Callable[[str], None]) -> None:
    fetching = "Fetching the checking model (380 MB, once)"
    notify(fetching)
    base = base_model.WEIGHTS.fetch(lambda percent: notify(f"{fetching}: {percent}%"))
    notify("Preparing the checking model (once)")
    folder.mkdir(exist_ok=True)
    shutil.copyfile(GRAPH, folder / GRAPH.name)
    (folder / VOCABULARY_NAME).write_bytes(vocabulary())
    with (folder / WEIGHTS_NAME).open("wb") as file:
        for _, offset, array in laid_out(base, ADAPTER):
            file.seek(offset)
            file.write(array.data)
        file.flush()
        os.fsync(file.fileno())


def _tensors(base: Path, adapter: dict[str, Array]) -> Iterator[tuple[str, Array]]:
    adapter = {name: array.astype(np.float32) for name, array in adapter.items()}
    with safe_open(base, "numpy") as file:

        def read(name: str) -> Array:
            return np.asarray(file.get_tensor(name), np.float32)

        def pair(name: str, source: str) -> list[tuple[str, Array]]:
            return [(f"{name}.{part}", read(f"{source}.{part}")) for part in ("weight", "bias")]

        yield "words", file.get_tensor("deberta.embeddings.word_embeddings.weight")
        yield from pair("words.norm", "deberta.embeddings.LayerNorm")
        yield "rotation", _rotation()
        yield from pair("pooler", "pooler.dense")
        yield from sorted(item for item in adapter.items() if not item[0][0].isdigit())
        positions = _normalised(read("deberta.encoder.rel_embeddings.weight"))
        positions = positions * read("deberta.encoder.LayerNorm.weight")
        positions += read("deberta.encoder.LayerNorm.bias")
        for number in range(base_model.LAYERS):
            layer = f"deberta.encoder.layer.{number}"
            for linear in base_model.LINEAR_LAYERS:
                name = f"{number}.{linear}"
                weight, bias = (array for _, array in pair(name, f"{layer}.{linear}"))
                if linear in base_model.LINEAR_LAYERS[:2]:
                    yield f"{name}.positions", (positions @ weight.T + bias).astype(np.float16)
                if f"{name}.up" in adapter:
                    weight = weight + adapter[f"{name}.up"] @ adapter[f"{name}.down"]
                yield from _quantised(name, weight)
                yield f"{name}.bias", bias
            for norm in ("attention.output", "output"):
                yield from pair(f"{number}.{norm}.norm", f"{layer}.{norm}.LayerNorm")


def _normalised(rows: Array) -> Array:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(rows.var(axis=1, keepdims=True) + base_model.NORM_EPSILON))


@cache
def _rotation() -> Array:
    """A Hadamard matrix, which spreads the few huge values that would ruin rounding to 8 bits.

    Each block of a layer's input and of its weights is turned by it, so their product is the same.
    """
    signs = reduce(np.kron, [np.array([[1, 1], [1, -1]])] * (BLOCK.bit_length() - 1))
    return np.asarray(signs / np.sqrt(BLOCK), np.float32)


def _quantised(name: str, weight: Array) -> Iterator[tuple[str, Array]]:
    turned = (weight.reshape(-1, BLOCK) @ _rotation()).reshape(weight.shape).T
    scales = np.abs(turned).max(axis=0) / LARGEST_WEIGHT
    yield f"{name}.weight", np.rint(turned / scales).astype(np.int8)
    yield f"{name}.scales", scales

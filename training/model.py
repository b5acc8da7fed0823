"""DeBERTa-v3 with a low-rank adapter, word hints and three heads, written for CPU training.

The position projections are frozen and computed once, and relative attention is a reshape
instead of a gather. Parameter names are those of the adapter file.
"""

import math
from functools import cache

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from earned.inference import base_model
from earned.inference.base_model import (
    FIRST_TUNED_LAYER,
    HEAD_WIDTH,
    HEADS,
    LAYERS,
    LINEAR_LAYERS,
    NORM_EPSILON,
    WIDTH,
)
from earned.inference.encoding import position_rows
from training.eight_bit import Factor, Product

RANK = 16
ADAPTER_SCALE = 2.0
HINT_SCALE = 3.0
HINT_VALUES = 12
SCORE_SCALE = 1 / math.sqrt(3 * HEAD_WIDTH)


class Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, tuned: bool, dtype: torch.dtype) -> None:
        super().__init__()
        self.weight, self.bias, self.tuned = weight.to(dtype), bias.to(dtype), tuned
        self.factors: tuple[Factor, Factor] | None = None
        if tuned:
            self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5)
            self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))

    def forward(self, rows: Tensor) -> Tensor:
        if self.factors:
            result = Product.apply(rows, *self.factors).add_(self.bias)
        else:
            result = functional.linear(rows, self.weight, self.bias)
        if self.tuned:
            low = functional.linear(rows, self.down.to(rows.dtype))
            result = result.addmm_(low, self.up.to(rows.dtype).T, alpha=ADAPTER_SCALE)
        return result


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], positions: Tensor, tuned: bool, dtype: torch.dtype):
        super().__init__()
        pairs = [(base[f"{name}.weight"], base[f"{name}.bias"]) for name in LINEAR_LAYERS]
        self.linears = nn.ModuleList(Linear(*pair, tuned, dtype) for pair in pairs)
        self.position_queries, self.position_keys = (
            functional.linear(positions, *pair)
            .view(-1, HEADS, HEAD_WIDTH)
            .permute(1, 2, 0)
            .to(dtype)
            for pair in pairs[:2]
        )
        self.tables = cache(self._tables)
        self.norms = [
            (base[f"{name}.LayerNorm.weight"], base[f"{name}.LayerNorm.bias"])
            for name in ("attention.output", "output")
        ]

    def _tables(self, length: int) -> tuple[Tensor, Tensor]:
        rows, mirrored = map(torch.from_numpy, position_rows(length))
        return self.position_keys[:, :, rows], self.position_queries[:, :, mirrored]

    def forward(self, hidden: Tensor, padding: Tensor) -> Tensor:
        query, key, value, mix, widen, narrow = self.linears
        batch, length = padding.shape[1], padding.shape[-1]
        queries, keys, values = (
            layer(hidden).view(batch, length, HEADS, HEAD_WIDTH).permute(2, 0, 1, 3).contiguous()
            for layer in (query, key, value)
        )
        position_keys, position_queries = self.tables(length)
        scores = (
            queries @ keys.transpose(-1, -2)
            + by_distance(queries, position_keys)
            + by_distance(keys, position_queries).transpose(-1, -2)
        )
        context = torch.add(padding, scores, alpha=SCORE_SCALE).softmax(-1) @ values
        hidden = norm(hidden + mix(context.permute(1, 2, 0, 3).reshape(-1, WIDTH)), *self.norms[0])
        return norm(hidden + narrow(functional.gelu(widen(hidden))), *self.norms[1])


def by_distance(vectors: Tensor, table: Tensor) -> Tensor:
    """Scores [i, j] = vectors[i] . table[j - i + length - 1], by skewing one product."""
    heads, batch, length, _ = vectors.shape
    wide = (vectors.view(heads, batch * length, -1) @ table).view(heads, batch, -1)
    flat = wide[..., length - 1 : length - 1 + length * (2 * length - 1)]
    return flat.view(heads, batch, length, 2 * length - 1)[..., :length]


def norm(hidden: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return functional.layer_norm(hidden, (WIDTH,), weight, bias, NORM_EPSILON)


def under(weights: dict[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): v for k, v in weights.items() if k.startswith(prefix)}


class Judge(nn.Module):
    """Gives (supported, neutral, fabricated) logits, and (false, cited) logits for each token."""

    def __init__(self, dtype: torch.dtype) -> None:
        super().__init__()
        base = {k: v.float() for k, v in load_file(base_model.WEIGHTS.fetch()).items()}
        self.dtype, self.embeddings = dtype, under(base, "deberta.embeddings.")
        encoder = under(base, "deberta.encoder.")
        positions = norm(
            encoder["rel_embeddings.weight"], encoder["LayerNorm.weight"], encoder["LayerNorm.bias"]
        )
        self.layers = nn.ModuleList(
            Layer(under(encoder, f"layer.{n}."), positions, n >= FIRST_TUNED_LAYER, dtype)
            for n in range(LAYERS)
        )
        self.parts = nn.Parameter(torch.zeros(HINT_VALUES, WIDTH))
        self.echoes = nn.Parameter(torch.zeros(HINT_VALUES, WIDTH))
        self.pooler = base["pooler.dense.weight"], base["pooler.dense.bias"]
        self.sentence = nn.Linear(WIDTH, 3)
        self.token = nn.Linear(WIDTH, 2)
        # Start from the published classifier: "fabricated" is its neutral and contradiction.
        blend = torch.tensor([[0.5, 0, 0], [0.25, 0.25, -0.1], [0, 0.25, 0.25]])
        self.sentence.weight.data = blend @ base["classifier.weight"]
        self.sentence.bias.data = torch.tensor([0.5, -1.0, 0.0])
        self.token.weight.data.zero_()
        self.token.bias.data.fill_(-1.5)

    def use_eight_bits(self) -> None:
        for linear in (linear for layer in self.layers for linear in layer.linears):
            linear.factors = Factor(linear.weight.T), Factor(linear.weight)

    def forward(self, tokens: Tensor, parts: Tensor, echoes: Tensor) -> tuple[Tensor, Tensor]:
        batch, length = tokens.shape
        embedded = self.embeddings["word_embeddings.weight"][tokens.flatten()]
        hidden = norm(
            embedded, self.embeddings["LayerNorm.weight"], self.embeddings["LayerNorm.bias"]
        )
        hidden = hidden.to(self.dtype)
        padding = ((tokens == 0) * -1e4).to(self.dtype).view(1, batch, 1, length)
        for number, layer in enumerate(self.layers):
            if number == FIRST_TUNED_LAYER:
                hints = functional.embedding(parts, self.parts) + functional.embedding(
                    echoes, self.echoes
                )
                hidden = hidden + (HINT_SCALE * hints).view(-1, WIDTH).to(self.dtype)
            hidden = layer(hidden, padding)
        hidden = hidden.float().view(batch, length, WIDTH)
        pooled = functional.gelu(functional.linear(hidden[:, 0], *self.pooler))
        return self.sentence(pooled), self.token(hidden)

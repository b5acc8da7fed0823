"""Products with a frozen matrix in 8 bits: about 1.4 times as fast on a CPU without bfloat16."""

import torch
from torch import Tensor
from torch.autograd.function import FunctionCtx

# A few columns of DeBERTa's activations are far larger than the rest, and would set the scale.
EXACT_COLUMNS = 48


class Factor:
    """The right-hand side of `rows @ matrix`."""

    def __init__(self, matrix: Tensor) -> None:
        self.exact = matrix.contiguous()
        scales = matrix.abs().amax(0).double() / 127
        zeros = torch.zeros(len(scales), dtype=torch.long)
        rounded = torch.quantize_per_channel(matrix.T.contiguous(), scales, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(rounded, None)

    def times(self, rows: Tensor) -> Tensor:
        sizes = rows.abs()
        large = sizes.amax(0).topk(EXACT_COLUMNS, sorted=False).indices
        scales = sizes.index_fill_(1, large, 0).amax(1, keepdim=True).clamp_(1e-20)
        small = torch.div(rows, scales, out=sizes).index_fill_(1, large, 0)
        result = torch.ops.quantized.linear_dynamic(small, self.packed, True).mul_(scales)
        return result.addmm_(rows[:, large], self.exact[large])


class Product(torch.autograd.Function):
    @staticmethod
    def forward(context: FunctionCtx, rows: Tensor, matrix: Factor, transposed: Factor) -> Tensor:
        context.transposed = transposed
        return matrix.times(rows)

    @staticmethod
    def backward(context: FunctionCtx, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed.times(gradient), None, None

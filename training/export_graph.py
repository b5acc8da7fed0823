"""Write the weightless ONNX graph of `model.Judge`: `python -m training.export_graph`.

Needed only when the architecture or the layout of the weights file changes.
"""

import math
from itertools import count
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from earned.inference import base_model, weights
from earned.inference.base_model import (
    HEAD_WIDTH,
    HEADS,
    LAYERS,
    LINEAR_LAYERS,
    NORM_EPSILON,
    WIDTH,
)

ZERO, STEPS = 128, 127
Rounded = tuple[str, str]
"""Rows in 8 bits, and a scale for each."""


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[str, TensorProto] = {}
        self.names = (f"t{number}" for number in count())
        for name, offset, array in weights.laid_out(base_model.WEIGHTS.fetch(), weights.ADAPTER):
            tensor = TensorProto(
                name=name,
                dims=array.shape,
                data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
                data_location=TensorProto.EXTERNAL,
            )
            where = {"location": weights.WEIGHTS_NAME, "offset": offset, "length": array.nbytes}
            for key, value in where.items():
                tensor.external_data.add(key=key, value=str(value))
            self.tensors[name] = tensor
        del self.tensors["words"]  # The caller reads the rows that it needs.
        for name, scalar in {"one": np.float32(1), "zero": np.uint8(ZERO)}.items():
            self.tensors[name] = numpy_helper.from_array(np.array(scalar), name)

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: object) -> str:
        name = name or next(self.names)
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, *values: float) -> str:
        name = f"constant{values}"
        dtype = np.float32 if isinstance(values[0], float) else np.int64
        self.tensors[name] = numpy_helper.from_array(np.array(values, dtype), name)
        return name

    def lookup(self, table: str, indexes: str) -> str:
        return self.op("Cast", self.op("Gather", table, indexes), to=TensorProto.FLOAT)

    def norm(self, rows: str, name: str) -> str:
        parameters = f"{name}.norm.weight", f"{name}.norm.bias"
        return self.op("LayerNormalization", rows, *parameters, epsilon=NORM_EPSILON)

    def dense(self, rows: str, name: str, output: str = "") -> str:
        return self.op("Gemm", rows, f"{name}.weight", f"{name}.bias", name=output, transB=1)

    def rounded(self, rows: str, width: int = WIDTH) -> Rounded:
        blocks = self.op("Reshape", rows, self.constant(-1, weights.BLOCK))
        turned = self.op("Reshape", self.op("MatMul", blocks, "rotation"), self.constant(-1, width))
        largest = self.op("ReduceMax", self.op("Abs", turned), self.constant(1))
        scales = self.op("Div", largest, self.constant(float(STEPS)))
        return self.op("QuantizeLinear", self.op("Div", turned, scales), "one", "zero"), scales

    def quantised(self, rows: Rounded, name: str) -> str:
        product = self.op(
            "MatMulIntegerToFloat", rows[0], f"{name}.weight", "one", f"{name}.scales",
            "zero", domain="com.microsoft",
        )  # fmt: skip
        return self.op("Add", self.op("Mul", product, rows[1]), f"{name}.bias")

    def heads(self, rows: str, *order: int) -> str:
        split = self.op("Reshape", rows, self.constant(-1, HEADS, HEAD_WIDTH))
        return self.op("Transpose", split, perm=order)

    def by_distance(self, vectors: str, name: str, rows: str) -> str:
        table = self.heads(self.lookup(f"{name}.positions", rows), 1, 2, 0)
        flat = self.op("Reshape", self.op("MatMul", vectors, table), self.constant(HEADS, -1))
        flat = self.op("Slice", flat, "last", self.constant(-1), self.constant(1))
        skewed = self.op("Reshape", flat, "skewed")
        return self.op("Slice", skewed, self.constant(0), "length", self.constant(2))

    def layer(self, hidden: str, number: int) -> str:
        query, key, value, mix, widen, narrow = (f"{number}.{name}" for name in LINEAR_LAYERS)
        rows = self.rounded(hidden)
        queries, keys, values = (
            self.heads(self.quantised(rows, name), 1, 0, 2) for name in (query, key, value)
        )
        scores = self.op(
            "Sum",
            self.op("MatMul", queries, self.op("Transpose", keys, perm=(0, 2, 1))),
            self.by_distance(queries, key, "rows"),
            self.op("Transpose", self.by_distance(keys, query, "mirrored"), perm=(0, 2, 1)),
        )
        scaled = self.op("Mul", scores, self.constant(1 / math.sqrt(3 * HEAD_WIDTH)))
        context = self.op("MatMul", self.op("Softmax", scaled), values)
        context = self.op("Transpose", context, perm=(1, 0, 2))
        mixed = self.quantised(self.rounded(context), mix)
        hidden = self.norm(self.op("Add", hidden, mixed), f"{number}.attention.output")
        wide = self.op("Gelu", self.quantised(self.rounded(hidden), widen))
        fed = self.quantised(self.rounded(wide, self.tensors[f"{narrow}.weight"].dims[0]), narrow)
        return self.norm(self.op("Add", hidden, fed), f"{number}.output")


def build() -> onnx.ModelProto:
    graph = Graph()
    graph.op("Shape", "part_hints", name="length")
    graph.op("Sub", "length", graph.constant(1), name="last")
    graph.op("Concat", graph.constant(HEADS), "length", graph.constant(-1), name="skewed", axis=0)
    hidden = graph.norm(graph.op("Cast", "vectors", to=TensorProto.FLOAT), "words")
    for number in range(LAYERS):
        if number == base_model.FIRST_TUNED_LAYER:
            hints = (
                graph.op("Gather", "parts", "part_hints"),
                graph.op("Gather", "echoes", "echo_hints"),
            )
            hidden = graph.op("Sum", hidden, *hints)
        hidden = graph.layer(hidden, number)
    pooled = graph.op("Gelu", graph.dense(graph.op("Gather", hidden, graph.constant(0)), "pooler"))
    graph.dense(pooled, "sentence", "sentence_logits")
    graph.dense(hidden, "token", "token_logits")
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [size])
        for size, names in (("n", "part_hints echo_hints"), ("distances", "rows mirrored"))
        for name in names.split()
    ]
    inputs.append(helper.make_tensor_value_info("vectors", TensorProto.FLOAT16, ["n", WIDTH]))
    outputs = [
        helper.make_tensor_value_info("sentence_logits", TensorProto.FLOAT, [1, 3]),
        helper.make_tensor_value_info("token_logits", TensorProto.FLOAT, ["n", 2]),
    ]
    return helper.make_model(
        helper.make_graph(graph.nodes, "entailment", inputs, outputs, graph.tensors.values()),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )


if __name__ == "__main__":
    Path(weights.GRAPH).write_bytes(build().SerializeToString())

"""Quantizing a graph's matrices to 8 bits, and splitting them into files that any host accepts.

They stay 8-bit in the browser's memory. Each pass turns one matrix at a time back into float32,
and of a table of embeddings only the rows that it reads.
"""

from collections.abc import Iterator

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

BLOCK = 32
"""The number of weights that share one scale."""
MOST_BYTES = 25_000_000
"""The largest size of a piece, unless one matrix alone is larger. Pieces are named by number."""
_LEAST_SIDE = 8
"""A narrower matrix, such as a head, stays float32, as does one that has no whole blocks."""


def rounded(
    matrix: NDArray[np.float32], *, is_table: bool
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    """Quantize a matrix in blocks: return its int8 values and each block's scale as bfloat16.

    A block of a table lies within a row, so that single rows can be read. Any other lies within a
    column, which is faster to expand. Shapes: (row, block, weight) or (weight, block, column).
    """
    rows, columns = matrix.shape
    blocks = matrix.reshape((rows, -1, BLOCK) if is_table else (BLOCK, -1, columns))
    exact = np.abs(blocks).max(axis=2 if is_table else 0, keepdims=True) / np.float32(127)
    scales = (exact.view(np.uint32) >> 16) + 1  # rounded up, so that no weight passes 127
    steps = np.rint(blocks / (scales << 16).view(np.float32))
    return steps.astype(np.int8), scales.astype("<u2")


def split(model: onnx.ModelProto) -> tuple[bytes, list[bytes]]:
    """The graph without its matrices, and their pieces."""
    graph, pieces = model.graph, [bytearray()]
    tables = {node.input[0] for node in graph.node if node.op_type == "Gather"}
    matrices = {
        t.name: t
        for t in graph.initializer
        if len(t.dims) == 2 and min(t.dims) >= _LEAST_SIDE and t.dims[t.name in tables] % BLOCK == 0
    }
    for name, matrix in matrices.items():
        steps, scales = rounded(numpy_helper.to_array(matrix), is_table=name in tables)
        parts: list[tuple[str, int, np.ndarray]] = [
            ("steps", TensorProto.INT8, steps),
            ("scales", TensorProto.BFLOAT16, scales),
        ]
        for part, kind, values in parts:
            stored = graph.initializer.add(
                name=f"{name}.{part}", data_type=kind, dims=values.shape, raw_data=b""
            )
            if pieces[-1] and len(pieces[-1]) + values.nbytes > MOST_BYTES:
                pieces.append(bytearray())
            place = str(len(pieces) - 1), len(pieces[-1]), values.nbytes
            onnx.external_data_helper.set_external_data(stored, *place)
            stored.ClearField("raw_data")
            pieces[-1] += values.tobytes()
            # An initializer that is also an input is not constant-folded to float32 at load.
            graph.input.append(helper.make_tensor_value_info(stored.name, kind, values.shape))
        graph.initializer.remove(matrix)
    nodes = [new for node in graph.node for new in _with_dequantizing(node, set(matrices))]
    graph.ClearField("node")
    graph.node.extend(nodes)
    return model.SerializeToString(), list(map(bytes, pieces))


def _with_dequantizing(node: onnx.NodeProto, matrices: set[str]) -> Iterator[onnx.NodeProto]:
    """Yield the node after nodes that dequantize its matrix. A lookup gathers its rows first."""
    name = next((name for name in node.input if name in matrices), None)
    if name is None:
        yield node
        return
    nodes: list[onnx.NodeProto] = []

    def add(operator: str, *inputs: str, **attributes: object) -> str:
        output = f"{node.output[0]}.{len(nodes)}"
        nodes.append(helper.make_node(operator, inputs, [output], **attributes))  # type: ignore[arg-type]
        return output

    is_lookup = node.op_type == "Gather"
    parts = [f"{name}.steps", f"{name}.scales"]
    if is_lookup:
        parts = [add("Gather", part, node.input[1]) for part in parts]
    else:
        # The runtime would expand many matrices ahead of their use. An empty slice of the states'
        # shape makes this one wait for them.
        wait = add("Shape", node.input[0], end=0)
        parts[0] = add("Reshape", parts[0], add("Concat", wait, add("Shape", parts[0]), axis=0))
    blocks = add("Mul", *[add("Cast", part, to=TensorProto.FLOAT) for part in parts])
    rest = add("Constant", value_ints=[-1])
    shape = (
        [add("Shape", blocks, end=-2), rest] if is_lookup else [rest, add("Shape", blocks, start=2)]
    )
    whole = add("Reshape", blocks, add("Concat", *shape, axis=0))
    if is_lookup:
        nodes[-1].output[0] = node.output[0]
    else:
        node.input[list(node.input).index(name)] = whole
        nodes.append(node)
    yield from nodes

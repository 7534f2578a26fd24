"""Quantizing a graph's matrices to 8 bits, and splitting them into files that any host accepts.

They stay 8-bit in the browser's memory. Each pass turns one matrix at a time back into float32,
and of a table of embeddings only the rows that it reads.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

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
    """The graph without its matrices, and their pieces. The graph is from `branches.either`."""
    graph = model.graph
    [choice] = graph.node
    branches = [attribute.g for attribute in choice.attribute]
    nodes = [node for branch in branches for node in branch.node]
    tables = {node.input[0] for node in nodes if node.op_type == "Gather"}
    matrices = {
        tensor.name: tensor
        for tensor in graph.initializer
        if _can_be_rounded(tensor, is_table=tensor.name in tables)
    }

    pieces = [bytearray()]
    for name, matrix in matrices.items():
        steps, scales = rounded(numpy_helper.to_array(matrix), is_table=name in tables)
        _store(graph, pieces, f"{name}.steps", TensorProto.INT8, steps)
        _store(graph, pieces, f"{name}.scales", TensorProto.BFLOAT16, scales)
        graph.initializer.remove(matrix)
    for branch in branches:
        expanded = [new for node in branch.node for new in _with_dequantizing(node, matrices)]
        branch.ClearField("node")
        branch.node.extend(expanded)
    return model.SerializeToString(), list(map(bytes, pieces))


def _can_be_rounded(tensor: TensorProto, *, is_table: bool) -> bool:
    if len(tensor.dims) != 2 or min(tensor.dims) < _LEAST_SIDE:
        return False
    rows, columns = tensor.dims
    blocked_side: int = columns if is_table else rows
    return blocked_side % BLOCK == 0


def _store(
    graph: GraphProto, pieces: list[bytearray], name: str, kind: int, values: np.ndarray
) -> None:
    """Append the values to the last piece or to a new one, and tell the graph where they are."""
    if pieces[-1] and len(pieces[-1]) + values.nbytes > MOST_BYTES:
        pieces.append(bytearray())
    stored = graph.initializer.add(name=name, data_type=kind, dims=values.shape, raw_data=b"")
    onnx.external_data_helper.set_external_data(
        stored, location=str(len(pieces) - 1), offset=len(pieces[-1]), length=values.nbytes
    )
    stored.ClearField("raw_data")
    pieces[-1] += values.tobytes()
    # An initializer that is also an input is not constant-folded to float32 at load.
    graph.input.append(helper.make_tensor_value_info(name, kind, values.shape))


class _Nodes:
    """A sequence of new nodes, whose outputs are numbered after a given name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.made: list[NodeProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        """Append a node, and return the name of its output."""
        output = f"{self._name}.{len(self.made)}"
        self.made.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def dequantized(self, steps: str, scales: str) -> str:
        """The weights in float32, still in blocks."""
        float_steps = self.add("Cast", steps, to=TensorProto.FLOAT)
        float_scales = self.add("Cast", scales, to=TensorProto.FLOAT)
        return self.add("Mul", float_steps, float_scales)

    def reshaped(self, values: str, *axes: str) -> str:
        """`axes` name lists of lengths, which together make the new shape."""
        return self.add("Reshape", values, self.add("Concat", *axes, axis=0))


def _with_dequantizing(node: NodeProto, matrices: Collection[str]) -> list[NodeProto]:
    """The nodes that do this node's work from its 8-bit matrix, if it reads one."""
    matrix = next((name for name in node.input if name in matrices), None)
    if matrix is None:
        return [node]
    if node.op_type == "Gather":
        return _looking_up(node, matrix)
    return _expanding(node, matrix)


def _looking_up(node: NodeProto, table: str) -> list[NodeProto]:
    """Gather the 8-bit rows first, and expand only those."""
    nodes = _Nodes(node.output[0])
    steps = nodes.add("Gather", f"{table}.steps", node.input[1])
    scales = nodes.add("Gather", f"{table}.scales", node.input[1])
    blocks = nodes.dequantized(steps, scales)
    any_length = nodes.add("Constant", value_ints=[-1])
    nodes.reshaped(blocks, nodes.add("Shape", blocks, end=-2), any_length)
    nodes.made[-1].output[0] = node.output[0]
    return nodes.made


def _expanding(node: NodeProto, matrix: str) -> list[NodeProto]:
    """Expand the whole matrix, just before the node needs it."""
    nodes = _Nodes(node.output[0])
    # The runtime would expand many matrices ahead of their use. An empty slice of the shape of the
    # node's other input makes this one wait for that input.
    other_input = next(name for name in node.input if name != matrix)
    wait = nodes.add("Shape", other_input, end=0)
    steps = nodes.reshaped(f"{matrix}.steps", wait, nodes.add("Shape", f"{matrix}.steps"))
    blocks = nodes.dequantized(steps, f"{matrix}.scales")
    any_length = nodes.add("Constant", value_ints=[-1])
    whole = nodes.reshaped(blocks, any_length, nodes.add("Shape", blocks, start=2))
    node.input[list(node.input).index(matrix)] = whole
    return [*nodes.made, node]

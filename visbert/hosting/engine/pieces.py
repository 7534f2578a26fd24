"""A graph's matrices as 8-bit numbers, in pieces that any host takes.

They stay 8-bit in the browser's memory. Each pass turns one matrix at a time back into float32,
and of a table of embeddings only the rows that it reads.
"""

from collections.abc import Iterator

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

BLOCK = 32
"""So many weights of a row share a scale."""
WEIGHTS = "weights"
"""The graph's name for the file that the pieces make together."""
MOST_BYTES = 25_000_000
_LEAST_ROWS = 8
"""A smaller matrix, such as the segments', keeps its 32 bits. So does one without whole blocks."""


def rounded(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    """Steps, and their scales as bfloat16. Shapes: (row, block, weight) and (row, block, 1)."""
    blocks = matrix.reshape(len(matrix), -1, BLOCK)
    exact = np.abs(blocks).max(axis=2, keepdims=True) / np.float32(127)
    scales = (exact.view(np.uint32) >> 16) + 1  # rounded up, so that no weight passes 127
    steps = np.rint(blocks / (scales << 16).view(np.float32))
    return steps.astype(np.int8), scales.astype("<u2")


def split(model: onnx.ModelProto) -> tuple[bytes, list[bytes]]:
    """The graph without its matrices, and their pieces."""
    graph, data = model.graph, bytearray()
    matrices = {
        t.name: t
        for t in graph.initializer
        if len(t.dims) == 2 and t.dims[0] >= _LEAST_ROWS and t.dims[1] % BLOCK == 0
    }
    for name, matrix in matrices.items():
        kinds = {"steps": TensorProto.INT8, "scales": TensorProto.BFLOAT16}
        parts = zip(kinds.items(), rounded(numpy_helper.to_array(matrix)), strict=True)
        for (part, kind), values in parts:
            stored = graph.initializer.add(
                name=f"{name}.{part}", data_type=kind, dims=values.shape, raw_data=b""
            )
            onnx.external_data_helper.set_external_data(stored, WEIGHTS, len(data), values.nbytes)
            stored.ClearField("raw_data")
            data += values.tobytes()
            # What is also an input is no constant, so the runtime does not expand it at load.
            graph.input.append(helper.make_tensor_value_info(stored.name, kind, values.shape))
        graph.initializer.remove(matrix)
    nodes = [new for node in graph.node for new in _expanding(node, set(matrices))]
    graph.ClearField("node")
    graph.node.extend(nodes)
    pieces = [bytes(data[at : at + MOST_BYTES]) for at in range(0, len(data), MOST_BYTES)]
    return model.SerializeToString(), pieces


def _expanding(node: onnx.NodeProto, matrices: set[str]) -> Iterator[onnx.NodeProto]:
    """The node, after those that make its float32 matrix. A lookup comes first instead."""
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
    parts = [add("Gather", part, node.input[1]) for part in parts] if is_lookup else parts
    blocks = add("Mul", *[add("Cast", part, to=TensorProto.FLOAT) for part in parts])
    rows = add("Shape", blocks, end=-2)
    whole = add("Reshape", blocks, add("Concat", rows, add("Constant", value_ints=[-1]), axis=0))
    if is_lookup:
        nodes[-1].output[0] = node.output[0]
    else:
        node.input[list(node.input).index(name)] = whole
        nodes.append(node)
    yield from nodes

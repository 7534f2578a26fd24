"""Joining two graphs of one network, so that they share its weights.

A browser's runtime computes every output of a graph, wanted or not, and gives each graph its own
copy of the weights. As the two branches of an If, each graph costs nothing while the other runs.
"""

import hashlib

import onnx
from onnx import GraphProto, ModelProto, TensorProto, helper


def either(usual: ModelProto, other: ModelProto, switch: str) -> ModelProto:
    """One graph that runs `other` if its input `switch` is true, and else `usual`.

    It takes the inputs of both and has the outputs of both. Those of the idle branch are empty.
    """
    outputs = [_unshaped(output) for model in (usual, other) for output in model.graph.output]
    inputs = {value.name: value for model in (usual, other) for value in model.graph.input}
    inputs[switch] = helper.make_tensor_value_info(switch, TensorProto.BOOL, [1])
    weights: dict[bytes, TensorProto] = {}
    choice = helper.make_node(
        "If",
        [switch],
        [output.name for output in outputs],
        else_branch=_branch(usual.graph, "usual/", outputs, weights),
        then_branch=_branch(other.graph, "other/", outputs, weights),
    )
    graph = helper.make_graph([choice], "either", [*inputs.values()], outputs, [*weights.values()])
    return helper.make_model(graph, opset_imports=usual.opset_import, ir_version=usual.ir_version)


def _unshaped(value: onnx.ValueInfoProto, prefix: str = "") -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(
        prefix + value.name, value.type.tensor_type.elem_type, None
    )


def _branch(
    graph: GraphProto,
    prefix: str,
    outputs: list[onnx.ValueInfoProto],
    weights: dict[bytes, TensorProto],
) -> GraphProto:
    """The graph as a branch with all the `outputs`. Its initializers move to `weights`."""
    own_outputs = {output.name for output in graph.output}
    onnx.compose.add_prefix_graph(graph, prefix, rename_inputs=False, inplace=True)
    shared_names = {}
    for tensor in graph.initializer:
        kind = f"{tensor.data_type} {list(tensor.dims)}".encode()
        shared = weights.setdefault(kind + hashlib.sha256(tensor.raw_data).digest(), tensor)
        shared_names[tensor.name] = shared.name
    nodes = []
    for node in graph.node:
        # The tracer gives equal weights a second name by an Identity.
        if node.op_type == "Identity" and node.input[0] in shared_names:
            shared_names[node.output[0]] = shared_names[node.input[0]]
            continue
        node.input[:] = [shared_names.get(name, name) for name in node.input]
        nodes.append(node)
    for output in outputs:
        if output.name not in own_outputs:
            empty = helper.make_tensor("", output.type.tensor_type.elem_type, [0], [])
            nodes.append(helper.make_node("Constant", [], [prefix + output.name], value=empty))
    return helper.make_graph(nodes, prefix, [], [_unshaped(output, prefix) for output in outputs])

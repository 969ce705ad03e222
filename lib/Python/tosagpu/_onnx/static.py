"""Finds the inputs whose values decide shapes, or which branch runs."""

import math

import onnx

from .._signature import Port
from .file import operator_name, subgraphs
from .rules import RULES

# Operators without a rule, which serve only where all their operands are known.
ONLY_FOLDED = {"ConstantOfShape", "Range"}

_STATIC_OPERANDS = {name: rule.static for name, rule in RULES.items()} | {
    "If": [0],
    "Loop": [0, 1],
    # Their scales came first before opset 11.
    "Resize": [1, 2, 3],
    "Upsample": [1],
    **dict.fromkeys(ONLY_FOLDED, range(3)),
}

# A larger input is data, and a graph for each of its values would be no use.
_MOST_ELEMENTS = 8


def _mark(body: onnx.GraphProto, needed: set[str]) -> None:
    for node in reversed(body.node):
        op = operator_name(node.domain, node.op_type)
        result_is_needed = not needed.isdisjoint(node.output)
        for subgraph in subgraphs(node):
            if result_is_needed:
                needed.update(port.name for port in subgraph.output)
            _mark(subgraph, needed)
        passes_on = result_is_needed and op not in ("Shape", "Size")
        needed.update(
            name
            for position, name in enumerate(node.input)
            if name and (passes_on or position in _STATIC_OPERANDS.get(op, ()))
        )


def static_inputs(model: onnx.ModelProto, ports: tuple[Port, ...]) -> list[int]:
    """Their positions. A graph is made for each of their values, as for each shape."""
    needed: set[str] = set()
    _mark(model.graph, needed)
    return [
        position
        for position, port in enumerate(ports)
        if port.name in needed
        and port.shape is not None
        and (port.dtype in ("bool", "float32") or "int" in port.dtype)
        and math.prod(_MOST_ELEMENTS + 1 if n is None else n for n in port.shape)
        <= _MOST_ELEMENTS
    ]

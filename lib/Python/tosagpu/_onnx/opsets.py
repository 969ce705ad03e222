"""Brings a node of any opset to the latest, which is all that the rules know.

ONNX's version converter stops at operators that it has no adapter for, and changes the
results of Resize and Hardmax.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .graph import Graph
from .layout import axis_of, reshape


@dataclass(frozen=True)
class Call:
    op: str
    # Values, lists of them for sequences, and None for those left out.
    operands: list[Any]
    attributes: dict[str, Any]
    results: int


# Attributes that became operands, with their positions.
_MOVED = {
    "Clip": {"min": 1, "max": 2},
    "DFT": {"axis": 2},
    "Dropout": {"ratio": 1},
    "Pad": {"pads": 1, "paddings": 1, "value": 2},
    "Reduce": {"axes": 1},
    "Reshape": {"shape": 1},
    "Slice": {"starts": 1, "ends": 2, "axes": 3},
    "Split": {"split": 1},
    "Squeeze": {"axes": 1},
    "TopK": {"k": 1},
    "Unsqueeze": {"axes": 1},
    "Upsample": {"scales": 1},
}

# Attributes that went without a successor, and that change no inferred result.
_DROPPED = {"consumed_inputs", "is_test", "output_sequence", "spatial"}


def upgrade(graph: Graph, call: Call, opset: int) -> Call:
    op, operands = call.op, list(call.operands)
    attributes = {k: v for k, v in call.attributes.items() if k not in _DROPPED}
    if op == "DFT" and opset < 20:
        attributes.setdefault("axis", 1)
    moved = _MOVED.get("Reduce" if op.startswith("Reduce") else op, {})
    for name, position in moved.items():
        if name in attributes:
            data = attributes.pop(name)
            dtype = operands[0].dtype if isinstance(data, float) else np.int64
            operands += [None] * (position + 1 - len(operands))
            operands[position] = graph.constant(
                data, "f4" if name == "scales" else dtype
            )
    if attributes.pop("broadcast", 0) and "axis" in attributes:
        # The second operand lined up with the first at that axis, not at the end.
        x, y = operands
        ones = x.rank - axis_of(x, attributes.pop("axis")) - y.rank
        operands[1] = reshape(y, y.shape + (1,) * ones)
    if op == "PRelu" and opset < 7 and operands[1].rank == 1:
        operands[1] = reshape(operands[1], (-1, *[1] * (operands[0].rank - 2)))
    if op == "BatchNormalization" and opset < 14 and call.results > 1:
        attributes["training_mode"] = 1
    if op == "Split" and len(operands) == 1:
        attributes["num_outputs"] = call.results
    if op == "Upsample" or (op == "Resize" and opset < 11):
        x, scales = operands
        op, operands = "Resize", [x, None, scales]
        attributes["coordinate_transformation_mode"] = "asymmetric"
        attributes["nearest_mode"] = "before_opset_11"
        if attributes.get("mode") == "bilinear":
            attributes["mode"] = "linear"
    return replace(call, op=op, operands=operands, attributes=attributes)


def as_matrix(call: Call, opset: int) -> Call | None:
    """Before opset 13, these took all axes from theirs as one."""
    if call.op not in ("Softmax", "LogSoftmax", "Hardmax") or opset >= 13:
        return None
    (x,) = call.operands
    axis = axis_of(x, call.attributes.get("axis", 1))
    rows = reshape(x, (*x.shape[:axis], math.prod(x.shape[axis:])))
    return replace(call, operands=[rows], attributes={"axis": -1})

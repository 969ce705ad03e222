"""A sequence is a list of values, which exists only while the graph is made."""

import numpy as np

from .. import layout
from ..graph import Value
from .table import rule

rule("SequenceConstruct")(lambda *items: list(items))
rule("SequenceEmpty")(lambda *, dtype=1: [])
rule("SequenceLength")(lambda items: np.array(len(items), np.int64))
rule("SequenceAt", static=[1])(lambda items, position: items[position.item()])


@rule("SequenceInsert", static=[2])
def insert(items: list[Value], x: Value, at: np.ndarray | None = None) -> list[Value]:
    position = len(items) if at is None else at.item()
    return [*items[:position], x, *items[position:]]


@rule("SequenceErase", static=[1])
def erase(items: list[Value], at: np.ndarray | None = None) -> list[Value]:
    rest = list(items)
    del rest[-1 if at is None else at.item()]
    return rest


@rule("ConcatFromSequence")
def concat(items: list[Value], *, axis: int, new_axis: int = 0) -> Value:
    return (layout.stack if new_axis else layout.concat)(items, axis)


@rule("SplitToSequence", static=[1])
def split(
    x: Value, lengths: np.ndarray | None = None, *, axis: int = 0, keepdims: int = 1
) -> list[Value]:
    if lengths is None and not keepdims:
        return layout.unstack(x, axis)
    if lengths is not None and lengths.ndim:
        return layout.split(x, axis, lengths.tolist())
    each, extent = 1 if lengths is None else lengths.item(), x.shape[axis]
    return layout.split(
        x, axis, [min(each, extent - n) for n in range(0, extent, each)]
    )

"""Operators that move elements, or make them from shapes."""

import math

import numpy as np

from .. import arithmetic as a
from .. import layout
from ..graph import Value
from .table import rule

rule("Identity")(lambda x: x)
rule("Size")(lambda x: x.graph.constant(x.size, np.int64))
rule("Tile", static=[1])(layout.tile)
rule("Concat")(lambda *parts, axis: layout.concat(parts, axis))


@rule("Shape")
def shape(x: Value, *, start: int = 0, end: int | None = None) -> Value:
    return x.graph.constant(x.shape[start:end], np.int64)


@rule("Reshape", static=[1])
def reshape(x: Value, extents: np.ndarray, *, allowzero: int = 0) -> Value:
    return layout.reshape(
        x, (n if n or allowzero else x.shape[i] for i, n in enumerate(extents.tolist()))
    )


@rule("Flatten")
def flatten(x: Value, *, axis: int = 1) -> Value:
    return layout.reshape(x, (math.prod(x.shape[:axis]), math.prod(x.shape[axis:])))


@rule("Squeeze", static=[1])
def squeeze(x: Value, axes: np.ndarray | None = None) -> Value:
    chosen = None if axes is None or not axes.size else tuple(axes.flat)
    return layout.reshape(x, np.empty(x.shape, []).squeeze(chosen).shape)


@rule("Unsqueeze", static=[1])
def unsqueeze(x: Value, axes: np.ndarray) -> Value:
    return layout.reshape(x, np.expand_dims(np.empty(x.shape, []), (*axes.flat,)).shape)


@rule("Transpose")
def transpose(x: Value, *, perm: list[int] | None = None) -> Value:
    return layout.transpose(x, perm or reversed(range(x.rank)))


@rule("Expand", static=[1])
def expand(x: Value, extents: np.ndarray) -> Value:
    return layout.broadcast_to(x, np.broadcast_shapes(x.shape, (*extents.flat,)))


@rule("Split", static=[1])
def split(
    x: Value, lengths: np.ndarray | None = None, *, axis: int = 0, num_outputs: int = 1
) -> tuple[Value, ...]:
    if lengths is not None:
        return tuple(layout.split(x, axis, lengths.tolist()))
    each = -(-x.shape[axis] // num_outputs)
    last = x.shape[axis] - each * (num_outputs - 1)
    return tuple(layout.split(x, axis, [each] * (num_outputs - 1) + [last]))


@rule("Slice", static=[1, 2, 3, 4])
def slice_(
    x: Value,
    starts: np.ndarray,
    ends: np.ndarray,
    axes: np.ndarray | None = None,
    steps: np.ndarray | None = None,
) -> Value:
    for n, (start, end) in enumerate(zip(starts.flat, ends.flat, strict=True)):
        axis = layout.axis_of(x, n if axes is None else axes.flat[n])
        step = 1 if steps is None else steps.flat[n]
        # Python's backward slice is empty from before the first element. ONNX's is not.
        start = max(start, -x.shape[axis])
        x = layout.strided(x, axis, range(x.shape[axis])[start:end:step])
    return x


@rule("Pad", static=[1, 3])
def pad(
    x: Value,
    pads: np.ndarray,
    fill: Value | None = None,
    axes: np.ndarray | None = None,
    *,
    mode: str = "constant",
) -> Value:
    widths = np.zeros((x.rank, 2), int)
    widths[slice(None) if axes is None else axes] = pads.reshape(2, -1).T
    if mode == "constant":
        return layout.pad(x, widths.tolist(), fill if fill and fill.size else 0)
    x = layout.pad(x, widths.clip(max=0).tolist())
    for axis, pair in enumerate(widths.clip(min=0)):
        indices = np.pad(np.arange(x.shape[axis]), pair, mode)  # type: ignore[call-overload]
        x = layout.take(x, indices, axis)
    return x


@rule("Trilu", static=[1])
def trilu(x: Value, k: np.ndarray | None = None, *, upper: int = 1) -> Value:
    rows, columns = (np.arange(n) for n in x.shape[-2:])
    edge = x.graph.constant(rows[:, None] + (0 if k is None else k.item()))
    keep = a.at_least(columns, edge) if upper else a.at_least(edge, columns)
    return a.where(keep, x, 0)

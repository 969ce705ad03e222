"""Operators that read or write at indices, which may come at run time."""

import functools
import math

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value, is_float
from ..layout import axis_of, moveaxis, reshape, with_extent
from .table import rule

# Ranking compares all pairs. With more than these, TopK takes one maximum at a time.
_MOST_PAIRS = 2**26


def _positions(indices: Value, extent: int) -> Value:
    """As int32, where a negative index counts from the end."""
    if indices.data is None:
        indices = a.cast(indices, np.int32)
        return a.where(a.greater(0, indices), a.add(indices, extent), indices)
    if ((indices.data < -extent) | (indices.data >= extent)).any():
        raise ValueError(f"an index is outside an extent of {extent}")
    return indices.graph.constant(indices.data % max(extent, 1), np.int32)


def _flat_positions(indices: Value, extents: tuple[int, ...]) -> Value:
    """The last axis of `indices` has a coordinate for each of `extents`."""
    columns = layout.unstack(indices, -1)
    flat = _positions(columns[0], extents[0])
    for column, extent in zip(columns[1:], extents[1:], strict=True):
        flat = a.add(a.mul(flat, extent), _positions(column, extent))
    return flat


def _iota(like: Value, axis: int) -> Value:
    steps = like.graph.constant(np.arange(like.shape[axis]), np.int32)
    return layout.along(steps, axis, like.rank)


def _element_positions(x: Value, indices: Value, axis: int) -> Value:
    """Into flattened x, for GatherElements and ScatterElements."""
    axis = axis_of(x, axis)
    terms = [
        a.mul(
            _positions(indices, extent) if n == axis else _iota(indices, n),
            math.prod(x.shape[n + 1 :]),
        )
        for n, extent in enumerate(x.shape)
    ]
    return reshape(functools.reduce(a.add, terms), (1, indices.size))


@rule("Gather")
def gather(x: Value, indices: Value, *, axis: int = 0) -> Value:
    return layout.take(x, _positions(indices, x.shape[axis]), axis_of(x, axis))


@rule("Compress", static=[1])
def compress(x: Value, condition: np.ndarray, *, axis: int | None = None) -> Value:
    x = reshape(x, [x.size]) if axis is None else x
    return gather(x, x.graph.constant(np.flatnonzero(condition)), axis=axis or 0)


@rule("GatherElements")
def gather_elements(x: Value, indices: Value, *, axis: int = 0) -> Value:
    rows = _element_positions(x, indices, axis)
    return reshape(layout.gather_rows(reshape(x, (1, x.size, 1)), rows), indices.shape)


@rule("GatherND")
def gather_nd(x: Value, indices: Value, *, batch_dims: int = 0) -> Value:
    end = batch_dims + indices.shape[-1]
    batch, indexed, rest = x.shape[:batch_dims], x.shape[batch_dims:end], x.shape[end:]
    if indices.shape[:batch_dims] != batch:
        raise ValueError("its operands' batch axes differ")
    table = reshape(x, map(math.prod, (batch, indexed, rest)))
    rows = reshape(_flat_positions(indices, indexed), (table.shape[0], -1))
    return reshape(layout.gather_rows(table, rows), (*indices.shape[:-1], *rest))


def scatter(
    table: Value, rows: Value, updates: Value, reduction: str = "none"
) -> Value:
    """TOSA's SCATTER, which has no reductions: [n, k, c], [n, w] and [n, w, c]."""
    if not rows.size:
        return table
    if reduction == "none" and rows.shape[1] <= table.shape[1]:
        operands = [table, rows, updates]
        return table.graph.add("tosa.scatter", operands, table.dtype, table.shape)
    (n, w, c), k = updates.shape, table.shape[1]
    hits = a.equal(reshape(rows, (n, 1, w)), np.arange(k).reshape(1, k, 1))
    if reduction == "none":
        last = a.reduce("max", a.where(hits, _iota(hits, 2), -1), [2])
        picked = layout.gather_rows(updates, reshape(a.maximum(last, 0), (n, k)))
        return a.where(a.at_least(last, 0), picked, table)
    if reduction == "mean":
        raise UnsupportedError("it takes a mean")
    op, combine = {
        "add": ("sum", a.add),
        "mul": ("product", a.mul),
        "max": ("max", a.maximum),
        "min": ("min", a.minimum),
    }[reduction]
    spread = a.where(
        reshape(hits, (n, k, w, 1)),
        reshape(updates, (n, 1, w, c)),
        a.identity_of(op, table.dtype),
    )
    return combine(table, reshape(a.reduce(op, spread, [2]), table.shape))


@rule("ScatterElements", "Scatter")
def scatter_elements(
    x: Value, indices: Value, updates: Value, *, axis: int = 0, reduction: str = "none"
) -> Value:
    rows = _element_positions(x, indices, axis)
    table, updates = reshape(x, (1, x.size, 1)), reshape(updates, (*rows.shape, 1))
    return reshape(scatter(table, rows, updates, reduction), x.shape)


@rule("ScatterND")
def scatter_nd(
    x: Value, indices: Value, updates: Value, *, reduction: str = "none"
) -> Value:
    depth, count = indices.shape[-1], math.prod(indices.shape[:-1])
    table = reshape(x, (1, math.prod(x.shape[:depth]), math.prod(x.shape[depth:])))
    rows = reshape(_flat_positions(indices, x.shape[:depth]), (1, count))
    updates = reshape(updates, (1, count, table.shape[2]))
    return reshape(scatter(table, rows, updates, reduction), x.shape)


@rule("OneHot", static=[1])
def one_hot(x: Value, depth: np.ndarray, values: Value, *, axis: int = -1) -> Value:
    count = int(depth.item())
    x = reshape(a.cast(x, np.int64), (*x.shape, 1))
    hot = a.equal(a.where(a.greater(0, x), a.add(x, count), x), np.arange(count))
    off, on = layout.unstack(values, 0)
    return moveaxis(a.where(hot, on, off), -1, axis)


def _reversed_order(x: Value) -> Value:
    """Unlike negation, the complement overflows for no integer."""
    return a.negative(x) if is_float(x.dtype) else a.sub(-1, a.widened(x))


@rule("ArgMax")
def arg_max(
    x: Value, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0
) -> Value:
    axis = axis_of(x, axis)
    if select_last_index:
        found = a.sub(x.shape[axis] - 1, a.argmax(layout.flip(x, axis), axis))
    else:
        found = a.argmax(x, axis)
    found = a.cast(found, np.int64)
    return found if keepdims else reshape(found, with_extent(x.shape, axis))


@rule("ArgMin")
def arg_min(x: Value, **attributes: int) -> Value:
    return arg_max(_reversed_order(x), **attributes)


@rule("Hardmax")
def hardmax(x: Value, *, axis: int = -1) -> Value:
    axis = axis_of(x, axis)
    return a.cast(a.equal(a.argmax(x, axis), _iota(x, axis)), x.dtype)


def _order_by_ranking(keys: Value, k: int) -> Value:
    rows, n = keys.shape
    mine, other = reshape(keys, (rows, n, 1)), reshape(keys, (rows, 1, n))
    earlier = a.greater(_iota(mine, 1), _iota(other, 2))
    ahead = a.where(earlier, a.at_least(other, mine), a.greater(other, mine))
    ranks = reshape(a.reduce("sum", a.cast(ahead, np.int32), [2]), (rows, n))
    steps = layout.broadcast_to(_iota(mine, 1), mine.shape)
    order = scatter(steps, ranks, steps)
    return layout.narrow(reshape(order, (rows, n)), 1, 0, k)


def _order_by_maxima(keys: Value, k: int) -> Value:
    left = keys.graph.constant(np.ones(keys.shape, bool))
    order = []
    for _ in range(k):
        best = a.reduce(
            "max", a.where(left, keys, a.identity_of("max", keys.dtype)), [1]
        )
        order.append(a.argmax(a.logical("and", left, a.equal(keys, best)), 1))
        left = a.where(a.equal(order[-1], _iota(keys, 1)), False, left)
    return layout.concat(order, 1)


@rule("TopK", static=[1])
def top_k(
    x: Value, count: np.ndarray, *, axis: int = -1, largest: int = 1, sorted: int = 1
) -> tuple[Value, Value]:
    k, n = count.item(), x.shape[axis]
    if not 0 <= k <= n:
        raise ValueError(f"it takes {k} of {n}")
    last = moveaxis(x, axis, -1)
    keys = reshape(last, (-1, n))
    if is_float(x.dtype):
        keys = a.where(a.equal(keys, keys), keys, math.inf)
    keys = a.widened(keys if largest else _reversed_order(keys))
    few = 0 < k <= 4 or keys.size * n > _MOST_PAIRS
    order = _order_by_maxima(keys, k) if few else _order_by_ranking(keys, k)
    values = layout.gather_rows(reshape(last, (-1, n, 1)), order)
    values, order = (
        moveaxis(reshape(y, (*last.shape[:-1], k)), -1, axis) for y in (values, order)
    )
    return values, a.cast(order, np.int64)


@rule("ReverseSequence")
def reverse_sequence(
    x: Value, lengths: Value, *, batch_axis: int = 1, time_axis: int = 0
) -> Value:
    order = [batch_axis, time_axis, *range(2, x.rank)]
    batches = layout.transpose(x, order)
    table = reshape(batches, (*batches.shape[:2], -1))
    steps = np.arange(table.shape[1])[None]
    mirrored = a.sub(reshape(a.cast(lengths, np.int32), (-1, 1)), steps + 1)
    rows = a.where(a.at_least(mirrored, 0), mirrored, steps)
    picked = reshape(layout.gather_rows(table, rows), batches.shape)
    return layout.transpose(picked, order)

"""Moving elements of any type, as NumPy's functions of these names do."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from .graph import Value


def axis_of(x: Value, axis: int) -> int:
    return normalize_axis_index(int(axis), x.rank)


def with_extent(shape: Sequence[int], axis: int, *extents: int) -> tuple[int, ...]:
    """`shape`, with any number of extents in place of one."""
    return (*shape[:axis], *extents, *shape[axis + 1 :])


def reshape(x: Value, extents: Iterable[int]) -> Value:
    # NumPy resolves -1 and checks the size. This array takes no memory.
    shape = np.empty(x.shape, []).reshape(tuple(extents)).shape
    if shape == x.shape:
        return x
    if x.data is not None:
        return x.graph.constant(x.data.reshape(shape))
    return x.graph.add("tosa.reshape", [x, shape], x.dtype, shape)


def with_rank(x: Value, rank: int) -> Value:
    return reshape(x, (1,) * (rank - x.rank) + x.shape)


def along(x: Value, axis: int, rank: int) -> Value:
    """Lays a vector along one axis of a tensor of `rank`."""
    return reshape(x, with_extent((1,) * rank, axis, x.size))


def transpose(x: Value, order: Iterable[int]) -> Value:
    perm = [axis_of(x, axis) for axis in order]
    shape = np.empty(x.shape, []).transpose(perm).shape
    if x.data is not None:
        return x.graph.constant(x.data.transpose(perm))
    if perm == sorted(perm):
        return x
    return x.graph.add("Transpose", [x], x.dtype, shape, perm=perm)


def moveaxis(x: Value, source: int, destination: int) -> Value:
    order = list(range(x.rank))
    order.insert(axis_of(x, destination), order.pop(axis_of(x, source)))
    return transpose(x, order)


def tile(x: Value, multiples: Iterable[int]) -> Value:
    times = tuple(map(int, multiples))
    shape = tuple(a * b for a, b in zip(x.shape, times, strict=True))
    if shape == x.shape:
        return x
    return x.graph.add("tosa.tile", [x, times], x.dtype, shape)


def broadcast_to(x: Value, shape: Sequence[int]) -> Value:
    np.broadcast_to(np.empty(x.shape, []), shape)
    x = with_rank(x, len(shape))
    return tile(x, (b if a == 1 else 1 for a, b in zip(x.shape, shape, strict=True)))


def concat(parts: Sequence[Value], axis: int) -> Value:
    # Exporters join an empty vector to a tensor of any rank.
    parts = [part for part in parts if part.shape != (0,)] or parts
    axis = axis_of(parts[0], axis)
    if len({with_extent(part.shape, axis) for part in parts}) > 1:
        raise ValueError(f"cannot join {[list(part.shape) for part in parts]}")
    parts = [part for part in parts if part.shape[axis]] or parts[:1]
    first = parts[0]
    if len(parts) == 1:
        return first
    shape = with_extent(first.shape, axis, sum(part.shape[axis] for part in parts))
    return first.graph.add(
        "tosa.concat", parts, first.dtype, shape, axis=f"{axis} : i32"
    )


def stack(parts: Sequence[Value], axis: int) -> Value:
    axis = normalize_axis_index(axis, parts[0].rank + 1)
    shape = (*parts[0].shape[:axis], 1, *parts[0].shape[axis:])
    return concat([reshape(part, shape) for part in parts], axis)


def flip(x: Value, axis: int) -> Value:
    return x.graph.add("tosa.reverse", [x], x.dtype, x.shape, axis=f"{axis} : i32")


def narrow(x: Value, axis: int, start: int, length: int) -> Value:
    shape = with_extent(x.shape, axis, length)
    if start < 0 or length < 0 or start + length > x.shape[axis]:
        raise ValueError(f"{start}:{start + length} is outside {list(x.shape)}")
    if shape == x.shape:
        return x
    if x.data is not None:
        return x.graph.constant(x.data.take(range(start, start + length), axis))
    starts = with_extent((0,) * x.rank, axis, start)
    return x.graph.add("tosa.slice", [x, starts, shape], x.dtype, shape)


def split(x: Value, axis: int, lengths: int | Sequence[int]) -> list[Value]:
    """Into pieces of these lengths, or into so many equal ones."""
    axis = axis_of(x, axis)
    if isinstance(lengths, int):
        lengths = [x.shape[axis] // lengths] * lengths
    if sum(lengths) != x.shape[axis]:
        raise ValueError(f"cannot split {x.shape[axis]} into {list(lengths)}")
    starts = np.cumsum([0, *lengths]).tolist()
    return [narrow(x, axis, a, n) for a, n in zip(starts, lengths, strict=False)]


def unstack(x: Value, axis: int) -> list[Value]:
    axis = axis_of(x, axis)
    shape = with_extent(x.shape, axis)
    return [reshape(part, shape) for part in split(x, axis, [1] * x.shape[axis])]


def pad(x: Value, widths: Sequence[Sequence[int]], fill: Value | float = 0) -> Value:
    """`widths` has a pair for each of the last axes. A negative width crops."""
    pairs = [(0, 0)] * (x.rank - len(widths)) + [(int(a), int(b)) for a, b in widths]
    grown = tuple(max(width, 0) for pair in pairs for width in pair)
    if any(grown):
        if not isinstance(fill, Value):
            fill = x.graph.constant(fill, x.dtype)
        shape = [n + sum(grown[2 * a : 2 * a + 2]) for a, n in enumerate(x.shape)]
        if x.size:
            x = x.graph.add("tosa.pad", [x, grown, reshape(fill, [1])], x.dtype, shape)
        else:
            x = broadcast_to(reshape(fill, []), shape)
    for axis, (before, after) in enumerate(pairs):
        start = max(-before, 0)
        x = narrow(x, axis, start, x.shape[axis] - start - max(-after, 0))
    return x


def strided(x: Value, axis: int, indices: range) -> Value:
    count, step = len(indices), indices.step
    if count < 2 or step == 1:
        return narrow(x, axis, indices.start if count else 0, count)
    if step < 0:
        return flip(strided(x, axis, indices[::-1]), axis)
    # Each wanted element lies in the same column of rows of `step`.
    start = max(min(indices.start, x.shape[axis] - count * step), 0)
    widths = [(0, 0)] * x.rank
    widths[axis] = -start, start + count * step - x.shape[axis]
    rows = reshape(pad(x, widths), with_extent(x.shape, axis, count, step))
    column = narrow(rows, axis + 1, indices.start - start, 1)
    return reshape(column, with_extent(x.shape, axis, count))


def gather_rows(table: Value, rows: Value) -> Value:
    """TOSA's GATHER: from [n, k, c] and int32 [n, w] to [n, w, c]."""
    shape = (*rows.shape, table.shape[2])
    return table.graph.add("tosa.gather", [table, rows], table.dtype, shape)


def take(x: Value, indices: Value | np.ndarray, axis: int) -> Value:
    """The indices are int32, and not negative."""
    if not isinstance(indices, Value):
        indices = x.graph.constant(indices, np.int32)
    shape = with_extent(x.shape, axis, *indices.shape)
    if indices.data is not None and indices.size:
        flat = indices.data.ravel().tolist()
        run = range(flat[0], flat[0] + len(flat))
        if flat == list(run):
            return reshape(strided(x, axis, run), shape)
    outer, inner = math.prod(x.shape[:axis]), math.prod(x.shape[axis + 1 :])
    table = reshape(x, (outer, x.shape[axis], inner))
    rows = broadcast_to(reshape(indices, (1, indices.size)), (outer, indices.size))
    return reshape(gather_rows(table, rows), shape)

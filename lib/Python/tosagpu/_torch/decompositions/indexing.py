"""Gathers and scatters. All come down to rows of a table [batch, rows, width]."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..recorder import Traced
from ..special_cases import is_mask, unmasked
from .layout import pad_axis
from .primitives import (
    as_tensor,
    aten,
    axis_of,
    emit,
    known,
    least,
    node_of,
    replaced,
    rule,
    wide,
    with_rank,
)

# The most elements for which comparing all pairs beats sorting.
MOST_PAIRS = 1 << 24


def take_rows(table: Tensor, rows: Tensor) -> Tensor:
    """`rows` is [batch, count]."""
    if table.dtype == torch.bool:
        return take_rows(table.to(torch.int8), rows).bool()
    shape = (*rows.shape, table.shape[2])
    return emit("tosa.gather", shape, table.dtype, table, rows.int())


def put_rows(table: Tensor, rows: Tensor, values: Tensor) -> Tensor:
    """Of equal indices the last wins, as on PyTorch's CPU."""
    values = values.to(table.dtype)
    if table.dtype == torch.bool:
        return put_rows(table.to(torch.int8), rows, values).bool()
    extent, count = table.shape[1], rows.shape[1]
    if known(rows) is not None:
        # TOSA forbids constant indices that repeat, so the losers get spare rows.
        order = torch.arange(count).expand(rows.shape)
        last = torch.zeros(table.shape[:2], dtype=torch.int64)
        last = last.scatter_reduce(1, rows.long(), order, "amax")
        wins = last.gather(1, rows.long()) == order
        spare = 0 if wins.all() else count
        rows = torch.where(wins, rows, extent + order)
    else:
        # Nor may there be more indices than rows.
        spare = max(count - extent, 0)
    table = pad_axis(table, 1, 0, spare)
    return emit("tosa.scatter", table.shape, table.dtype, table, rows.int(), values)[
        :, :extent
    ]


COMBINE: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "sum": torch.add,
    "prod": torch.mul,
    "amax": torch.maximum,
    "amin": torch.minimum,
}


def identity(name: str, dtype: torch.dtype) -> Any:
    if name == "amin":
        return math.inf if dtype.is_floating_point else torch.iinfo(dtype).max
    return {"sum": 0, "prod": 1, "amax": least(dtype)}[name]


def combine_rows(name: str, extent: int, rows: Tensor, values: Tensor) -> Tensor:
    """A table of `extent` rows, each the reduction of the values that name it."""
    values = values.to(wide(values.dtype))
    neutral = as_tensor(identity(name, values.dtype), values.dtype)
    rows = rows.int()
    if values.numel() * extent <= MOST_PAIRS:
        hits = rows[:, None, :] == torch.arange(extent, dtype=torch.int32)[:, None]
        terms = torch.where(hits[..., None], values[:, None], neutral)
        return getattr(torch, name)(terms, 2)
    # Once sorted, a scan within each run of equal rows leaves its total at its end.
    rows, order = rows.sort(dim=1, stable=True)
    values, reach = take_rows(values, order), 1
    while reach < rows.shape[1]:
        same = pad_axis(rows, 1, reach, -reach, -1) == rows
        earlier = torch.where(
            same[..., None], pad_axis(values, 1, reach, -reach), neutral
        )
        values = COMBINE[name](earlier, values)
        reach *= 2
    return put_rows(neutral.expand(replaced(values.shape, 1, extent)), rows, values)


def update_rows(
    table: Tensor,
    rows: Tensor,
    values: Tensor,
    name: str | None,
    with_table: bool = True,
) -> Tensor:
    if name is None:
        return put_rows(table, rows, values)
    extent = table.shape[1]
    counts = combine_rows(
        "sum", extent, rows, torch.ones(*rows.shape, 1, dtype=torch.int32)
    )
    result = combine_rows("sum" if name == "mean" else name, extent, rows, values)
    if with_table:
        result = COMBINE.get(name, torch.add)(table.to(result.dtype), result)
    if name == "mean":
        mode = None if result.is_floating_point() else "floor"
        result = result.div((counts + int(with_table)).clamp(min=1), rounding_mode=mode)
    return result if with_table else torch.where(counts > 0, result, table)


def as_table(x: Tensor, axis: int) -> Tensor:
    return x.reshape(math.prod(x.shape[:axis]), x.shape[axis] if x.dim() else 1, -1)


@rule(aten.index_select.default)
def index_select(out: Tensor, x: Tensor, dim: int, index: Tensor) -> Tensor:
    table = as_table(x, axis_of(x, dim))
    return take_rows(table, index.int().reshape(1, -1).expand(table.shape[0], -1))


@rule(aten.embedding.default)
def embedding(out: Tensor, weight: Tensor, indices: Tensor, *_: Any) -> Tensor:
    return weight.index_select(0, indices.flatten())


@rule(aten.index_copy.default)
def index_copy(
    out: Tensor, x: Tensor, dim: int, index: Tensor, values: Tensor, *how: Any
) -> Tensor:
    if not index.numel():
        return x
    table = as_table(x, axis_of(x, dim))
    rows = index.reshape(1, -1).expand(table.shape[0], -1)
    values = values.reshape(*rows.shape, -1)
    return update_rows(table, rows, values, *(how or [None]))


rule(aten.index_reduce.default)(index_copy)


@rule(aten.index_add.default)
def index_add(
    out: Tensor, x: Tensor, dim: int, index: Tensor, values: Tensor, alpha: Any
) -> Tensor:
    return index_copy(
        out, x, dim, index, values if alpha == 1 else values * alpha, "sum"
    )


def corner(x: Tensor, shape: Sequence[int]) -> Tensor:
    return x[tuple(map(slice, shape))]


def by_element(x: Tensor, dim: int, index: Tensor) -> tuple[Tensor, Tensor, int]:
    """`x` where the index reaches, and the index, both with at least one axis."""
    x, index = torch.atleast_1d(x), torch.atleast_1d(index)
    axis = axis_of(x, dim)
    return corner(x, replaced(index.shape, axis, x.shape[axis])), index, axis


def lines(x: Tensor, axis: int) -> Tensor:
    return x.movedim(axis, -1).reshape(-1, x.shape[axis])


def from_lines(rows: Tensor, shape: Sequence[int], axis: int) -> Tensor:
    return rows.reshape(*replaced(shape, axis), shape[axis]).movedim(-1, axis)


def whole_rows(index: Tensor, axis: int) -> Tensor | None:
    """The index as [batch, count], if it was only expanded along the later axes.

    It then names whole rows, which need no transpose, so a cache is updated in place.
    """
    node = node_of(index)
    if node.op is not aten.expand.default:
        return None
    source = with_rank(Traced.of(node.args[0]), index.dim())
    if math.prod(source.shape[axis + 1 :]) > 1:
        return None
    rows = source.int().reshape(source.shape[: axis + 1])
    return rows.expand(index.shape[: axis + 1]).reshape(-1, index.shape[axis])


@rule(aten.gather.default)
def gather(out: Tensor, x: Tensor, dim: int, index: Tensor, _: bool) -> Tensor:
    x, index, axis = by_element(x, dim, index)
    if (rows := whole_rows(index, axis)) is not None:
        return take_rows(as_table(x, axis), rows)
    rows = take_rows(lines(x, axis)[..., None], lines(index.int(), axis))
    return from_lines(rows, index.shape, axis)


@rule(aten.scatter.src, aten.scatter.value, aten.scatter_reduce.two)
def scatter(
    out: Tensor, x: Tensor, dim: int, index: Tensor, values: Any, *how: Any
) -> Tensor:
    if not index.numel():
        return x
    part, index, axis = by_element(x, dim, index)
    values = as_tensor(values, x.dtype)
    values = corner(values, index.shape) if values.dim() else values.expand(index.shape)
    how = how or (None,)
    if (rows := whole_rows(index, axis)) is not None:
        table = update_rows(as_table(part, axis), rows, as_table(values, axis), *how)
        updated = table.reshape(part.shape)
    else:
        table, new = lines(part, axis)[..., None], lines(values, axis)[..., None]
        table = update_rows(table, lines(index, axis), new, *how)
        updated = from_lines(table, part.shape, axis)
    x = torch.atleast_1d(x).clone()
    corner(x, part.shape).copy_(updated)
    return x


@rule(aten.scatter_add.default, aten.scatter.reduce, aten.scatter.value_reduce)
def scatter_add(
    out: Tensor, x: Tensor, dim: int, index: Tensor, values: Any, name: str = "add"
) -> Tensor:
    return scatter(out, x, dim, index, values, "sum" if name == "add" else "prod")


class Selection:
    """NumPy's advanced indexing, as rows of a table."""

    def __init__(self, x: Tensor, indices: Sequence[Tensor | None]) -> None:
        given = {i: index for i, index in enumerate(indices) if index is not None}
        axes = list(given)
        # Indexed axes that are not neighbours go to the front.
        adjacent = axes == list(range(axes[0], axes[-1] + 1))
        start = axes[0] if adjacent else 0
        self.moves = axes, list(range(start, start + len(axes)))
        x = x.movedim(*self.moves)
        self.arranged = x.shape
        self.table = as_table(x.flatten(start, start + len(axes) - 1), start)

        rows = None
        for extent, index in zip(x.shape[start:], given.values(), strict=False):
            index = index.int()
            index = torch.where(index < 0, index + extent, index)
            rows = index if rows is None else rows * extent + index
        assert rows is not None
        self.shape = (*x.shape[:start], *rows.shape, *x.shape[start + len(axes) :])
        self.rows = rows.reshape(1, -1).expand(self.table.shape[0], -1)


@rule(aten.index.Tensor, aten._unsafe_index.Tensor)
def index(out: Tensor, x: Tensor, indices: list[Tensor | None]) -> Tensor:
    selection = Selection(x, indices)
    return take_rows(selection.table, selection.rows)


def put_masked(
    x: Tensor, indices: list[Any], values: Tensor, accumulate: bool
) -> Tensor:
    """The number of elements that a mask selects is known only in a run."""
    *skipped, mask = indices
    if any(index is not None for index in skipped):
        raise NotImplementedError("with both a mask and indices")
    start, end = len(skipped), len(skipped) + mask.dim()
    flat, mask = x.flatten(start, end - 1), mask.bool().flatten()
    values = values.reshape(values.shape[max(values.dim() - flat.dim(), 0) :])
    values = with_rank(values.to(x.dtype), flat.dim())
    if values.shape[start] > 1:
        ranks = mask.cumsum(0, dtype=torch.int32) - 1
        values = values.index_select(start, ranks.clamp(0, values.shape[start] - 1))
    mask = mask.reshape(replaced([1] * flat.dim(), start, -1))
    return torch.where(mask, flat + values if accumulate else values, flat)


@rule(aten.index_put.default, aten._unsafe_index_put.default)
def index_put(
    out: Tensor, x: Tensor, indices: Any, values: Tensor, accumulate: bool
) -> Tensor:
    if not values.numel():
        return x
    indices = list(indices)
    while indices[-1] is None:
        indices.pop()
    if any(is_mask(index) and known(index) is None for index in indices):
        return put_masked(x, indices, values, accumulate)
    indices = unmasked(indices)
    if any(index is not None and not index.numel() for index in indices):
        return x
    selection = Selection(x, indices)
    values = torch.empty(selection.shape, dtype=x.dtype).copy_(values)
    values = values.reshape(*selection.rows.shape, -1)
    how = "sum" if accumulate else None
    table = update_rows(selection.table, selection.rows, values, how)
    return table.reshape(selection.arranged).movedim(*selection.moves[::-1])


@rule(aten.masked_scatter.default)
def masked_scatter(out: Tensor, x: Tensor, mask: Tensor, values: Tensor) -> Tensor:
    if not values.numel():
        return x.expand(out.shape)
    x, mask = x.expand(out.shape).flatten(), mask.expand(out.shape).flatten()
    return put_masked(x, [mask], values.flatten(), accumulate=False)


@rule(aten.histc.default)
def histc(out: Tensor, x: Tensor, bins: int, least: float, most: float) -> Tensor:
    x = x.flatten().float()
    low, high = (
        (x.amin(), x.amax())
        if least == most
        else (torch.tensor(least), torch.tensor(most))
    )
    low, high = low - (low == high).float(), high + (low == high).float()
    places = ((x - low) * bins / (high - low)).floor().clamp(0, bins - 1)
    inside = ((x >= low) & (x <= high)).int()
    return combine_rows("sum", bins, places[None], inside[None, :, None])


def owners(count: int, ends: Tensor) -> Tensor:
    """For each of `count` positions, which of the consecutive runs it lies in."""
    positions = torch.arange(count, dtype=torch.int32)
    return (positions[:, None] >= ends.int()).sum(1, dtype=torch.int32)


@rule(aten.repeat_interleave.Tensor)
def repeat_interleave(out: Tensor, counts: Tensor, _: int) -> Tensor:
    return owners(out.numel(), counts.cumsum(0))


@rule(aten.embedding_bag.padding_idx)
def embedding_bag(
    outs: Any, table: Tensor, indices: Tensor, starts: Tensor, *options: Any
) -> Any:
    _, mode, _, factors, _, padding = options
    rows = table.index_select(0, indices)
    rows = rows if factors is None else rows * factors[:, None]
    count, bags = outs[0].shape[0], owners(indices.numel(), starts[1:])
    if padding is not None:
        bags = bags.masked_fill(indices == padding % table.shape[0], count)
    # One more bag takes what is left out.
    empty = torch.zeros(count + 1, table.shape[1], dtype=table.dtype)
    name = ["sum", "mean", "amax"][mode]
    result = update_rows(empty[None], bags[None], rows[None], name, with_table=False)
    # The other results serve only the gradient.
    return result[0, :count], *(torch.zeros(x.shape) for x in outs[1:])

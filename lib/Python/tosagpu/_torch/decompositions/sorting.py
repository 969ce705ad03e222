"""Sorts and searches. Sorts are stable, and NaN is the greatest value."""

from typing import Any

import torch
from torch import Tensor

from .indexing import MOST_PAIRS, from_lines, lines
from .layout import pad_axis
from .primitives import aten, axis_of, least, mirrored, rule
from .reductions import comparable

# Up to here, one pass for each of the greatest values beats a sort.
MOST_PASSES = 16


def precedes(x: Tensor, i: Tensor, y: Tensor, j: Tensor, descending: bool) -> Tensor:
    """Whether the value x from position i comes before y from j."""
    x, y = (y, x) if descending else (x, y)
    if not x.is_floating_point():
        return (x < y) | ((x == y) & (i < j))
    tied = (x == y) | (x.isnan() & y.isnan())
    return torch.where(tied, i < j, (x < y) | y.isnan())


def positions(count: int) -> Tensor:
    return torch.arange(count, dtype=torch.int32)


def order_by_counting(keys: Tensor, descending: bool) -> Tensor:
    own = positions(keys.shape[1])
    before = precedes(keys[:, None, :], own, keys[:, :, None], own[:, None], descending)
    ranks = before.sum(2, dtype=torch.int32)
    own = own.expand(keys.shape)
    return own.scatter(1, ranks.long(), own)


def order_by_network(keys: Tensor, descending: bool) -> Tensor:
    """Batcher's bitonic sort."""
    rows, count = keys.shape
    size = 1 << (count - 1).bit_length()
    # The padding sorts last, and loses its ties.
    last = torch.nan if keys.is_floating_point() else torch.iinfo(keys.dtype).max
    keys = pad_axis(keys, 1, 0, size - count, least(keys.dtype) if descending else last)
    order = positions(size).expand(rows, size)
    for stage in range(1, size.bit_length()):
        for step in reversed(range(stage)):
            shape = rows, -1, 2, 1 << step
            (x, y), (i, j) = (
                keys.reshape(shape).unbind(2),
                order.reshape(shape).unbind(2),
            )
            upwards = (positions(x.shape[1]) >> (stage - step - 1)) % 2 == 0
            keep = precedes(x, i, y, j, descending) == upwards[:, None]
            keys = torch.stack([torch.where(keep, x, y), torch.where(keep, y, x)], 2)
            order = torch.stack([torch.where(keep, i, j), torch.where(keep, j, i)], 2)
    return order.reshape(rows, size)[:, :count]


def order_by_passes(keys: Tensor, count: int, descending: bool) -> Tensor:
    if keys.is_floating_point() and not descending:
        # NaN must lose, also to an infinity.
        floor = torch.finfo(keys.dtype).min
        keys = torch.where(keys.isnan(), -torch.inf, (-keys).clamp(min=floor))
    elif not descending:
        keys = mirrored(keys)
    free = torch.ones(keys.shape, dtype=torch.bool)
    found = []
    for _ in range(count):
        left = torch.where(free, keys, least(keys.dtype))
        best = (left == left.amax(1, keepdim=True)) | left.isnan()
        found.append((best & free).int().argmax(1, keepdim=True))
        free = free & (found[-1] != torch.arange(keys.shape[1]))
    return torch.cat(found, 1)


@rule(aten.topk.default)
def topk(outs: Any, x: Tensor, count: int, dim: int, descending: bool, *_: Any) -> Any:
    if not x.dim():
        return x, torch.zeros(())
    axis = axis_of(x, dim)
    keys = lines(comparable(x), axis)
    if keys.numel() * keys.shape[1] <= MOST_PAIRS:
        order = order_by_counting(keys, descending)
    elif count <= MOST_PASSES:
        order = order_by_passes(keys, count, descending)
    else:
        order = order_by_network(keys, descending)
    indices = from_lines(order[:, :count].long(), outs[0].shape, axis)
    return x.gather(axis, indices), indices


@rule(aten.sort.default)
def sort(outs: Any, x: Tensor, dim: int, descending: bool) -> Any:
    return topk(outs, x, x.shape[dim] if x.dim() else 1, dim, descending)


@rule(aten.sort.stable)
def stable_sort(outs: Any, x: Tensor, _: Any, dim: int, descending: bool) -> Any:
    return sort(outs, x, dim, descending)


@rule(aten.kthvalue.default)
def kthvalue(outs: Any, x: Tensor, k: int, dim: int, _: bool) -> list[Tensor]:
    sorted_parts = torch.atleast_1d(x).topk(k, dim, largest=False)
    return [part.select(dim, -1) for part in sorted_parts]


@rule(aten.median.dim)
def median_dim(outs: Any, x: Tensor, dim: int, _: bool) -> tuple[Tensor, Tensor]:
    x = torch.atleast_1d(x)
    values, indices = x.kthvalue((x.shape[dim] + 1) // 2, dim)
    peak, place = x.max(dim)
    spoilt = peak.isnan()
    return torch.where(spoilt, peak, values), torch.where(spoilt, place, indices)


@rule(aten.median.default)
def median(out: Tensor, x: Tensor) -> Tensor:
    return x.flatten().median(0).values


@rule(aten.searchsorted.Tensor)
def searchsorted(out: Tensor, edges: Tensor, x: Tensor, *options: Any) -> Tensor:
    _, right, side, sorter = options
    if not edges.numel():
        return torch.zeros(out.shape)
    edges = edges if sorter is None else edges.gather(-1, sorter)
    x = x.reshape(*edges.shape[:-1], -1)
    extent, count = edges.shape[-1], torch.zeros(x.shape, dtype=torch.int64)
    for bit in reversed(range(extent.bit_length())):
        trial = count + (1 << bit)
        edge = edges.gather(-1, trial.clamp(max=extent) - 1)
        beyond = edge > x if right or side == "right" else edge >= x
        count = torch.where(beyond | (trial > extent), count, trial)
    return count


@rule(aten.bucketize.Tensor)
def bucketize(out: Tensor, x: Tensor, edges: Tensor, _: bool, right: bool) -> Tensor:
    return torch.searchsorted(edges, x, right=right)

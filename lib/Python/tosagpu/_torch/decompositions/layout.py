"""Operators that only move elements, by amounts that the shapes decide."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .primitives import (
    Shape,
    along,
    as_tensor,
    aten,
    axis_of,
    convert,
    emit,
    prims,
    replaced,
    rule,
    with_rank,
)


@rule(aten.clone.default, aten.lift_fresh_copy.default, prims.clone.default)
@rule(aten.alias_copy.default, aten.detach_copy.default, prims.view_of.default)
def same(out: Tensor, x: Tensor, *_: Any) -> Tensor:
    return x


@rule(aten.view_copy.default, prims.reshape.default, prims.squeeze.default)
@rule(prims.collapse_view.default, prims.split_dim.default)
def reshape(out: Tensor, x: Tensor, *_: Any) -> Tensor:
    return convert("view", out.shape, x.dtype, x, list(out.shape))


@rule(aten.view.dtype)
def reinterpret(out: Tensor, x: Tensor, dtype: torch.dtype) -> Tensor:
    if x.dtype != dtype and {x.dtype, dtype} != {torch.int8, torch.uint8}:
        raise NotImplementedError(f"from {x.dtype} to {dtype}")
    return x


@rule(aten.permute.default, prims.transpose.default)
def permute(out: Tensor, x: Tensor, dims: Sequence[int]) -> Tensor:
    order = [axis_of(x, dim) for dim in dims]
    moved = [axis for axis in order if x.shape[axis] > 1]
    if moved == sorted(moved) and len(order) != 4:
        return x
    return convert("permute", out.shape, x.dtype, x, order)


@rule(aten.transpose.int, aten.t.default)
def transpose(out: Tensor, x: Tensor, first: int = 0, second: int = -1) -> Tensor:
    order = list(range(x.dim()))
    if order:
        order[first], order[second] = order[second], order[first]
    return x.permute(order)


@rule(aten.expand.default)
def expand(out: Tensor, x: Tensor, *_: Any) -> Tensor:
    x = with_rank(x, out.dim())
    if x.shape == out.shape:
        return x
    return convert("broadcast_to", out.shape, x.dtype, x, list(out.shape))


@rule(prims.broadcast_in_dim.default)
def broadcast_in_dim(out: Tensor, x: Tensor, shape: Any, dims: list[int]) -> Tensor:
    extents = dict(zip(dims, x.shape, strict=True))
    return x.reshape([extents.get(i, 1) for i in range(out.dim())]).expand(shape)


@rule(aten.repeat.default)
def repeat(out: Tensor, x: Tensor, counts: list[int]) -> Tensor:
    if x.numel() == out.numel():
        return x
    return emit("tosa.tile", out.shape, x.dtype, with_rank(x, out.dim()), Shape(counts))


@rule(aten.copy.default, aten.fill.Tensor, aten.fill.Scalar, aten.full_like.default)
def copy(out: Tensor, _: Tensor, value: Any, *__: Any) -> Tensor:
    value = as_tensor(value, out.dtype)
    return value.reshape(value.shape[max(value.dim() - out.dim(), 0) :]).expand(
        out.shape
    )


@rule(aten.zeros_like.default, aten.empty_like.default, aten.zero.default)
@rule(aten.new_zeros.default, aten.new_empty.default, aten.new_empty_strided.default)
def zeros(out: Tensor, *_: Any) -> Tensor:
    return torch.zeros(out.shape, dtype=out.dtype)


@rule(aten.slice.Tensor)
def slice_(out: Tensor, x: Tensor, dim: int, start: Any, end: Any, step: int) -> Tensor:
    axis = axis_of(x, dim)
    first, count = range(x.shape[axis])[start:end:step][0], out.shape[axis]
    if count == x.shape[axis]:
        return x
    if step == 1 or count == 1:
        return convert(
            "slice.Tensor", out.shape, x.dtype, x, axis, first, first + count, 1
        )
    # A column of rows of `step` elements. torch-mlir would gather.
    begin = max(min(first, x.shape[axis] - count * step), first - step + 1, 0)
    rows = pad_axis(x, axis, -begin, begin + count * step - x.shape[axis])
    return rows.reshape(replaced(x.shape, axis, count, step)).select(
        axis + 1, first - begin
    )


@rule(aten.select.int)
def select(out: Tensor, x: Tensor, dim: int, index: int) -> Tensor:
    return x.narrow(dim, index % x.shape[dim], 1)


@rule(aten.split.Tensor, aten.split_with_sizes.default)
@rule(aten.unsafe_split.Tensor, aten.unsafe_split_with_sizes.default)
def split(outs: list[Tensor], x: Tensor, _: Any, dim: int) -> list[Tensor]:
    parts, start = [], 0
    for out in outs:
        parts.append(x.narrow(dim, start, out.shape[dim]))
        start += out.shape[dim]
    return parts


@rule(aten.unbind.int)
def unbind(outs: list[Tensor], x: Tensor, dim: int) -> list[Tensor]:
    return [x.select(dim, i) for i in range(len(outs))]


@rule(aten.cat.default, prims.cat.default)
def cat(out: Tensor, tensors: list[Tensor], dim: int) -> Tensor:
    parts = [x.to(out.dtype) for x in tensors if x.numel()]
    if len(parts) == 1:
        return parts[0]
    return convert("cat", out.shape, out.dtype, parts, axis_of(out, dim))


@rule(aten.stack.default)
def stack(out: Tensor, tensors: list[Tensor], dim: int) -> Tensor:
    return torch.cat([x.unsqueeze(dim) for x in tensors], dim)


@rule(aten.flip.default, prims.rev.default)
def flip(out: Tensor, x: Tensor, dims: list[int]) -> Tensor:
    axes = [axis_of(x, dim) for dim in dims if x.dim() and x.shape[dim] > 1]
    return convert("flip", x.shape, x.dtype, x, axes) if axes else x


@rule(aten.roll.default)
def roll(out: Tensor, x: Tensor, shifts: list[int], dims: list[int] | None) -> Tensor:
    x = x if dims else x.flatten()
    for shift, dim in zip(shifts, dims or [0], strict=True):
        x = torch.cat(x.tensor_split([-shift % x.shape[dim]], dim)[::-1], dim)
    return x


def pad_axis(x: Tensor, axis: int, before: int, after: int, value: Any = 0) -> Tensor:
    """Negative amounts trim."""
    # F.pad would round an integer to f64.
    return torch.constant_pad_nd(
        x, [0, 0] * (x.dim() - 1 - axis) + [before, after], value
    )


@rule(aten.constant_pad_nd.default)
def pad(out: Tensor, x: Tensor, amounts: list[int], value: Any) -> Tensor:
    amounts = [*amounts, *[0] * (2 * x.dim() - len(amounts))]
    padding = []
    for axis in range(x.dim()):
        before, after = amounts[2 * (x.dim() - 1 - axis) :][:2]
        start = max(-before, 0)
        x = aten.slice(x, axis, start, x.shape[axis] + min(after, 0))
        padding += [max(before, 0), max(after, 0)]
    filler = as_tensor(value, x.dtype).reshape(1)
    if not x.numel():
        return filler.expand(out.shape)
    if not any(padding):
        return x
    # torch-mlir would round the filler to f32.
    return emit("tosa.pad", out.shape, x.dtype, x, Shape(padding), filler)


def pad_edges(x: Tensor, amounts: list[int], reflect: bool) -> Tensor:
    for i in range(len(amounts) // 2):
        axis, (before, after) = x.dim() - 1 - i, amounts[2 * i : 2 * i + 2]
        extent, low, high = x.shape[axis], max(before, 0), max(after, 0)
        if reflect:
            head = x.narrow(axis, min(1, low), low).flip(axis)
            tail = x.narrow(axis, extent - 1 - high, high).flip(axis)
        else:
            head = x.narrow(axis, 0, 1).expand(replaced(x.shape, axis, low))
            tail = x.narrow(axis, -1, 1).expand(replaced(x.shape, axis, high))
        x = pad_axis(torch.cat([head, x, tail], axis), axis, before - low, after - high)
    return x


@rule(aten.reflection_pad1d.default, aten.reflection_pad2d.default)
@rule(aten.reflection_pad3d.default)
def reflection_pad(out: Tensor, x: Tensor, amounts: list[int]) -> Tensor:
    return pad_edges(x, amounts, reflect=True)


@rule(aten.replication_pad1d.default, aten.replication_pad2d.default)
@rule(aten.replication_pad3d.default)
def replication_pad(out: Tensor, x: Tensor, amounts: list[int]) -> Tensor:
    return pad_edges(x, amounts, reflect=False)


def spread(x: Tensor, axis: int, step: int) -> Tensor:
    """With `step - 1` zeros between neighbours."""
    rows = pad_axis(x.unsqueeze(axis + 1), axis + 1, 0, step - 1)
    return pad_axis(rows.flatten(axis, axis + 1), axis, 0, 1 - step)


@rule(aten.slice_scatter.default)
def slice_scatter(
    out: Tensor, x: Tensor, part: Tensor, dim: int, start: Any, end: Any, step: int
) -> Tensor:
    axis = axis_of(x, dim)
    extent = x.shape[axis]
    places = range(extent)[start:end:step]
    if not places:
        return x
    first, after = places[0], extent - 1 - places[-1]
    part = part.to(x.dtype)
    if step == 1 or len(places) == 1:
        sides = x.narrow(axis, 0, first), x.narrow(axis, extent - after, after)
        return torch.cat([sides[0], part, sides[1]], axis)
    chosen = torch.tensor([i in places for i in range(extent)])
    placed = pad_axis(spread(part, axis, step), axis, first, after)
    return torch.where(along(chosen, axis, x.dim()), placed, x)


@rule(aten.select_scatter.default)
def select_scatter(
    out: Tensor, x: Tensor, part: Tensor, dim: int, index: int
) -> Tensor:
    index %= x.shape[dim]
    return x.slice_scatter(part.unsqueeze(dim), dim, index, index + 1)


@rule(aten.unfold.default)
def unfold(out: Tensor, x: Tensor, dim: int, size: int, step: int) -> Tensor:
    if not x.dim():
        return x
    axis = axis_of(x, dim)
    count = out.shape[axis]
    if size == step:
        cells = x.narrow(axis, 0, count * size)
    else:
        positions = torch.arange(count)[:, None] * step + torch.arange(size)
        cells = x.index_select(axis, positions.flatten())
    return cells.unflatten(axis, (count, size)).movedim(axis + 1, -1)


@rule(aten.diagonal.default)
def diagonal(out: Tensor, x: Tensor, offset: int, first: int, second: int) -> Tensor:
    x = x.movedim((first, second), (-2, -1))
    width = x.shape[-1]
    start = offset if offset > 0 else -offset * width
    return x.flatten(-2)[..., start :: width + 1][..., : out.shape[-1]]


@rule(aten.as_strided.default)
def as_strided(
    out: Tensor, flat: Tensor, shape: Any, strides: Any, offset: int
) -> Tensor:
    positions = torch.arange(flat.numel()).as_strided(shape, strides, offset)
    return flat.index_select(0, positions.flatten())


@rule(aten.tril.default)
def tril(out: Tensor, x: Tensor, offset: int) -> Tensor:
    return x.masked_fill(torch.ones(x.shape[-2:], dtype=torch.bool).triu(offset + 1), 0)


@rule(aten.triu.default)
def triu(out: Tensor, x: Tensor, offset: int) -> Tensor:
    return x.masked_fill(torch.ones(x.shape[-2:], dtype=torch.bool).tril(offset - 1), 0)


@rule(aten.ones_like.default, aten.new_ones.default)
def ones(out: Tensor, *_: Any) -> Tensor:
    return torch.ones(out.shape, dtype=out.dtype)


@rule(aten.diagonal_scatter.default)
def diagonal_scatter(out: Tensor, x: Tensor, part: Tensor, *which: int) -> Tensor:
    x = x.clone()
    x.diagonal(*which).copy_(part)
    return x

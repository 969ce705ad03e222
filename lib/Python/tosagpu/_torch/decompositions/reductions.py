"""Reductions and scans."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .layout import pad_axis
from .primitives import (
    along,
    aten,
    axis_of,
    convert,
    emit,
    mirrored,
    prims,
    replaced,
    rule,
    wide,
    widened,
)

# The mask of a cumulative sum is a table of at most 1 MiB, which is made on loading.
MAX_TRIANGLE_SIDE = 1024
MAX_TRIANGLE_WORK = 1 << 23


def axes_of(x: Tensor, dims: Any) -> list[int]:
    """No axis at all means every one."""
    dims = [dims] if isinstance(dims, int) else dims or range(x.dim())
    return sorted({axis_of(x, dim) for dim in dims}) if x.dim() else []


def reduce(name: str, x: Tensor, dims: Any) -> Tensor:
    """Keeps the axes."""
    for axis in reversed(axes_of(x, dims)):
        if x.shape[axis] == 1:
            continue
        shape = replaced(x.shape, axis, 1)
        if name == "sum":
            x = convert("sum.dim_IntList", shape, x.dtype, x, [axis], True, None)
        elif name in ("any", "all"):
            x = convert(f"{name}.dim", shape, x.dtype, x, axis, True)
        else:
            x = emit(f"tosa.reduce_{name}", shape, x.dtype, x, axis=f"{axis} : i32")
    return x


def summands(out: Tensor, x: Tensor, dims: Any) -> Tensor:
    """A narrow float will do for one axis, since TOSA's sum then rounds once."""
    x = x.to(out.dtype)
    return x if x.is_floating_point() and len(axes_of(x, dims)) == 1 else widened(x)


@rule(aten.sum.dim_IntList, prims.sum.default)
def sum_(out: Tensor, x: Tensor, dims: Any, *_: Any) -> Tensor:
    return reduce("sum", summands(out, x, dims), dims)


@rule(aten.sum.default)
def sum_all(out: Tensor, x: Tensor, _: Any) -> Tensor:
    return sum_(out, x.flatten(), 0)


@rule(aten.prod.dim_int, aten.prod.default, prims.prod.default)
def prod(out: Tensor, x: Tensor, dims: Any, *_: Any) -> Tensor:
    dims = None if isinstance(dims, torch.dtype) else dims
    return reduce("product", widened(x.to(out.dtype)), dims)


@rule(aten.mean.dim, aten.mean.default)
def mean(out: Tensor, x: Tensor, dims: Any, *_: Any) -> Tensor:
    dims = None if isinstance(dims, torch.dtype) else dims
    return reduce("sum", x.to(wide(out.dtype)), dims) * (out.numel() / x.numel())


def comparable(x: Tensor) -> Tensor:
    return x if x.is_floating_point() else widened(x)


@rule(aten.amax.default, aten.max.default, prims.amax.default)
def amax(out: Tensor, x: Tensor, dims: Any = None, *_: Any) -> Tensor:
    return reduce("max", comparable(x), dims)


@rule(aten.amin.default, aten.min.default, prims.amin.default)
def amin(out: Tensor, x: Tensor, dims: Any = None, *_: Any) -> Tensor:
    return reduce("min", comparable(x), dims)


@rule(aten.any.default, aten.any.dim, aten.any.dims)
def any_(out: Tensor, x: Tensor, dims: Any = None, *_: Any) -> Tensor:
    return x.bool() if dims in ([], ()) else reduce("any", x.bool(), dims)


@rule(aten.all.default, aten.all.dim, aten.all.dims)
def all_(out: Tensor, x: Tensor, dims: Any = None, *_: Any) -> Tensor:
    return x.bool() if dims in ([], ()) else reduce("all", x.bool(), dims)


@rule(aten.argmax.default)
def argmax(out: Tensor, x: Tensor, dim: int | None, _: bool) -> Tensor:
    if dim is None or not x.dim():
        x, dim = x.flatten(), 0
    axis = axis_of(x, dim)
    if x.dtype == torch.int64:
        # ARGMAX has at most 32 bits, and torch-mlir would round to f32.
        x = x == x.amax(axis, keepdim=True)
    shape = replaced(x.shape, axis)
    return emit("tosa.argmax", shape, torch.int32, comparable(x), axis=f"{axis} : i32")


@rule(aten.argmin.default)
def argmin(out: Tensor, x: Tensor, dim: int | None, keep: bool) -> Tensor:
    return mirrored(x).argmax(dim, keep)


@rule(aten.max.dim)
def max_dim(outs: Any, x: Tensor, dim: int, _: bool) -> tuple[Tensor, Tensor]:
    return x.amax(dim), comparable(x).argmax(dim)


@rule(aten.min.dim)
def min_dim(outs: Any, x: Tensor, dim: int, _: bool) -> tuple[Tensor, Tensor]:
    return x.amin(dim), comparable(x).argmin(dim)


def moments(
    x: Tensor, dims: Any, correction: float = 0
) -> tuple[Tensor, Tensor, Tensor]:
    """The mean, the distances from it and the variance, in at least f32."""
    x, axes = widened(x), axes_of(x, dims)
    mean = x.mean(axes, keepdim=True)
    centred = x - mean
    count = math.prod(x.shape[axis] for axis in axes)
    squares = (centred * centred).sum(axes, keepdim=True)
    return mean, centred, squares / max(count - correction, 0)


@rule(aten.var_mean.correction)
def var_mean(outs: Any, x: Tensor, dims: Any, correction: Any, *_: Any) -> Any:
    mean, _centred, variance = moments(x, dims, 1 if correction is None else correction)
    return variance, mean


@rule(aten.var.correction, prims.var.default)
def var(out: Tensor, x: Tensor, dims: Any, correction: Any, *_: Any) -> Any:
    return var_mean(None, x, dims, correction)[0]


def scan(
    combine: Callable[[Tensor, Tensor], Tensor], identity: float, x: Tensor, dim: int
) -> Tensor:
    """Hillis and Steele's: each step doubles the run that an element has taken in."""
    if not x.dim():
        return x
    axis, reach = axis_of(x, dim), 1
    while reach < x.shape[axis]:
        x = combine(pad_axis(x, axis, reach, -reach, identity), x)
        reach *= 2
    return x


@rule(aten.cumsum.default)
def cumsum(out: Tensor, x: Tensor, dim: int, _: Any) -> Tensor:
    """A scan takes three dispatches for each step. A small one, as of a model's
    positions, is one dispatch as a sum under a lower-triangular mask."""
    x = widened(x.to(out.dtype))
    length = x.shape[dim] if x.dim() else 0
    if not 1 < length <= MAX_TRIANGLE_SIDE or x.numel() * length > MAX_TRIANGLE_WORK:
        return scan(torch.add, 0, x, dim)
    rows, places = x.movedim(dim, -1), torch.arange(length, dtype=torch.int32)
    terms = torch.where(places <= places[:, None], rows.reshape(-1, 1, length), 0)
    return terms.sum(2, dtype=x.dtype).view(rows.shape).movedim(-1, dim)


@rule(aten.cumprod.default)
def cumprod(out: Tensor, x: Tensor, dim: int, _: Any) -> Tensor:
    return scan(torch.mul, 1, widened(x.to(out.dtype)), dim)


@rule(aten.logcumsumexp.default)
def logcumsumexp(out: Tensor, x: Tensor, dim: int) -> Tensor:
    return scan(torch.logaddexp, -math.inf, widened(x), dim)


@rule(aten.cummax.default)
def cummax(outs: Any, x: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    if not x.dim():
        return x, torch.zeros(())
    keys = comparable(x)
    lowest = -math.inf if x.is_floating_point() else torch.iinfo(keys.dtype).min
    values = scan(torch.maximum, lowest, keys, dim)
    positions = along(torch.arange(x.shape[dim]), axis_of(x, dim), x.dim())
    records = torch.where((keys == values) | keys.isnan(), positions, 0)
    return values, scan(torch.maximum, 0, records, dim)


@rule(aten.cummin.default)
def cummin(outs: Any, x: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    values, indices = mirrored(x).cummax(dim)
    return mirrored(values), indices

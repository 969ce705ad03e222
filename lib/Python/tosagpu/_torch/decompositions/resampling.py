"""Interpolation: RESIZE where TOSA has the mode and the ratio, else gathers."""

import functools
import math
from fractions import Fraction
from typing import Any

import torch
from torch import Tensor

from .primitives import Shape, along, aten, emit, replaced, rule, widened

# TOSA's limits on RESIZE.
MOST_EXTENT = 16383
MOST_NUMERATOR = 2048


def resize(
    x: Tensor, size: list[int], mode: str, maps: list[tuple[Fraction, Fraction]]
) -> Any:
    """Element i comes from `i * step + start`. Gives None past TOSA's limits."""
    scale, offsets, borders = [], [], []
    for extent, count, (step, start) in zip(x.shape[2:], size, maps, strict=True):
        n = math.lcm(step.denominator, start.denominator)
        d, offset = int(step * n), int(start * n)
        border = (count - 1) * d + offset - (extent - 1) * n
        if not (
            max(extent, count) <= MOST_EXTENT
            and n <= MOST_NUMERATOR
            and 0 < d < 16 * n
            and -n <= offset < 16 * n
            and -16 * n <= border < n
        ):
            return None
        scale += [n, d]
        offsets.append(offset)
        borders.append(border)
    operands = x.permute(0, 2, 3, 1), Shape(scale), Shape(offsets), Shape(borders)
    shape = x.shape[0], *size, x.shape[1]
    result = emit(
        "tosa.resize", shape, x.dtype, *operands, mode=f"#tosa.resize_mode<{mode}>"
    )
    return result.permute(0, 3, 1, 2)


def centred(step: Fraction) -> tuple[Fraction, Fraction]:
    return step, (step - 1) / 2


def nearest(op: Any, out: Tensor, x: Tensor, size: list[int], *scales: Any) -> Tensor:
    # PyTorch's own kernel says where each element comes from, with all its rounding.
    space = x.shape[2:]
    picks, repeats = [], True
    for i, (extent, count) in enumerate(zip(space, size, strict=True)):
        ramp = along(torch.arange(extent, dtype=torch.float32), 2 + i, x.dim())
        taken = op(ramp.expand(1, 1, *space), size, *scales).movedim(2 + i, 0)
        picks.append(taken.reshape(count, -1)[:, 0].long())
        even = torch.arange(count) * extent // count
        repeats &= count % extent == 0 and torch.equal(picks[-1], even)
    if repeats and x.dim() == 4 and x.is_floating_point():
        maps = [centred(Fraction(*pair)) for pair in zip(space, size, strict=True)]
        if (result := resize(x, size, "NEAREST_NEIGHBOR", maps)) is not None:
            return result
    for i, pick in enumerate(picks):
        x = x.index_select(2 + i, pick)
    return x


def filtered(
    op: Any, out: Tensor, x: Tensor, size: list[int], corners: bool, *scales: Any
) -> Tensor:
    """Any filter, one axis at a time. Its weights are what it makes of an identity."""
    if not x.is_floating_point():
        raise NotImplementedError(f"on {x.dtype}")
    x = widened(x)
    for i, count in enumerate(size):
        axis, extent = 2 + i, x.shape[2 + i]
        # Antialiasing treats an axis of one element apart, so the others have two.
        others = [2] * len(size)
        identity = torch.eye(extent).view(
            extent, 1, *replaced([1] * len(size), i, extent)
        )
        identity = identity.expand(extent, 1, *replaced(others, i, extent))
        own = [scale if j == i else None for j, scale in enumerate(scales)]
        image = op(identity, replaced(others, i, count), corners, *own)
        weights = image.movedim(axis, 1).reshape(extent, count, -1)[..., 0].T
        taps = int((weights != 0).sum(1).max())
        cells = weights.abs().topk(taps, 1).indices
        weights = weights.gather(1, cells)
        # A tap without weight must not bring in an infinity from far away.
        cells = torch.where(weights != 0, cells, cells[:, :1])
        taken = x.index_select(axis, cells.flatten()).unflatten(axis, (count, taps))
        x = (taken * weights.reshape(replaced([1] * x.dim(), axis, count, taps))).sum(
            axis + 1
        )
    return x


@rule(aten.upsample_bilinear2d.default)
def bilinear(
    out: Tensor, x: Tensor, size: list[int], corners: bool, *scales: Any
) -> Any:
    maps = []
    for extent, count, scale in zip(x.shape[2:], size, scales, strict=True):
        if corners and 1 in (extent, count):
            maps.append((Fraction(1, count), Fraction(0)))
        elif corners:
            maps.append((Fraction(extent - 1, count - 1), Fraction(0)))
        elif scale and extent != count:
            maps.append(centred(1 / Fraction(scale).limit_denominator(10**6)))
        else:
            maps.append(centred(Fraction(extent, count)))
    result = resize(x, size, "BILINEAR", maps) if x.is_floating_point() else None
    if result is None:
        return filtered(
            aten.upsample_bilinear2d.default, out, x, size, corners, *scales
        )
    return result


@rule(aten.upsample_linear1d.default)
def linear(out: Tensor, x: Tensor, size: list[int], corners: bool, scale: Any) -> Any:
    return aten.upsample_bilinear2d(x.unsqueeze(2), [1, *size], corners, None, scale)


for rank in 1, 2, 3:
    for name in f"upsample_nearest{rank}d", f"_upsample_nearest_exact{rank}d":
        op = getattr(aten, name).default
        rule(op)(functools.partial(nearest, op))
for op in (
    aten.upsample_bicubic2d.default,
    aten.upsample_trilinear3d.default,
    aten._upsample_bicubic2d_aa.default,
    aten._upsample_bilinear2d_aa.default,
):
    rule(op)(functools.partial(filtered, op))

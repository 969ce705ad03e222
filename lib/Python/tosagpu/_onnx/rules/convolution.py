"""Convolutions and pools. TOSA's have channels last, and windows that fit exactly."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value, i64_array, is_float
from ..layout import along, moveaxis, reshape, with_extent
from .table import rule


@dataclass(frozen=True)
class Window:
    """Along one spatial axis."""

    size: int = 1
    stride: int = 1
    dilation: int = 1
    before: int = 0
    after: int = 0

    @property
    def reach(self) -> int:
        return (self.size - 1) * self.dilation + 1

    def count(self, extent: int) -> int:
        count = (extent + self.before + self.after - self.reach) // self.stride + 1
        if count < 1:
            raise ValueError(f"a window of {self.reach} does not fit {extent} elements")
        return count

    def ending_after(self, count: int, extent: int) -> "Window":
        """With the padding that `count` windows fill. It may be negative."""
        covered = (count - 1) * self.stride + self.reach
        return replace(self, after=covered - extent - self.before)


def windows_of(
    x: Value,
    kernel_shape: Sequence[int],
    strides: Sequence[int] = (),
    dilations: Sequence[int] = (),
    pads: Sequence[int] = (),
    auto_pad: str = "NOTSET",
) -> list[Window]:
    count = x.rank - 2
    windows = []
    for n, (size, extent) in enumerate(zip(kernel_shape, x.shape[2:], strict=True)):
        window = Window(
            size, strides[n] if strides else 1, dilations[n] if dilations else 1
        )
        if auto_pad.startswith("SAME"):
            total = max(
                window.ending_after(-(-extent // window.stride), extent).after, 0
            )
            before = (total + (auto_pad == "SAME_LOWER")) // 2
            window = replace(window, before=before, after=total - before)
        elif pads and auto_pad != "VALID":
            window = replace(window, before=pads[n], after=pads[n + count])
        windows.append(window)
    return windows


def _fitted(x: Value, windows: Sequence[Window]) -> tuple[Value, list[Window]]:
    """Crops what no window reads."""
    exact = [
        w.ending_after(w.count(n), n) for w, n in zip(windows, x.shape[2:], strict=True)
    ]
    x = layout.pad(x, [(min(w.before, 0), min(w.after, 0)) for w in exact])
    return x, [
        replace(w, before=max(w.before, 0), after=max(w.after, 0)) for w in exact
    ]


def _counts(x: Value, windows: Sequence[Window]) -> list[int]:
    return [w.count(n) for w, n in zip(windows, x.shape[2:], strict=True)]


def _geometry(windows: Sequence[Window]) -> dict[str, str]:
    return {
        "pad": i64_array([n for w in windows for n in (w.before, w.after)]),
        "stride": i64_array([w.stride for w in windows]),
    }


def _as_image(x: Value) -> Value:
    return reshape(x, (*x.shape[:2], 1, x.shape[2]))


def _as_row(x: Value) -> Value:
    return reshape(x, with_extent(x.shape, 2))


def convolve(
    x: Value,
    w: Value,
    bias: Value | None,
    windows: Sequence[Window],
    groups: int,
    zero_point: Value | None = None,
) -> Value:
    """Of floats, or of int8 into int32. The zero point is that of x."""
    if x.shape[1] != w.shape[1] * groups:
        raise ValueError(f"it takes {w.shape[1] * groups} channels, not {x.shape[1]}")
    if x.rank == 3:
        image = [Window(), *windows]
        return _as_row(
            convolve(_as_image(x), _as_image(w), bias, image, groups, zero_point)
        )
    if x.rank > 5:
        raise UnsupportedError("TOSA convolves at most three axes")
    dtype = x.dtype if is_float(x.dtype) else np.dtype(np.int32)
    channels = w.shape[0]
    bias = bias or x.graph.constant(np.zeros(channels), dtype)
    depthwise = x.rank == 4 and groups > 1 and w.shape[1] == 1
    if groups > 1 and not depthwise:
        parts = (
            layout.split(y, axis, groups) for y, axis in ((x, 1), (w, 0), (bias, 0))
        )
        results = [
            convolve(part, weights, addend, windows, 1, zero_point)
            for part, weights, addend in zip(*parts, strict=True)
        ]
        return layout.concat(results, 1)
    x, windows = _fitted(x, windows)
    counts = _counts(x, windows)
    if is_float(dtype) and x.rank == 4 and all(v.before == v.after for v in windows):
        return x.graph.add(
            "Conv",
            [x, w, bias],
            dtype,
            (x.shape[0], channels, *counts),
            group=groups,
            dilations=[v.dilation for v in windows],
            strides=[v.stride for v in windows],
            pads=[v.before for v in windows] * 2,
        )
    if depthwise:
        w = layout.transpose(reshape(w, (groups, -1, *w.shape[2:])), [2, 3, 0, 1])
    else:
        w = moveaxis(w, 1, -1)
    zero = x.graph.constant([0], x.dtype)
    y = x.graph.add(
        "tosa.depthwise_conv2d" if depthwise else f"tosa.conv{len(windows)}d",
        [moveaxis(x, 1, -1), w, bias, reshape(zero_point or zero, [1]), zero],
        dtype,
        (x.shape[0], *counts, channels),
        acc_type="f32" if is_float(dtype) else "i32",
        dilation=i64_array([v.dilation for v in windows]),
        **_geometry(windows),
    )
    return moveaxis(y, -1, 1)


@rule("Conv")
def conv(
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    group: int = 1,
    kernel_shape: Sequence[int] = (),
    **geometry: Any,
) -> Value:
    return convolve(x, w, bias, windows_of(x, w.shape[2:], **geometry), group)


def _spread(x: Value, steps: Sequence[int]) -> Value:
    """Puts zeros between the elements of each spatial axis."""
    for axis, step in enumerate(steps, 2):
        extent, rest = x.shape[axis], [(0, 0)] * (x.rank - axis - 1)
        column = reshape(x, with_extent(x.shape, axis, extent, 1))
        rows = layout.pad(column, [(0, step - 1), *rest])
        x = reshape(rows, with_extent(x.shape, axis, extent * step))
        x = layout.pad(x, [(0, 1 - step), *rest])
    return x


def _full_transposed(x: Value, w: Value, strides: Sequence[int], groups: int) -> Value:
    """With every element that any window reaches."""
    if x.shape[1] != w.shape[0]:
        raise ValueError(f"it takes {w.shape[0]} channels, not {x.shape[1]}")
    if x.rank == 3:
        return _as_row(
            _full_transposed(_as_image(x), _as_image(w), [1, *strides], groups)
        )
    if x.rank == 4 and groups == 1:
        axes = zip(x.shape[2:], strides, w.shape[2:], strict=True)
        shape = x.shape[0], *((n - 1) * step + k for n, step, k in axes), w.shape[1]
        zero = x.graph.constant([0], x.dtype)
        operands = [moveaxis(x, 1, -1), moveaxis(w, 0, -1), zero, zero, zero]
        y = x.graph.add(
            "tosa.transpose_conv2d",
            operands,
            x.dtype,
            shape,
            acc_type="f32",
            out_pad=i64_array([0] * 4),
            stride=i64_array(strides),
        )
        return moveaxis(y, -1, 1)
    kernel = w.shape[2:]
    w = moveaxis(reshape(w, (groups, -1, w.shape[1], math.prod(kernel))), 1, 2)
    w = reshape(layout.flip(w, 3), (-1, w.shape[2], *kernel))
    windows = [Window(k, before=k - 1, after=k - 1) for k in kernel]
    return convolve(_spread(x, strides), w, None, windows, groups)


@rule("ConvTranspose")
def conv_transpose(
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    auto_pad: str = "NOTSET",
    dilations: Sequence[int] = (),
    group: int = 1,
    kernel_shape: Sequence[int] = (),
    output_padding: Sequence[int] = (),
    output_shape: Sequence[int] = (),
    pads: Sequence[int] = (),
    strides: Sequence[int] = (),
) -> Value:
    count = x.rank - 2
    strides = strides or [1] * count
    y = _full_transposed(x, _spread(w, dilations), strides, group)
    if auto_pad.startswith("SAME") and not output_shape:
        output_shape = np.multiply(x.shape[2:], strides).tolist()
    widths = []
    for n, extent in enumerate(y.shape[2:]):
        extra = output_padding[n] if output_padding else 0
        before, after = pads[n::count] if pads else (0, 0)
        if output_shape:
            total = extent + extra - output_shape[n - count]
            before = max(total + (auto_pad != "SAME_UPPER"), 0) // 2
            after = total - before
        widths.append((-before, extra - after))
    y = layout.pad(y, widths)
    return a.add(y, along(bias, 1, y.rank)) if bias else y


def _ceiled(x: Value, windows: Sequence[Window], ceil_mode: int) -> list[Window]:
    """Pads for a last, partial window, unless that would start in the padding."""
    result = []
    for w, extent in zip(windows, x.shape[2:], strict=True):
        if ceil_mode:
            count = replace(w, after=w.after + w.stride - 1).count(extent)
            count -= (count - 1) * w.stride >= extent + w.before
            w = w.ending_after(count, extent)
        result.append(w)
    return result


def _tosa_pool(op: str, x: Value, windows: Sequence[Window]) -> Value | None:
    """None where TOSA's pools cannot serve. They skip their padding."""
    if x.rank == 3:
        y = _tosa_pool(op, _as_image(x), [Window(), *windows])
        return y and _as_row(y)
    x, windows = _fitted(x, windows)
    if (
        x.rank != 4
        or not is_float(x.dtype)
        or any(w.dilation > 1 or max(w.before, w.after) >= w.size for w in windows)
    ):
        return None
    operands = [moveaxis(x, 1, -1)]
    attributes = _geometry(windows) | {"kernel": i64_array([w.size for w in windows])}
    if op == "avg":
        operands += [x.graph.constant([0], x.dtype)] * 2
        attributes["acc_type"] = "f32"
    shape = x.shape[0], *_counts(x, windows), x.shape[1]
    y = x.graph.add(f"tosa.{op}_pool2d", operands, x.dtype, shape, **attributes)
    return moveaxis(y, -1, 1)


def _slide(
    combine: Callable[[Value, Value], Value],
    fill: float,
    x: Value,
    windows: Sequence[Window],
) -> Value:
    """Any pool, one axis at a time."""
    counts = _counts(x, windows)
    x = layout.pad(x, [(w.before, w.after) for w in windows], fill)
    for axis, (w, count) in enumerate(zip(windows, counts, strict=True), 2):
        taps = (
            layout.strided(x, axis, range(start, start + count * w.stride, w.stride))
            for start in range(0, w.reach, w.dilation)
        )
        x = functools.reduce(combine, taps)
    return x


@rule("MaxPool")
def max_pool(
    x: Value, *, ceil_mode: int = 0, storage_order: int = 0, **geometry: Any
) -> Value:
    windows = _ceiled(x, windows_of(x, **geometry), ceil_mode)
    least = a.identity_of("max", x.dtype)
    return _tosa_pool("max", x, windows) or _slide(a.maximum, least, x, windows)


@rule("AveragePool")
def average_pool(
    x: Value, *, ceil_mode: int = 0, count_include_pad: int = 0, **geometry: Any
) -> Value:
    given = windows_of(x, **geometry)
    windows = _ceiled(x, given, ceil_mode)
    if count_include_pad:
        x = layout.pad(x, [(w.before, w.after) for w in given])
        pairs = zip(windows, given, strict=True)
        windows = [replace(w, before=0, after=w.after - g.after) for w, g in pairs]
    if y := _tosa_pool("avg", x, windows):
        return y
    total = _slide(a.add, 0, a.precise(x), windows)
    ones = x.graph.constant(np.ones((1, 1, *x.shape[2:])), total.dtype)
    return a.cast(a.div(total, _slide(a.add, 0, ones, windows)), x.dtype)


@rule("LpPool")
def lp_pool(x: Value, *, ceil_mode: int = 0, p: int = 2, **geometry: Any) -> Value:
    windows = _ceiled(x, windows_of(x, **geometry), ceil_mode)
    powers = a.elementwise("tosa.pow", None, a.absolute(a.precise(x)), p)
    total = _slide(a.add, 0, powers, windows)
    return a.cast(a.elementwise("tosa.pow", None, total, 1 / p), x.dtype)

"""Resampling."""

import functools
import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value, is_float
from ..layout import along, moveaxis, reshape, with_extent
from .table import rule


def _coordinates(mode: str, old: int, new: int, factor: float) -> np.ndarray:
    """Where in the input each element of the result lies.

    In f32, so that ties fall as they do in ONNX Runtime.
    """
    steps, scale = np.arange(new, dtype=np.float32), np.float32(factor)
    centred = (steps + 0.5) / scale - 0.5
    match mode:
        case "half_pixel":
            return centred
        case "half_pixel_symmetric":
            return centred + (old - new / scale) / 2
        case "pytorch_half_pixel":
            return centred * (new > 1)
        case "tf_half_pixel_for_nn":
            return centred + 0.5
        case "align_corners":
            return steps * (old - 1) / max(new - 1, 1)
        case "asymmetric":
            return steps / scale
    raise UnsupportedError(f"it has the coordinate transformation {mode}")


def _nearest(x: Value, axis: int, coordinates: np.ndarray, rounding: str) -> Value:
    # ONNX Runtime takes what lies this near to a half for a tie.
    coordinates, tie = coordinates.astype(float), 0.5 + 1e-6
    rounded = {
        "floor": np.floor(coordinates),
        "ceil": np.ceil(coordinates),
        "round_prefer_floor": np.ceil(coordinates - tie),
        "round_prefer_ceil": np.floor(coordinates + tie),
    }[rounding]
    extent = x.shape[axis]
    indices = rounded.clip(0, extent - 1).astype(int)
    times = len(indices) // extent
    if not np.array_equal(indices, np.arange(extent).repeat(times)):
        return layout.take(x, indices, axis)
    column = reshape(x, with_extent(x.shape, axis, extent, 1))
    copies = layout.broadcast_to(column, with_extent(x.shape, axis, extent, times))
    return reshape(copies, with_extent(x.shape, axis, len(indices)))


def _cubic(distance: np.ndarray, slope: float) -> np.ndarray:
    """Keys's kernel."""
    near: np.ndarray = ((slope + 2) * distance - (slope + 3)) * distance**2 + 1
    far = (((distance - 5) * distance + 8) * distance - 4) * slope
    return np.where(distance <= 1, near, far * (distance < 2))


def _filter(
    x: Value,
    axis: int,
    coordinates: np.ndarray,
    slope: float | None,
    width: float,
    exclude_outside: int,
) -> Value:
    """Linear without a slope, else cubic. Antialiasing gives a `width` above 1."""
    reach = math.ceil((1 if slope is None else 2) * width)
    taps = np.floor(coordinates) + np.arange(1 - reach, reach + 1)[:, None]
    distance = abs(taps - coordinates) / width
    weights = (1 - distance).clip(0) if slope is None else _cubic(distance, slope)
    inside = taps.clip(0, x.shape[axis] - 1)
    if exclude_outside:
        weights *= inside == taps
    weights /= weights.sum(0)
    terms = (
        a.mul(
            layout.take(x, rows, axis),
            along(x.graph.constant(w, x.dtype), axis, x.rank),
        )
        for rows, w in zip(inside, weights, strict=True)
        if w.any()
    )
    return functools.reduce(a.add, terms)


def _tosa_axis(coordinates: np.ndarray, old: int) -> tuple[int, int, int, int] | None:
    """RESIZE's numerator, denominator, offset and border, if any serve."""
    last = len(coordinates) - 1
    start, end = coordinates[[0, -1]].tolist()
    step = (end - start) / last if last else 1
    first, each = (Fraction(float(v)).limit_denominator(2048) for v in (start, step))
    n = math.lcm(first.denominator, each.denominator)
    d, offset = int(each * n), int(first * n)
    border = d * last - n * (old - 1) + offset
    allowed = (
        n <= 2048
        and 0 < d < 16 * n
        and -n <= offset < 16 * n
        and -16 * n <= border < n
        and max(old, last + 1) < 16384
    )
    error = abs((offset + d * np.arange(last + 1)) / n - coordinates).max()
    exact = error < 4 * old * np.finfo(np.float32).eps
    return (n, d, offset, border) if allowed and exact else None


def _bilinear(x: Value, coordinates: dict[int, np.ndarray]) -> Value | None:
    """None where TOSA's RESIZE cannot serve."""
    if x.rank != 4 or len(coordinates) != 2:
        return None
    axes = sorted(coordinates)
    down, across = (_tosa_axis(coordinates[axis], x.shape[axis]) for axis in axes)
    if not down or not across:
        return None
    batch, channels = (axis for axis in range(4) if axis not in axes)
    order = [batch, *axes, channels]
    shape = x.shape[batch], *(len(coordinates[n]) for n in axes), x.shape[channels]
    geometry = down[:2] + across[:2], (down[2], across[2]), (down[3], across[3])
    y = x.graph.add(
        "tosa.resize",
        [layout.transpose(x, order), *geometry],
        x.dtype,
        shape,
        mode="#tosa.resize_mode<BILINEAR>",
    )
    return layout.transpose(y, np.argsort(order))


@rule("Resize", static=[2, 3])
def resize(
    x: Value,
    roi: Value | None = None,
    scales: np.ndarray | None = None,
    sizes: np.ndarray | None = None,
    *,
    antialias: int = 0,
    axes: Sequence[int] = (),
    coordinate_transformation_mode: str = "half_pixel",
    cubic_coeff_a: float = -0.75,
    exclude_outside: int = 0,
    extrapolation_value: float = 0,
    keep_aspect_ratio_policy: str = "stretch",
    mode: str = "nearest",
    nearest_mode: str = "round_prefer_floor",
) -> Value:
    axes = [layout.axis_of(x, axis) for axis in axes or range(x.rank)]
    old = np.array([x.shape[axis] for axis in axes])
    if sizes is not None and sizes.size:
        factors, new = sizes / old, sizes
        if keep_aspect_ratio_policy != "stretch":
            smaller = keep_aspect_ratio_policy == "not_larger"
            factors[:] = factors.min() if smaller else factors.max()
            new = np.floor(old * factors + 0.5)
    elif scales is not None:
        # In f32, as in ONNX Runtime: 10 elements scaled by 0.7 are 7.
        factors, new = scales.astype(float), np.floor(old.astype(np.float32) * scales)
    else:
        raise ValueError("it has neither scales nor sizes")
    scale = dict(zip(axes, factors, strict=True))
    coordinates = {
        axis: _coordinates(coordinate_transformation_mode, n, int(m), scale[axis])
        for axis, n, m in zip(axes, old.tolist(), new, strict=True)
        if scale[axis] != 1
    }
    if mode == "nearest":
        for axis, places in coordinates.items():
            rounding = nearest_mode
            if rounding == "before_opset_11":
                rounding = "ceil" if scale[axis] < 1 else "floor"
            x = _nearest(x, axis, places, rounding)
        return x
    if not is_float(x.dtype):
        raise UnsupportedError("ONNX leaves open how interpolated integers round")
    if mode == "linear" and not antialias and (y := _bilinear(x, coordinates)):
        return y
    y = a.precise(x)
    for axis, places in coordinates.items():
        width = max(1 / scale[axis], 1) if antialias else 1
        slope = cubic_coeff_a if mode == "cubic" else None
        y = _filter(y, axis, places, slope, width, exclude_outside)
    return a.cast(y, x.dtype)


def _grid_taps(
    place: Value, extent: int, mode: str, padding: str, align_corners: int
) -> list[tuple[Value, Value]]:
    """The indices and weights along one axis, for places from -1 to 1."""
    low = 0 if align_corners else -0.5
    span = extent - 1 - 2 * low
    place = a.mul(a.add(place, 1), span / 2)
    if padding == "reflection" and span:
        laps = a.unary("Floor", a.mul(place, 0.5 / span))
        place = a.sub(
            span, a.absolute(a.sub(a.sub(place, a.mul(laps, 2 * span)), span))
        )
    place = a.add(place, low)
    if padding != "zeros":
        place = a.clip(place, 0, extent - 1)
    taps: list[tuple[Value, a.Operand]] = [(a.unary("math.roundeven", place), 1)]
    if mode != "nearest":
        floor = a.unary("Floor", place)
        part = a.sub(place, floor)
        taps = [(floor, a.sub(1, part)), (a.add(floor, 1), part)]
    result = []
    for index, weight in taps:
        inside = a.clip(index, 0, extent - 1)
        counts = a.cast(a.equal(index, inside), place.dtype)
        result.append((a.cast(inside, np.int32), a.mul(counts, weight)))
    return result


@rule("GridSample")
def grid_sample(
    x: Value,
    grid: Value,
    *,
    align_corners: int = 0,
    mode: str = "linear",
    padding_mode: str = "zeros",
) -> Value:
    if "cubic" in mode or not is_float(x.dtype):
        raise UnsupportedError(f"it samples {x.dtype.name} in the mode {mode}")
    batch, channels, *extents = x.shape
    table = reshape(moveaxis(a.cast(x, np.float32), 1, -1), (batch, -1, channels))
    points = reshape(a.cast(grid, np.float32), (batch, -1, len(extents)))
    axes = [
        _grid_taps(place, extent, mode, padding_mode, align_corners)
        for place, extent in zip(layout.unstack(points, 2)[::-1], extents, strict=True)
    ]
    terms = []
    for corner in itertools.product(*axes):
        rows, weight = corner[0]
        for (index, factor), extent in zip(corner[1:], extents[1:], strict=True):
            rows, weight = a.add(a.mul(rows, extent), index), a.mul(weight, factor)
        terms.append(
            a.mul(layout.gather_rows(table, rows), reshape(weight, (batch, -1, 1)))
        )
    y = reshape(functools.reduce(a.add, terms), (*grid.shape[:-1], channels))
    return a.cast(moveaxis(y, -1, 1), x.dtype)

"""Quantised operators. Integer products are exact, and are rescaled in f32."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx.helper import tensor_dtype_to_np_dtype

from .. import arithmetic as a
from .. import layout
from ..graph import Value, is_float, limits
from ..layout import along, reshape, with_extent
from .convolution import convolve, windows_of
from .table import rule


def _spread(parameter: Value, x: Value, axis: int, block_size: int) -> Value:
    """A scale or a zero point in f32, shaped to broadcast against x."""
    parameter = a.cast(parameter, np.float32)
    if parameter.size == 1:
        return reshape(parameter, [])
    axis = layout.axis_of(x, axis)
    if not block_size:
        return along(parameter, axis, x.rank)
    blocks = parameter.shape[axis]
    column = reshape(parameter, with_extent(parameter.shape, axis, blocks, 1))
    copies = layout.broadcast_to(column, with_extent(x.shape, axis, blocks, block_size))
    whole = reshape(copies, with_extent(x.shape, axis, blocks * block_size))
    return layout.narrow(whole, axis, 0, x.shape[axis])


def _is_zero(x: Value) -> bool:
    return x.data is not None and not x.data.astype(float).any()


@rule("DequantizeLinear", "com.microsoft.DequantizeLinear")
def dequantize(
    x: Value,
    scale: Value,
    zero_point: Value | None = None,
    *,
    axis: int = 1,
    block_size: int = 0,
    output_dtype: int = 0,
) -> Value:
    y = a.cast(x, np.float32)
    if zero_point and not _is_zero(zero_point):
        y = a.sub(y, _spread(zero_point, x, axis, block_size))
    y = a.mul(y, _spread(scale, x, axis, block_size))
    return a.cast(
        y, tensor_dtype_to_np_dtype(output_dtype) if output_dtype else scale.dtype
    )


def _to_stored(steps: Value, zero_point: a.Operand, dtype: np.dtype) -> Value:
    if not is_float(dtype):
        steps = a.unary("math.roundeven", steps)
    y = a.clip(a.add(steps, zero_point), *limits(dtype))
    if not is_float(dtype):
        # It is whole by now, so TOSA's rounding does no harm.
        y = y.graph.add("tosa.cast", [y], np.int32, y.shape)
    return a.cast(y, dtype)


@rule("QuantizeLinear", "com.microsoft.QuantizeLinear")
def quantize(
    x: Value,
    scale: Value,
    zero_point: Value | None = None,
    *,
    axis: int = 1,
    block_size: int = 0,
    output_dtype: int = 0,
    precision: int = 0,
    saturate: int = 1,
) -> Value:
    dtype = (
        zero_point.dtype if zero_point else tensor_dtype_to_np_dtype(output_dtype or 2)
    )
    steps = a.div(a.cast(x, np.float32), _spread(scale, x, axis, block_size))
    offset = _spread(zero_point, x, axis, block_size) if zero_point else 0
    if is_float(dtype) and not saturate:
        return a.cast(a.add(steps, offset), dtype)
    return _to_stored(steps, offset, dtype)


@rule("DynamicQuantizeLinear")
def dynamic_quantize(x: Value) -> tuple[Value, Value, Value]:
    flat = reshape(x, [x.size])
    low = reshape(a.minimum(a.reduce("min", flat, [0]), 0), [])
    high = reshape(a.maximum(a.reduce("max", flat, [0]), 0), [])
    scale = a.where(a.equal(high, low), 1, a.div(a.sub(high, low), 255))
    zero_point = _to_stored(a.div(a.negative(low), scale), 0, np.dtype(np.uint8))
    return quantize(x, scale, zero_point), scale, zero_point


def _signed(x: Value, zero_point: Value | None) -> tuple[Value, Value]:
    """Both as int8, with the same differences. TOSA multiplies no uint8."""
    zero_point = zero_point or x.graph.constant(0, x.dtype)
    if x.dtype != np.uint8:
        return x, zero_point

    def shift(y: Value) -> Value:
        if y.data is not None:
            return y.graph.constant(y.data ^ 128, np.int8)
        return a.cast(a.sub(a.cast(y, np.int32), 128), np.int8)

    return shift(x), shift(zero_point)


def _per_row(parameter: Value) -> Value:
    is_vector = parameter.rank == 1 and parameter.size > 1
    return reshape(parameter, (-1, 1)) if is_vector else parameter


@rule("MatMulInteger")
def matmul_integer(
    x: Value, y: Value, x_zero: Value | None = None, y_zero: Value | None = None
) -> Value:
    """The zero points may differ by row and by column, so they are taken out after."""
    (x, x_zero), (y, y_zero) = _signed(x, x_zero), _signed(y, y_zero)
    x_zero, y_zero = _per_row(a.cast(x_zero, np.int32)), a.cast(y_zero, np.int32)
    product = a.matmul(x, y)
    shape = product.shape
    if 1 in (x.rank, y.rank):
        x = layout.with_rank(x, 2)
        y = reshape(y, (-1, 1)) if y.rank == 1 else y
        product = a.matmul(x, y)
    if not _is_zero(x_zero):
        columns = a.reduce("sum", a.cast(y, np.int32), [-2])
        product = a.sub(product, a.mul(x_zero, columns))
    if not _is_zero(y_zero):
        rows = a.reduce("sum", a.sub(a.cast(x, np.int32), x_zero), [-1])
        product = a.sub(product, a.mul(rows, y_zero))
    return reshape(product, shape)


@rule("ConvInteger")
def conv_integer(
    x: Value,
    w: Value,
    x_zero: Value | None = None,
    w_zero: Value | None = None,
    *,
    group: int = 1,
    kernel_shape: Sequence[int] = (),
    **geometry: Any,
) -> Value:
    (x, x_zero), (w, w_zero) = _signed(x, x_zero), _signed(w, w_zero)
    windows = windows_of(x, w.shape[2:], **geometry)
    y = convolve(x, w, None, windows, group, x_zero)
    if _is_zero(w_zero):
        return y
    # The zero point may differ by channel, so it is taken out after.
    ones = x.graph.constant(np.ones((group, *w.shape[1:]), np.int8))
    sums = convolve(x, ones, None, windows, group, x_zero)
    sums = layout.take(sums, np.arange(group).repeat(w.shape[0] // group), 1)
    return a.sub(y, a.mul(sums, along(a.cast(w_zero, np.int32), 1, y.rank)))


def requantize(
    sums: Value, scales: tuple[Value, Value, Value], zero_point: Value
) -> Value:
    """The scales are those of the two factors, and that of the result."""
    first, second, result = (a.cast(scale, np.float32) for scale in scales)
    steps = a.mul(a.cast(sums, np.float32), a.div(a.mul(first, second), result))
    return _to_stored(steps, a.cast(zero_point, np.float32), zero_point.dtype)


@rule("QLinearMatMul")
def qlinear_matmul(*operands: Value) -> Value:
    x, x_scale, x_zero, y, y_scale, y_zero, scale, zero_point = operands
    sums = matmul_integer(x, y, x_zero, y_zero)
    return requantize(sums, (_per_row(x_scale), y_scale, scale), zero_point)


@rule("QLinearConv")
def qlinear_conv(*operands: Value, **attributes: Any) -> Value:
    x, x_scale, x_zero, w, w_scale, w_zero, scale, zero_point, *bias = operands
    sums = conv_integer(x, w, x_zero, w_zero, **attributes)
    if bias:
        sums = a.add(sums, along(bias[0], 1, x.rank))
    return requantize(sums, (x_scale, along(w_scale, 1, x.rank), scale), zero_point)

"""Operators that ONNX Runtime's optimisers and quantisers write into a model."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value
from ..layout import moveaxis, reshape, transpose
from . import quantized
from .convolution import average_pool
from .elementwise import gelu
from .indexing import gather
from .quantized import dequantize, matmul_integer, quantize
from .reductions import layer_norm, rms_norm, softmax
from .table import F, rule


def contrib(name: str) -> Callable[[F], F]:
    return rule(f"com.microsoft.{name}")


def plus(x: Value, bias: Value | None) -> Value:
    return a.add(x, bias) if bias else x


contrib("BiasGelu")(lambda x, bias: gelu(a.add(x, bias)))
contrib("FastGelu")(lambda x, bias=None: gelu(plus(x, bias), approximate="tanh"))


@contrib("QuickGelu")
def quick_gelu(x: Value, *, alpha: float = 1.702) -> Value:
    return a.mul(x, a.unary("Sigmoid", a.mul(x, alpha)))


@contrib("FusedMatMul")
def fused_matmul(
    x: Value,
    y: Value,
    *,
    alpha: float = 1,
    transA: int = 0,
    transB: int = 0,
    transBatchA: int = 0,
    transBatchB: int = 0,
) -> Value:
    def arranged(z: Value, batch: int, matrix: int) -> Value:
        z = moveaxis(z, 0, -2) if batch else z
        return moveaxis(z, -1, -2) if matrix and z.rank > 1 else z

    product = a.matmul(
        arranged(x, transBatchA, transA), arranged(y, transBatchB, transB)
    )
    return a.mul(product, alpha)


@contrib("SkipLayerNormalization")
def skip_layer_norm(
    x: Value,
    skip: Value,
    scale: Value,
    shift: Value | None = None,
    bias: Value | None = None,
    *,
    epsilon: float = 1e-12,
) -> tuple[Value, ...]:
    total = plus(a.add(x, skip), bias)
    return *layer_norm(total, scale, shift, epsilon=epsilon), total


@contrib("SkipSimplifiedLayerNormalization")
def skip_rms_norm(
    x: Value,
    skip: Value,
    scale: Value,
    bias: Value | None = None,
    *,
    epsilon: float = 1e-12,
) -> tuple[Value | None, ...]:
    total = plus(a.add(x, skip), bias)
    return rms_norm(total, scale, epsilon=epsilon), None, None, total


@contrib("EmbedLayerNormalization")
def embed_layer_norm(
    ids: Value,
    segment_ids: Value | None,
    words: Value,
    positions: Value,
    segments: Value | None,
    scale: Value,
    shift: Value,
    mask: Value | None = None,
    position_ids: Value | None = None,
    *,
    epsilon: float = 1e-12,
    mask_index_type: int = 0,
) -> tuple[Value, Value | None, Value]:
    position_ids = position_ids or ids.graph.constant(np.arange(ids.shape[1]))
    total = a.add(gather(words, ids), gather(positions, position_ids))
    if segments and segment_ids:
        total = a.add(total, gather(segments, segment_ids))
    lengths = mask and reshape(a.reduce("sum", mask, [1]), [-1])
    return layer_norm(total, scale, shift, epsilon=epsilon)[0], lengths, total


def _unpack(packed: Value, bits: int) -> Value:
    """Along the last axis, with the low bits first."""
    bytes_ = reshape(a.cast(packed, np.int32), (*packed.shape, 1))
    op = "tosa.logical_right_shift"
    fields = a.elementwise(op, op, bytes_, np.arange(0, 8, bits))
    fields = a.elementwise("", "tosa.bitwise_and", fields, 2**bits - 1)
    return reshape(fields, (*packed.shape[:-1], -1))


@contrib("MatMulNBits")
def matmul_n_bits(
    x: Value,
    packed: Value,
    scales: Value,
    zero_points: Value | None = None,
    groups: Value | None = None,
    bias: Value | None = None,
    *,
    K: int,
    N: int,
    block_size: int,
    bits: int = 4,
    accuracy_level: int = 0,
) -> Value:
    if groups or 8 % bits:
        raise UnsupportedError("its weights are reordered, or straddle bytes")
    scales = reshape(scales, (N, -1, 1))
    w = reshape(a.cast(_unpack(packed, bits), x.dtype), (N, -1, block_size))
    offset: a.Operand = 2 ** (bits - 1)
    if zero_points:
        zero_points = reshape(zero_points, (N, -1))
        if zero_points.dtype == np.uint8:
            zero_points = layout.narrow(_unpack(zero_points, bits), 1, 0, w.shape[1])
        offset = reshape(a.cast(zero_points, x.dtype), scales.shape)
    w = layout.narrow(reshape(a.mul(a.sub(w, offset), scales), (N, -1)), 1, 0, K)
    return plus(a.matmul(x, transpose(w, [1, 0])), bias)


@contrib("MatMulIntegerToFloat")
def matmul_integer_to_float(
    x: Value,
    y: Value,
    x_scale: Value,
    y_scale: Value,
    x_zero: Value | None = None,
    y_zero: Value | None = None,
    bias: Value | None = None,
) -> Value:
    sums = a.cast(matmul_integer(x, y, x_zero, y_zero), np.float32)
    scale = a.mul(a.cast(x_scale, np.float32), a.cast(y_scale, np.float32))
    return plus(a.cast(a.mul(sums, scale), x_scale.dtype), bias)


@contrib("DynamicQuantizeMatMul")
def dynamic_quantize_matmul(
    x: Value,
    y: Value,
    y_scale: Value,
    y_zero: Value | None = None,
    bias: Value | None = None,
) -> Value:
    x, x_scale, x_zero = quantized.dynamic_quantize(x)
    return matmul_integer_to_float(x, y, x_scale, y_scale, x_zero, y_zero, bias)


@contrib("QGemm")
def qgemm(
    x: Value,
    x_scale: Value,
    x_zero: Value,
    y: Value,
    y_scale: Value,
    y_zero: Value,
    addend: Value | None = None,
    scale: Value | None = None,
    zero_point: Value | None = None,
    *,
    alpha: float = 1,
    transA: int = 0,
    transB: int = 0,
) -> Value:
    x, y = moveaxis(x, transA, 0), moveaxis(y, transB, 0)
    sums = plus(matmul_integer(x, y, x_zero, y_zero), addend)
    x_scale = a.mul(x_scale, alpha)
    if scale and zero_point:
        return quantized.requantize(sums, (x_scale, y_scale, scale), zero_point)
    return a.mul(a.cast(sums, np.float32), a.mul(x_scale, y_scale))


def _qlinear(
    function: Callable[..., Value], *operands: Value, **attributes: Any
) -> Value:
    """Each operand has its scale and zero point after it. The result's come last."""
    count = (len(operands) - 1) // 3
    reals = [dequantize(*operands[3 * n : 3 * n + 3]) for n in range(count)]
    scale, zero_point, *_ = *operands[3 * count :], None
    assert scale
    zero_point = zero_point or scale.graph.constant(0, operands[0].dtype)
    return quantize(function(*reals, **attributes), scale, zero_point)


def _leaky_relu(x: Value, *, alpha: float = 0.01) -> Value:
    return a.where(a.greater(0, x), a.mul(x, alpha), x)


def _average_pool(x: Value, *, channels_last: int = 0, **geometry: Any) -> Value:
    axis = -1 if channels_last else 1
    x = moveaxis(x, axis, 1)
    y = average_pool(x, **geometry) if geometry else a.mean(x, range(2, x.rank))
    return moveaxis(y, 1, axis)


def _softmax(x: Value, *, opset: int, axis: int = -1) -> Value:
    if opset >= 13:
        return softmax(x, axis=axis)
    return reshape(softmax(reshape(x, (math.prod(x.shape[:axis]), -1))), x.shape)


_QLINEAR: dict[str, Callable[..., Value]] = {
    "Add": a.add,
    "AveragePool": _average_pool,
    "GlobalAveragePool": _average_pool,
    "LeakyRelu": _leaky_relu,
    "Mul": a.mul,
    "Sigmoid": partial(a.unary, "Sigmoid"),
    "Softmax": _softmax,
}
for name, function in _QLINEAR.items():
    contrib(f"QLinear{name}")(partial(_qlinear, function))


@contrib("QLinearConcat")
def qlinear_concat(scale: Value, zero_point: Value, *parts: Value, axis: int) -> Value:
    return _qlinear(
        lambda *reals: layout.concat(reals, axis), *parts, scale, zero_point
    )

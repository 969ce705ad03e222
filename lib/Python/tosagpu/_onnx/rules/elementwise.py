"""Operators on each element."""

import functools
import math
from collections.abc import Callable
from functools import partial

import numpy as np
from onnx.helper import tensor_dtype_to_np_dtype

from ..._errors import UnsupportedError
from .. import arithmetic as a
from ..graph import Value, is_float, limits
from .table import rule

for name in ("Ceil", "Cos", "Erf", "Exp", "Floor", "Log", "Sigmoid", "Sin", "Tanh"):
    rule(name)(partial(a.unary, name))
for name in (
    *("Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh"),
    *("Cosh", "Expm1", "Log1p", "Sinh", "Sqrt", "Tan"),
):
    rule(name)(partial(a.unary, f"math.{name.lower()}"))
for name in ("And", "Not", "Or", "Xor"):
    rule(name)(partial(a.logical, name.lower()))
    bitwise = f"tosa.bitwise_{name.lower()}"
    rule(f"Bitwise{name}")(partial(a.elementwise, bitwise, bitwise))

rule("Abs")(a.absolute)
rule("Add")(a.add)
rule("Div")(a.div)
rule("Equal")(a.equal)
rule("Greater")(a.greater)
rule("GreaterOrEqual")(a.at_least)
rule("Less")(lambda x, y: a.greater(y, x))
rule("LessOrEqual")(lambda x, y: a.at_least(y, x))
rule("Max")(lambda *all: functools.reduce(a.maximum, all))
rule("Mean")(lambda *all: a.div(functools.reduce(a.add, all), len(all)))
rule("Min")(lambda *all: functools.reduce(a.minimum, all))
rule("Mul")(a.mul)
rule("Neg")(a.negative)
rule("Reciprocal")(partial(a.unary, "Reciprocal"))
rule("Round")(partial(a.unary, "math.roundeven"))
rule("Sub")(a.sub)
rule("Sum")(lambda *all: functools.reduce(a.add, all))
rule("Where")(a.where)


@rule("Cast")
def cast(x: Value, *, to: int, saturate: int = 1, round_mode: str = "up") -> Value:
    return _convert(x, tensor_dtype_to_np_dtype(to), saturate)


@rule("CastLike")
def cast_like(
    x: Value, like: Value, *, saturate: int = 1, round_mode: str = "up"
) -> Value:
    return _convert(x, like.dtype, saturate)


def _convert(x: Value, dtype: np.dtype, saturate: int) -> Value:
    if dtype.name.startswith("float8") and saturate:
        x = a.clip(a.cast(x, np.float32), *limits(dtype))
    elif dtype.name.endswith("int4") and dtype != x.dtype:
        raise UnsupportedError(f"only QuantizeLinear can give {dtype.name}")
    return a.cast(x, dtype)


@rule("Clip")
def clip(x: Value, low: Value | None = None, high: Value | None = None) -> Value:
    if is_float(x.dtype) and all(b is None or b.data is not None for b in (low, high)):
        least, most = (
            default if bound is None or bound.data is None else float(bound.data.item())
            for bound, default in ((low, -math.inf), (high, math.inf))
        )
        return a.clip(x, least, most)
    x = a.maximum(x, low) if low else x
    return a.minimum(x, high) if high else x


@rule("Relu")
def relu(x: Value) -> Value:
    return clip(x, x.graph.constant(0, x.dtype))


@rule("Pow")
def power(x: Value, y: Value) -> Value:
    known = y.data.item() if y.data is not None and y.size == 1 else None
    whole = [n for n in range(1, 5 if is_float(x.dtype) else 64) if n == known]
    if whole and y.rank <= x.rank:
        return functools.reduce(a.mul, [x] * whole[0])
    if is_float(x.dtype) or is_float(y.dtype):
        base, exponent = a.cast(x, np.float32), a.cast(y, np.float32)
        result = a.elementwise("tosa.pow", None, base, exponent)
        if is_float(x.dtype):
            return a.cast(result, x.dtype)
        raise UnsupportedError("an integer to the power of a float would be inexact")
    return a.elementwise("", "math.ipowi", x, a.cast(y, x.dtype))


@rule("Mod")
def mod(x: Value, y: Value, *, fmod: int = 0) -> Value:
    rest = a.elementwise("arith.remf", "arith.remsi", x, y)
    if fmod:
        return rest
    crosses = a.logical("xor", a.greater(0, rest), a.greater(0, y))
    return a.where(a.equal(rest, 0), rest, a.where(crosses, a.add(rest, y), rest))


@rule("BitShift")
def bit_shift(x: Value, y: Value, *, direction: str) -> Value:
    if x.dtype.kind != "u":
        raise UnsupportedError("it shifts a signed integer")
    op = f"tosa.logical_{direction.lower()}_shift"
    return a.where(a.greater(8 * x.dtype.itemsize, y), a.elementwise(op, op, x, y), 0)


@rule("Sign")
def sign(x: Value) -> Value:
    return a.where(a.greater(x, 0), 1, a.where(a.greater(0, x), -1, x))


@rule("IsNaN")
def is_nan(x: Value) -> Value:
    return a.logical("not", a.equal(a.precise(x), a.precise(x)))


@rule("IsInf")
def is_inf(x: Value, *, detect_negative: int = 1, detect_positive: int = 1) -> Value:
    x = a.precise(x)
    low = a.equal(x, -math.inf if detect_negative else math.nan)
    return a.logical("or", low, a.equal(x, math.inf if detect_positive else math.nan))


def _in_f32(x: Value, function: Callable[[Value], Value]) -> Value:
    return a.cast(function(a.precise(x)), x.dtype)


@rule("Softplus")
def softplus(x: Value) -> Value:
    """ONNX's own function overflows."""

    def function(x: Value) -> Value:
        tail = a.unary("Exp", a.negative(a.absolute(x)))
        return a.add(a.maximum(x, 0), a.unary("math.log1p", tail))

    return _in_f32(x, function)


@rule("Gelu", "com.microsoft.Gelu")
def gelu(x: Value, *, approximate: str = "none") -> Value:
    return _in_f32(
        x, lambda x: x.graph.add("Gelu", [x], x.dtype, x.shape, approximate=approximate)
    )


@rule("Dropout", static=[2])
def dropout(
    x: Value,
    ratio: Value | None = None,
    training: np.ndarray | None = None,
    *,
    seed: int = 0,
) -> tuple[Value, Value]:
    if training:
        raise UnsupportedError("it is in training mode; export for inference")
    return x, x.graph.constant(np.broadcast_to(True, x.shape))

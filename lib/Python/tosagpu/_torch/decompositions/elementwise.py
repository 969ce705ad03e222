"""Casts, arithmetic, comparisons and activations."""

import functools
import math
from typing import Any

import torch
from torch import Tensor

from ..recorder import Traced
from .primitives import (
    CARRIERS,
    ELEMENTS,
    RULES,
    aligned,
    as_tensor,
    aten,
    convert,
    emit,
    node_of,
    prims,
    rule,
    wide,
    widened,
)

ROUNDINGS = (
    aten.floor.default,
    aten.ceil.default,
    aten.round.default,
    aten.trunc.default,
)


def apply(name: str, dtype: torch.dtype, *operands: Any, result: Any = None) -> Tensor:
    """`name` is an operator for torch-mlir, or has a dialect before it."""
    shape, ranked = aligned(*(as_tensor(x, dtype) for x in operands))
    if name.startswith(("arith.", "math.")):
        ranked = [x.expand(shape) for x in ranked]
    elif not name.startswith("tosa."):
        name = f"torch.aten.{name}"
    return emit(name, shape, result or dtype, *ranked)


def working_type(out: Tensor, *operands: Any) -> torch.dtype:
    """A narrow float will do where it holds the operands: TOSA rounds only once."""

    def fits(x: Any) -> bool:
        if isinstance(x, Tensor):
            return bool(x.dtype == out.dtype)
        return bool(as_tensor(x, out.dtype).item() == x)

    if out.dtype in (torch.float16, torch.bfloat16) and all(map(fits, operands)):
        return out.dtype
    return wide(out.dtype)


def cast(x: Tensor, dtype: torch.dtype) -> Tensor:
    if x.dtype not in ELEMENTS:
        raise NotImplementedError(f"on {x.dtype}")
    return emit("tosa.cast", x.shape, dtype, x)


@rule(aten._to_copy.default, prims.convert_element_type.default)
def to_copy(out: Tensor, x: Tensor, *_: Any) -> Tensor:
    dtype = out.dtype
    if x.dtype == dtype:
        return x
    if dtype == torch.bool and x.is_floating_point():
        return x != 0
    if x.is_floating_point() and not dtype.is_floating_point:
        # TOSA rounds to the nearest, and saturates.
        whole = x if node_of(x).op in ROUNDINGS else x.trunc()
        return cast(whole, wide(dtype)).to(dtype)
    if dtype == torch.uint8:
        return cast(widened(x) & 255, dtype)
    if CARRIERS.get(x.dtype, x.dtype) == CARRIERS.get(dtype, dtype):
        return emit("tosa.identity", x.shape, dtype, x)
    return cast(x, dtype)


def add_or_subtract(name: str, out: Tensor, x: Any, y: Any, alpha: Any = 1) -> Tensor:
    dtype = working_type(out, x, y)
    if alpha != 1:
        dtype = wide(dtype)
        y = as_tensor(y, dtype) * alpha
    # torch-mlir would multiply by an alpha of 1, and take i64 through 32 bits.
    return apply(f"tosa.{name}", dtype, x, y)


rule(aten.add.Tensor, aten.add.Scalar, prims.add.default)(
    functools.partial(add_or_subtract, "add")
)
rule(aten.sub.Tensor, aten.sub.Scalar, prims.sub.default)(
    functools.partial(add_or_subtract, "sub")
)


@rule(aten.rsub.Tensor, aten.rsub.Scalar)
def rsub(out: Tensor, x: Any, y: Any, alpha: Any) -> Tensor:
    return add_or_subtract("sub", out, y, x, alpha)


@rule(aten.mul.Tensor, aten.mul.Scalar, prims.mul.default)
def mul(out: Tensor, x: Any, y: Any) -> Tensor:
    return apply("mul.Tensor", working_type(out, x, y), x, y)


@rule(aten.div.Tensor, aten.div.Scalar)
def div(out: Tensor, x: Any, y: Any) -> Tensor:
    if isinstance(y, Tensor) or y == 0:
        dtype = wide(out.dtype)
        return as_tensor(x, dtype) * as_tensor(y, dtype).reciprocal()
    return mul(out, x, 1 / y)


def exact(x: Tensor) -> Tensor:
    """Before rounding, 49 / 49 must be 1, which 49 * (1 / 49) is not."""
    node = node_of(x)
    if node.op not in (aten.div.Tensor, aten.div.Scalar):
        return x
    operands, _ = node.operands(Traced.of)
    return apply("arith.divf", wide(x.dtype), *operands).to(x.dtype)


@rule(aten.div.Tensor_mode, aten.div.Scalar_mode)
def rounded_div(out: Tensor, x: Any, y: Any, mode: str | None) -> Tensor:
    if mode is None:
        return div(out, x, y)
    dtype = wide(out.dtype)
    x, y = as_tensor(x, dtype), as_tensor(y, dtype)
    if not dtype.is_floating_point:
        return apply(
            "arith.floordivsi" if mode == "floor" else "arith.divsi", dtype, x, y
        )
    if mode == "trunc":
        return (x / y).to(out.dtype).trunc()
    # As in Python, the quotient goes with the remainder.
    rest = x.fmod(y)
    quotient = ((x - rest) / y).round() - (
        (rest != 0) & ((rest < 0) != (y < 0))
    ).float()
    return torch.where(y == 0, x / y, quotient)


@rule(aten.floor_divide.default, aten.floor_divide.Scalar)
def floor_divide(out: Tensor, x: Any, y: Any) -> Tensor:
    return rounded_div(out, x, y, "floor")


@rule(prims.div.default)
def c_divide(out: Tensor, x: Any, y: Any) -> Tensor:
    return rounded_div(out, x, y, None if out.is_floating_point() else "trunc")


@rule(aten.fmod.Tensor, aten.fmod.Scalar)
def fmod(out: Tensor, x: Any, y: Any) -> Tensor:
    name = "arith.remf" if out.is_floating_point() else "arith.remsi"
    return apply(
        name, wide(out.dtype), as_tensor(x, out.dtype), as_tensor(y, out.dtype)
    )


@rule(aten.remainder.Tensor, aten.remainder.Scalar, aten.remainder.Scalar_Tensor)
def remainder(out: Tensor, x: Any, y: Any) -> Tensor:
    rest, y = fmod(out, x, y), widened(as_tensor(y, out.dtype))
    return torch.where((rest != 0) & ((rest < 0) != (y < 0)), rest + y, rest)


@rule(aten.pow.Tensor_Tensor, aten.pow.Tensor_Scalar, aten.pow.Scalar)
def power(out: Tensor, x: Any, y: Any) -> Tensor:
    dtype = working_type(out, x, y)
    x = as_tensor(x, dtype)
    if not isinstance(y, Tensor) and y in (0.5, -0.5):
        return x.sqrt() if y > 0 else x.rsqrt()
    if dtype.is_floating_point:
        return apply("pow.Tensor_Tensor", dtype, x, y)
    result, square = torch.ones(out.shape, dtype=dtype), x
    if not isinstance(y, Tensor):
        for bit in range(int(y).bit_length()):
            result, square = (
                result * square if y >> bit & 1 else result,
                square * square,
            )
        return result
    # A greater exponent overflows, unless the base is 0, 1 or -1.
    y = y.to(dtype)
    y = torch.where(y > 63, 62 + (y & 1), y)
    for bit in range(6):
        result = torch.where((y & (1 << bit)) != 0, result * square, result)
        square = square * square
    return torch.where((y < 0) & (x.abs() != 1), 0, result)


def unary(name: str, out: Tensor, x: Tensor) -> Tensor:
    return apply(name, working_type(out, x), x)


def rounding(name: str, out: Tensor, x: Tensor) -> Tensor:
    return unary(name, out, exact(x)) if x.is_floating_point() else x


def binary(name: str, out: Tensor, x: Any, y: Any) -> Tensor:
    dtype = out.dtype if out.is_floating_point() else wide(out.dtype)
    return apply(name, dtype, as_tensor(x, out.dtype), as_tensor(y, out.dtype))


def logical(name: str, out: Tensor, *operands: Any) -> Tensor:
    return apply(f"logical_{name}", torch.bool, *operands)


def bitwise(name: str, out: Tensor, *operands: Any) -> Tensor:
    if out.dtype == torch.bool:
        return logical(name, out, *operands)
    return apply(f"tosa.bitwise_{name}", wide(out.dtype), *operands)


def compare(name: str, out: Tensor, x: Tensor, y: Any) -> Tensor:
    # A number is first rounded to the tensor's type.
    common = torch.result_type(x, y)
    dtype = common if common.is_floating_point else wide(common)
    x, y = as_tensor(x, common), as_tensor(y, common)
    if name == "ne":
        return ~(x == y)
    return apply(f"{name}.Tensor", dtype, x, y, result=torch.bool)


def register(aten_name: str, function: Any, name: str) -> None:
    """For every overload on tensors that returns a new one."""
    for namespace in aten, prims:
        packet = getattr(namespace, aten_name, None)
        for overload in packet.overloads() if packet else ():
            op = getattr(packet, overload)
            takes = [str(x.type) for x in op._schema.arguments]
            if "Tensor" in takes and not op._schema.is_mutable:
                RULES[op] = functools.partial(function, name)


for name in "abs", "neg", "reciprocal", "rsqrt", "sqrt":
    register(name, unary, name)
for name in "cos", "erf", "exp", "log", "sigmoid", "sin", "tanh":
    register(name, unary, name)
# The compiler spells MLIR's `math` and `arith` in TOSA, with care for their accuracy.
for name in "acos", "acosh", "asin", "asinh", "atan", "atanh", "cosh", "sinh", "tan":
    register(name, unary, f"math.{name}")
for name in "erfc", "exp2", "expm1", "log10", "log1p", "log2":
    register(name, unary, f"math.{name}")
for name in "eq", "ge", "gt", "le", "lt", "ne":
    register(name, compare, name)
for name in "and", "not", "or", "xor":
    register(f"logical_{name}", logical, name)
    register(f"bitwise_{name}", bitwise, name)
register("floor", rounding, "floor")
register("ceil", rounding, "ceil")
register("trunc", rounding, "math.trunc")
register("maximum", binary, "maximum")
register("minimum", binary, "minimum")
register("atan2", binary, "math.atan2")
register("copysign", binary, "math.copysign")
for aten_name in "bitwise_left_shift", "__lshift__":
    register(aten_name, binary, "arith.shli")
for aten_name in "bitwise_right_shift", "__rshift__":
    register(aten_name, binary, "arith.shrsi")
rule(aten.round.default)(functools.partial(rounding, "math.roundeven"))


@rule(aten.round.decimals)
def round_decimals(out: Tensor, x: Tensor, decimals: int) -> Tensor:
    return (widened(x) * 10.0**decimals).round() / 10.0**decimals


@rule(aten.where.self, prims.where.default)
def where(out: Tensor, condition: Tensor, x: Any, y: Any) -> Tensor:
    operands = condition.bool(), as_tensor(x, out.dtype), as_tensor(y, out.dtype)
    shape, ranked = aligned(*operands)
    return convert("where.self", shape, out.dtype, *ranked)


@rule(aten.masked_fill.Scalar, aten.masked_fill.Tensor)
def masked_fill(out: Tensor, x: Tensor, mask: Tensor, value: Any) -> Tensor:
    return where(out, mask, value, x)


@rule(aten.clamp.default, aten.clamp.Tensor, aten.hardtanh.default)
def clamp(out: Tensor, x: Tensor, low: Any, high: Any) -> Tensor:
    x = x.to(out.dtype)
    if not x.is_floating_point() or isinstance(low, Tensor) or isinstance(high, Tensor):
        x = x if low is None else torch.maximum(x, as_tensor(low, x.dtype))
        return x if high is None else torch.minimum(x, as_tensor(high, x.dtype))
    # torch-mlir would take the greatest finite number for a missing bound.
    carrier = CARRIERS.get(x.dtype, x.dtype)
    low = as_tensor(-math.inf if low is None else low, carrier).item()
    high = as_tensor(math.inf if high is None else high, carrier).item()
    if math.isnan(low) or math.isnan(high):
        return torch.full_like(x, math.nan)

    def attribute(bound: float) -> str:
        bits = torch.int32 if carrier == torch.float32 else torch.int16
        pattern = int(as_tensor(bound, carrier).view(bits).item()) % 256**bits.itemsize
        return f"0x{pattern:X} : {ELEMENTS[carrier]}"

    bounds = {"min_val": attribute(min(low, high)), "max_val": attribute(high)}
    return emit("tosa.clamp", x.shape, x.dtype, x, **bounds)


@rule(aten.clamp_min.default, aten.clamp_min.Tensor, aten.relu.default)
def clamp_min(out: Tensor, x: Tensor, low: Any = 0) -> Tensor:
    return clamp(out, x, low, None)


@rule(aten.clamp_max.default, aten.clamp_max.Tensor)
def clamp_max(out: Tensor, x: Tensor, high: Any) -> Tensor:
    return clamp(out, x, None, high)


@rule(aten.isnan.default)
def isnan(out: Tensor, x: Tensor) -> Tensor:
    return x != x


@rule(aten.sign.default, aten.sgn.default)
def sign(out: Tensor, x: Tensor) -> Tensor:
    return (x > 0).int() - (x < 0).int()


@rule(aten.signbit.default)
def signbit(out: Tensor, x: Tensor) -> Tensor:
    return (torch.ones_like(x).copysign(x) if x.is_floating_point() else x) < 0


@rule(aten.hypot.default)
def hypot(out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    x, y = widened(x).abs(), widened(y).abs()
    large, small = torch.maximum(x, y), torch.minimum(x, y)
    ratio = torch.where(large == small, 1, small / large)
    return torch.where(x.isinf() | y.isinf(), math.inf, large * (1 + ratio**2).sqrt())


@rule(aten.fmax.default)
def fmax(out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return torch.where((x >= y) | y.isnan(), x, y)


@rule(aten.fmin.default)
def fmin(out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return torch.where((x <= y) | y.isnan(), x, y)


@rule(aten.gelu.default)
def gelu(out: Tensor, x: Tensor, approximate: str) -> Tensor:
    x = widened(x)
    if approximate == "tanh":
        curve = ((x + x**3 * 0.044715) * math.sqrt(2 / math.pi)).tanh()
    else:
        curve = (x * math.sqrt(0.5)).erf()
    return x * (curve * 0.5 + 0.5)


@rule(aten.silu.default)
def silu(out: Tensor, x: Tensor) -> Tensor:
    return widened(x) * widened(x).sigmoid()


def softplus_of(x: Tensor) -> Tensor:
    """log(1 + exp(x)), in few enough steps for one kernel."""
    small = (-x.abs()).exp()
    series = small * (1 + small * (small * (1 / 3) - 0.5))
    return x.relu() + torch.where(small < 0.015, series, (1 + small).log())


@rule(aten.softplus.default)
def softplus(out: Tensor, x: Tensor, beta: float, threshold: float) -> Tensor:
    x = widened(x)
    if beta == 1:
        return torch.where(x > threshold, x, softplus_of(x))
    return torch.where(x * beta > threshold, x, softplus_of(x * beta) / beta)


@rule(aten.log_sigmoid.default)
def log_sigmoid(out: Tensor, x: Tensor) -> Tensor:
    return -softplus_of(-widened(x))


@rule(aten.linspace.Tensor_Tensor, aten.linspace.Tensor_Scalar)
@rule(aten.linspace.Scalar_Tensor)
def linspace(out: Tensor, start: Any, end: Any, count: int, *_: Any) -> Tensor:
    if not out.is_floating_point():
        raise NotImplementedError(f"on {out.dtype}")
    ends = (as_tensor(x, wide(out.dtype)) for x in (start, end))
    return torch.lerp(*ends, torch.linspace(0, 1, count, dtype=wide(out.dtype)))

"""Computing on values, with ONNX's broadcasting and ONNX's results in every type."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._errors import UnsupportedError
from .._model_file import ELEMENT_TYPES
from .graph import Value, is_float, limits, storage
from .layout import axis_of, broadcast_to, reshape, with_extent, with_rank

# A number or an array takes the type of the Value beside it.
Operand = Value | np.ndarray | float


def cast(x: Value, to: DTypeLike) -> Value:
    dtype = np.dtype(to)
    if dtype == x.dtype:
        return x
    if x.data is not None:
        return x.graph.constant(x.data, dtype)

    def step(op: str, to: DTypeLike) -> Value:
        return x.graph.add(op, [x], to, x.shape)

    if x.dtype.kind == "u" and (is_float(dtype) or dtype.itemsize > x.dtype.itemsize):
        if x.dtype == np.uint64:
            raise UnsupportedError("TOSA cannot compute on uint64")
        wide = np.int64 if x.dtype == np.uint32 else np.int32
        return cast(step("arith.extui", wide), dtype)
    if is_float(x.dtype) and "int" in dtype.name:
        # TOSA's CAST would round to nearest.
        wide = np.int64 if limits(dtype)[1] >= 2**31 else np.int32
        x = cast(x, np.float32)
        return cast(step("arith.fptosi", wide), dtype)
    return step("tosa.cast", dtype)


def widened(x: Value) -> Value:
    """In a type that TOSA computes integers in, and that holds all of x's values."""
    if "int" not in x.dtype.name or x.dtype in (np.int32, np.int64):
        return x
    if x.dtype == np.uint64:
        raise UnsupportedError("TOSA cannot compute on uint64")
    return cast(x, np.int64 if x.dtype == np.uint32 else np.int32)


def precise(x: Value) -> Value:
    """Sums of 16-bit floats overflow, and their roundings add up."""
    return cast(x, np.float32) if is_float(x.dtype) and x.dtype.itemsize < 4 else x


def _alike(*operands: Operand) -> list[Value]:
    first = next(x for x in operands if isinstance(x, Value))
    values = [
        x if isinstance(x, Value) else first.graph.constant(x, first.dtype)
        for x in operands
    ]
    if len(types := {x.dtype.name for x in values}) > 1:
        raise ValueError(f"its operands differ in type: {', '.join(sorted(types))}")
    return values


def _broadcast(op: str, values: list[Value], dtype: DTypeLike, **more: Any) -> Value:
    shape = np.broadcast_shapes(*(x.shape for x in values))
    operands = [with_rank(x, len(shape)) for x in values]
    if op == "tosa.mul":
        operands.append(values[0].graph.constant([0], np.int8))
    elif op.startswith(("arith.", "math.")):
        operands = [broadcast_to(x, shape) for x in operands]
    return values[0].graph.add(op, operands, dtype, shape, **more)


def elementwise(on_floats: str, on_others: str | None, *operands: Operand) -> Value:
    """Narrow integers wrap into their type."""
    values = _alike(*operands)
    dtype = values[0].dtype
    op = on_floats if is_float(dtype) else on_others
    if op is None:
        raise ValueError(f"it takes floats, not {dtype.name}")
    values = [widened(x) for x in values]
    return cast(_broadcast(op, values, values[0].dtype), dtype)


def unary(op: str, x: Value) -> Value:
    """A function of floats."""
    return elementwise(op, None, x)


def add(a: Operand, b: Operand) -> Value:
    return elementwise("Add", "tosa.add", a, b)


def sub(a: Operand, b: Operand) -> Value:
    return elementwise("Sub", "tosa.sub", a, b)


def mul(a: Operand, b: Operand) -> Value:
    return elementwise("Mul", "tosa.mul", a, b)


def div(a: Operand, b: Operand) -> Value:
    """A product with the reciprocal would miss whole quotients, which Floor shows."""
    return elementwise("arith.divf", "arith.divsi", a, b)


def maximum(a: Operand, b: Operand) -> Value:
    return elementwise("tosa.maximum", "tosa.maximum", a, b)


def minimum(a: Operand, b: Operand) -> Value:
    return elementwise("tosa.minimum", "tosa.minimum", a, b)


def absolute(x: Value) -> Value:
    return elementwise("Abs", "tosa.abs", x)


def negative(x: Value) -> Value:
    return unary("Neg", x) if is_float(x.dtype) else sub(0, x)


def clip(x: Value, low: float, high: float) -> Value:
    if not is_float(x.dtype) or not low <= high:
        return minimum(maximum(x, low), high)
    held = storage(x.dtype)

    def bound(number: float) -> str:
        bits = np.array(number).astype(held).view(f"u{held.itemsize}")
        return f"0x{int(bits):X} : {ELEMENT_TYPES[held.name]}"

    bounds = {"min_val": bound(low), "max_val": bound(high)}
    return x.graph.add("tosa.clamp", [x], x.dtype, x.shape, **bounds)


def _compare(op: str, a: Operand, b: Operand) -> Value:
    values = [cast(x, np.int32) if x.dtype.kind == "b" else x for x in _alike(a, b)]
    return _broadcast(op, [widened(x) for x in values], bool)


def equal(a: Operand, b: Operand) -> Value:
    return _compare("tosa.equal", a, b)


def greater(a: Operand, b: Operand) -> Value:
    return _compare("tosa.greater", a, b)


def at_least(a: Operand, b: Operand) -> Value:
    return _compare("tosa.greater_equal", a, b)


def logical(op: str, *operands: Operand) -> Value:
    """`op` is "and", "or", "xor" or "not"."""
    return _broadcast(f"tosa.logical_{op}", _alike(*operands), bool)


def where(condition: Value, a: Operand, b: Operand) -> Value:
    choices = _alike(a, b)
    return _broadcast("tosa.select", [condition, *choices], choices[0].dtype)


def identity_of(op: str, dtype: np.dtype) -> float:
    if op in ("sum", "product"):
        return int(op == "product")
    if dtype.kind == "b":
        return op == "min"
    least, most = (-math.inf, math.inf) if is_float(dtype) else limits(dtype)
    return least if op == "max" else most


def reduce(op: str, x: Value, axes: Iterable[int]) -> Value:
    """`op` is "sum", "product", "max" or "min". The axes stay, with an extent of 1."""
    chosen = sorted({axis_of(x, axis) for axis in axes})
    kept = [1 if axis in chosen else n for axis, n in enumerate(x.shape)]
    if not x.size:
        return x.graph.constant(np.full(kept, identity_of(op, x.dtype)), x.dtype)
    if x.dtype.kind == "b":
        op = {"max": "any", "min": "all"}[op]
    y = widened(precise(x) if op in ("sum", "product") else x)
    while chosen:
        # Neighbours reduce as one axis, in one dispatch.
        first = last = chosen.pop()
        while chosen and chosen[-1] == first - 1:
            first = chosen.pop()
        merged = math.prod(y.shape[first : last + 1])
        y = reshape(y, (*y.shape[:first], merged, *y.shape[last + 1 :]))
        shape = with_extent(y.shape, first, 1)
        y = y.graph.add(f"tosa.reduce_{op}", [y], y.dtype, shape, axis=f"{first} : i32")
    return reshape(cast(y, x.dtype), kept)


def mean(x: Value, axes: Iterable[int]) -> Value:
    total = reduce("sum", widened(precise(x)), axes)
    count = x.size // max(total.size, 1)
    if is_float(x.dtype) and count:
        return cast(mul(total, 1 / count), x.dtype)
    return cast(div(total, count), x.dtype)


def matmul(a: Value, b: Value) -> Value:
    """As NumPy's. Operands of int8 give int32."""
    a, b = _alike(a, b)
    if b.rank == 1:
        product = matmul(a, reshape(b, (b.size, 1)))
        return reshape(product, product.shape[:-1])
    if a.rank == 1:
        product = matmul(reshape(a, (1, a.size)), b)
        return reshape(product, with_extent(product.shape, product.rank - 2))
    (m, k), n = a.shape[-2:], b.shape[-1]
    if k != b.shape[-2]:
        raise ValueError(f"cannot multiply {list(a.shape)} by {list(b.shape)}")
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    dtype = np.dtype(np.int32) if a.dtype == np.int8 else a.dtype
    if not a.size or not b.size:
        return a.graph.constant(np.zeros((*batch, m, n)), dtype)
    if b.size == k * n:
        a, b = reshape(a, (1, -1, k)), reshape(b, (1, k, n))
    else:
        a = reshape(broadcast_to(a, (*batch, m, k)), (-1, m, k))
        b = reshape(broadcast_to(b, (*batch, k, n)), (-1, k, n))
    shape = (*a.shape[:2], n)
    if is_float(dtype):
        product = a.graph.add("MatMul", [a, b], dtype, shape)
    else:
        wide = np.int32 if a.dtype == np.int8 else np.int64
        if a.dtype != np.int8:
            a, b = widened(a), widened(b)
        zero = a.graph.constant([0], a.dtype)
        product = a.graph.add("tosa.matmul", [a, b, zero, zero], wide, shape)
    return reshape(cast(product, dtype), (*batch, m, n))


def argmax(x: Value, axis: int) -> Value:
    """The first of equals, as int32. The axis stays."""
    x = widened(cast(x, np.int32) if x.dtype.kind == "b" else x)
    shape = with_extent(x.shape, axis)
    found = x.graph.add("tosa.argmax", [x], np.int32, shape, axis=f"{axis} : i32")
    return reshape(found, with_extent(x.shape, axis, 1))

"""Reductions, scans and normalisations. 16-bit floats are summed in f32."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value, is_float
from ..layout import along, axis_of, reshape
from .table import rule

Reducer = Callable[[Value, Sequence[int]], Value]


def _real(x: Value) -> Value:
    return x if is_float(x.dtype) else a.cast(x, np.float32)


def _sum_of_squares(x: Value, axes: Sequence[int]) -> Value:
    return a.reduce("sum", a.mul(x, x), axes)


def _norm(x: Value, axes: Sequence[int], p: int) -> Value:
    if p == 1:
        return a.reduce("sum", a.absolute(x), axes)
    if p == 2:
        return a.unary("math.sqrt", _real(_sum_of_squares(x, axes)))
    total = a.reduce("sum", a.elementwise("tosa.pow", None, a.absolute(x), p), axes)
    return a.elementwise("tosa.pow", None, total, 1 / p)


def _log_sum(x: Value, axes: Sequence[int]) -> Value:
    return a.unary("Log", _real(a.reduce("sum", x, axes)))


def _log_sum_exp(x: Value, axes: Sequence[int]) -> Value:
    x = _real(x)
    most = a.reduce("max", x, axes)
    most = a.where(a.greater(math.inf, a.absolute(most)), most, 0)
    return a.add(_log_sum(a.unary("Exp", a.sub(x, most)), axes), most)


def _reduction(
    reducer: Reducer,
    x: Value,
    axes: np.ndarray | None = None,
    *,
    keepdims: int = 1,
    noop_with_empty_axes: int = 0,
) -> Value:
    chosen = [] if axes is None else [axis_of(x, axis) for axis in axes.flat]
    if not chosen and not noop_with_empty_axes:
        chosen = list(range(x.rank))
    y = a.cast(reducer(a.widened(a.precise(x)), chosen), x.dtype)
    return reshape(y, (n for i, n in enumerate(y.shape) if keepdims or i not in chosen))


_REDUCERS: dict[str, Reducer] = {
    "L1": partial(_norm, p=1),
    "L2": partial(_norm, p=2),
    "LogSum": _log_sum,
    "LogSumExp": _log_sum_exp,
    "Max": partial(a.reduce, "max"),
    "Mean": a.mean,
    "Min": partial(a.reduce, "min"),
    "Prod": partial(a.reduce, "product"),
    "Sum": partial(a.reduce, "sum"),
    "SumSquare": _sum_of_squares,
}
for name, reducer in _REDUCERS.items():
    rule(f"Reduce{name}", static=[1])(partial(_reduction, reducer))

rule("GlobalAveragePool")(lambda x: a.mean(x, range(2, x.rank)))
rule("GlobalMaxPool")(lambda x: a.reduce("max", x, range(2, x.rank)))


@rule("GlobalLpPool")
def global_lp_pool(x: Value, *, p: int = 2) -> Value:
    return a.cast(_norm(a.precise(x), range(2, x.rank), p), x.dtype)


def _scan(
    op: str, x: Value, which: np.ndarray, *, exclusive: int = 0, reverse: int = 0
) -> Value:
    """Hillis and Steele's scan: each step doubles the reach."""
    axis = axis_of(x, which.item())
    combine = a.add if op == "sum" else a.mul

    def shifted(y: Value, by: int) -> Value:
        widths = [(-by, by) if reverse else (by, -by)] + [(0, 0)] * (x.rank - axis - 1)
        return layout.pad(y, widths, a.identity_of(op, y.dtype))

    y = shifted(a.precise(x), exclusive)
    for step in range(max(x.shape[axis] - 1, 0).bit_length()):
        y = combine(y, shifted(y, 2**step))
    return a.cast(y, x.dtype)


rule("CumSum", static=[1])(partial(_scan, "sum"))
rule("CumProd", static=[1])(partial(_scan, "product"))


@rule("Softmax")
def softmax(x: Value, *, axis: int = -1) -> Value:
    y = a.precise(x)
    y = x.graph.add("Softmax", [y], y.dtype, y.shape, axis=axis_of(x, axis))
    return a.cast(y, x.dtype)


@rule("LogSoftmax")
def log_softmax(x: Value, *, axis: int = -1) -> Value:
    y = a.precise(x)
    y = a.sub(y, a.reduce("max", y, [axis]))
    return a.cast(a.sub(y, _log_sum(a.unary("Exp", y), [axis])), x.dtype)


def _inverse_rms(x: Value, axes: Iterable[int], epsilon: float) -> Value:
    return a.unary("tosa.rsqrt", a.add(a.mean(a.mul(x, x), axes), epsilon))


def _standardize(
    x: Value, axes: Sequence[int], epsilon: float
) -> tuple[Value, Value, Value]:
    """Also gives the mean and the inverse deviation.

    ONNX's own functions take the variance as a difference, which cancels.
    """
    x = a.precise(x)
    mean = a.mean(x, axes)
    centred = a.sub(x, mean)
    inverse = _inverse_rms(centred, axes, epsilon)
    return a.mul(centred, inverse), mean, inverse


def _affine(x: Value, scale: Value, bias: Value | None, dtype: np.dtype) -> Value:
    y = a.mul(x, a.cast(scale, x.dtype))
    return a.cast(a.add(y, a.cast(bias, x.dtype)) if bias else y, dtype)


@rule("LayerNormalization")
def layer_norm(
    x: Value,
    scale: Value,
    bias: Value | None = None,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: int = 1,
) -> tuple[Value, Value, Value]:
    y, mean, inverse = _standardize(x, range(axis_of(x, axis), x.rank), epsilon)
    y = _affine(y, scale, bias, x.dtype)
    return y, a.cast(mean, np.float32), a.cast(inverse, np.float32)


# The second is ONNX Runtime's, though in the default domain.
@rule("RMSNormalization", "SimplifiedLayerNormalization")
def rms_norm(
    x: Value,
    scale: Value,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: int = 1,
) -> Value:
    y = a.precise(x)
    y = a.mul(y, _inverse_rms(y, range(axis_of(x, axis), x.rank), epsilon))
    return _affine(y, scale, None, scale.dtype)


@rule("GroupNormalization")
def group_norm(
    x: Value,
    scale: Value,
    bias: Value,
    *,
    num_groups: int,
    epsilon: float = 1e-5,
    stash_type: int = 1,
) -> Value:
    y, _, _ = _standardize(reshape(x, (x.shape[0], num_groups, -1)), [2], epsilon)
    # Before opset 21, there is one scale for each group.
    y = reshape(y, (x.shape[0], scale.size, -1))
    return reshape(_affine(y, along(scale, 1, 3), along(bias, 1, 3), x.dtype), x.shape)


@rule("InstanceNormalization")
def instance_norm(
    x: Value, scale: Value, bias: Value, *, epsilon: float = 1e-5
) -> Value:
    return group_norm(x, scale, bias, num_groups=x.shape[1], epsilon=epsilon)


@rule("BatchNormalization")
def batch_norm(
    x: Value,
    *statistics: Value,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    training_mode: int = 0,
) -> Value:
    if training_mode:
        raise UnsupportedError("it is in training mode; export for inference")
    y = a.precise(x)
    scale, bias, mean, variance = (
        reshape(a.cast(s, y.dtype), s.shape + (1,) * (x.rank - 1 - s.rank))
        for s in statistics
    )
    y = a.mul(a.sub(y, mean), a.unary("tosa.rsqrt", a.add(variance, epsilon)))
    return _affine(y, scale, bias, x.dtype)


@rule("LpNormalization")
def lp_normalization(x: Value, *, axis: int = -1, p: int = 2) -> Value:
    y = a.precise(x)
    norm = _norm(y, [axis], p)
    return a.cast(a.where(a.equal(norm, 0), 0, a.div(y, norm)), x.dtype)


@rule("LRN")
def lrn(
    x: Value, *, size: int, alpha: float = 1e-4, beta: float = 0.75, bias: float = 1
) -> Value:
    y = a.precise(x)
    widths = [((size - 1) // 2, size // 2)] + [(0, 0)] * (x.rank - 2)
    squares = layout.pad(a.mul(y, y), widths)
    total = layout.narrow(squares, 1, 0, x.shape[1])
    for start in range(1, size):
        total = a.add(total, layout.narrow(squares, 1, start, x.shape[1]))
    base = a.add(a.mul(total, alpha / size), bias)
    return a.cast(a.mul(y, a.elementwise("tosa.pow", None, base, -beta)), x.dtype)

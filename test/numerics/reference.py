"""What each operator computes, in float64 and int64."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

from .dtypes import BOOL, FLOATS, narrow, widen
from .tosa import IGNORE


def _larger(nan_mode):
    return np.fmax if nan_mode == IGNORE else np.maximum


def _smaller(nan_mode):
    return np.fmin if nan_mode == IGNORE else np.minimum


def _quiet(x):
    """C's fmax and fmin ignore only quiet NaNs; TOSA ignores them all."""
    return np.where(np.isnan(x), np.nan, x) if x.dtype == np.float64 else x


def _clamp(x, min_val, max_val, nan_mode):
    return np.minimum(_larger(nan_mode)(x, widen(min_val)), widen(max_val))


def _cast(x, dtype):
    if dtype == BOOL:
        return x != 0
    if dtype in FLOATS:
        return x.astype(np.float64)
    if x.dtype != np.float64:
        return x
    limits = np.iinfo(dtype)
    return np.clip(np.rint(np.nan_to_num(x)), limits.min, limits.max)


def _argmax(x, axis, nan_mode):
    if nan_mode == IGNORE:
        # A line of NaNs matches nowhere, which gives 0.
        x = x == np.fmax.reduce(x, axis, keepdims=True)
    return np.argmax(x, axis)


def _max_pool2d(x, kernel, stride, pad, nan_mode):
    # A window that reaches the padding holds the edge too, so repeating it is neutral.
    padded = np.pad(x, [(0, 0), pad[:2], pad[2:], (0, 0)], mode="edge")
    windows = sliding_window_view(padded, kernel, axis=(1, 2))
    return _larger(nan_mode).reduce(windows[:, :: stride[0], :: stride[1]], (4, 5))


def _slice(x, start, size):
    return x[tuple(slice(s, s + n) for s, n in zip(start, size, strict=True))]


def _gather(values, indices):
    inside = np.clip(indices, 0, values.shape[1] - 1)
    return values[np.arange(len(values))[:, None], inside]


def _scatter(table, indices, rows):
    result = table.copy()
    for batch, pick in np.ndindex(indices.shape):
        if 0 <= indices[batch, pick] < table.shape[1]:
            result[batch, indices[batch, pick]] = rows[batch, pick]
    return result


def _conv2d(x, weights, bias, stride, pad, **_):
    padded = np.pad(x, [(0, 0), pad[:2], pad[2:], (0, 0)])
    windows = sliding_window_view(padded, weights.shape[1:3], axis=(1, 2))
    windows = windows[:, :: stride[0], :: stride[1]]
    return np.einsum("nyxcij,oijc->nyxo", windows, weights) + bias


def _pad(x, padding, filler):
    return np.pad(x, np.reshape(padding, (-1, 2)), constant_values=filler.data[0])


def _rescale(x, multipliers, shifts, dtype):
    scaled = (x * multipliers + (1 << shifts - 1)) >> shifts
    return np.clip(scaled, np.iinfo(dtype).min, np.iinfo(dtype).max)


def _reduction(combine):
    return lambda x, axis: combine.reduce(x, axis, keepdims=True)


ARITHMETIC = {
    "abs": np.abs,
    "ceil": np.ceil,
    "cos": np.cos,
    "erf": special.erf,
    "exp": np.exp,
    "floor": np.floor,
    "log": np.log,
    "negate": np.negative,
    "reciprocal": np.reciprocal,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": special.expit,
    "sin": np.sin,
    "tanh": np.tanh,
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "pow": np.power,
    "maximum": lambda a, b, nan_mode: _larger(nan_mode)(a, b),
    "minimum": lambda a, b, nan_mode: _smaller(nan_mode)(a, b),
    "equal": np.equal,
    "greater": np.greater,
    "greater_equal": np.greater_equal,
    "logical_and": np.logical_and,
    "logical_not": np.logical_not,
    "logical_or": np.logical_or,
    "logical_xor": np.logical_xor,
    "select": np.where,
    "clamp": _clamp,
    "reduce_all": _reduction(np.logical_and),
    "reduce_any": _reduction(np.logical_or),
    "reduce_max": lambda x, axis, nan_mode: _reduction(_larger(nan_mode))(x, axis),
    "reduce_min": lambda x, axis, nan_mode: _reduction(_smaller(nan_mode))(x, axis),
    "reduce_product": _reduction(np.multiply),
    "reduce_sum": _reduction(np.add),
    "argmax": _argmax,
    "matmul": np.matmul,
    "conv2d": _conv2d,
    "table": lambda x, entries: entries[x + 128],
    "max_pool2d": _max_pool2d,
}

# These work in the storage type, since widening would change the bits of a NaN.
MOVES = {
    "identity": lambda x: x,
    "reshape": np.reshape,
    "transpose": lambda x, perms: x.transpose(perms),
    "reverse": np.flip,
    "slice": _slice,
    "concat": lambda *parts, axis: np.concatenate(parts, axis),
    "tile": np.tile,
    "pad": _pad,
    "resize": lambda x, *_, mode: x.repeat(2, 1).repeat(2, 2),
    "gather": _gather,
    "scatter": _scatter,
}

_values = WeakKeyDictionary()


def copies_bits(tensor):
    return tensor.data is not None or tensor.op in MOVES


def wide_operands(tensor):
    return [_quiet(widen(value(operand))) for operand in tensor.operands]


def compute(tensor, operands):
    """The unrounded result of an arithmetic operator on widened operands."""
    if tensor.op == "cast":
        return np.asarray(_cast(*operands, tensor.dtype))
    if tensor.op == "rescale":
        return _rescale(*operands, tensor.dtype)
    return np.asarray(ARITHMETIC[tensor.op](*operands, **tensor.attributes))


def value(tensor):
    """The contents of `tensor` when every operator up to it rounds correctly."""
    if tensor.data is not None:
        return tensor.data
    if tensor not in _values:
        if tensor.op in MOVES:
            operands = [*map(value, tensor.operands), *tensor.parameters]
            result = MOVES[tensor.op](*operands, **tensor.attributes)
        else:
            result = narrow(compute(tensor, wide_operands(tensor)), tensor.dtype)
        _values[tensor] = result
    return _values[tensor]

"""TOSA graphs as expressions: `tosa.exp(tosa.add(x, y))`.

A NumPy array used as an operand becomes an argument of the graph's function.
"""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from .dtypes import BOOL, F32, I8, I32, MLIR_NAMES

PROPAGATE = "PROPAGATE"
IGNORE = "IGNORE"
NAN_MODES = (PROPAGATE, IGNORE)


@dataclass(eq=False, repr=False)
class Tensor:
    op: str
    shape: tuple
    dtype: np.dtype
    operands: tuple = ()
    attributes: dict = field(default_factory=dict)
    # Trailing operands that TOSA wants constant: tensors, or tuples for shapes.
    parameters: tuple = ()
    # The contents of an argument or a constant.
    data: np.ndarray | None = None
    # Tensors with the types of the operation's other results. See `results_of`.
    further_results: tuple = ()

    @property
    def type(self):
        return "x".join([*map(str, self.shape), MLIR_NAMES[self.dtype]])

    def __repr__(self):
        parts = [operand.type for operand in self.operands]
        if len(parts) > 6:
            parts[3:] = [f"{len(parts) - 3} more"]
        parts += [str(list(p)) for p in self.parameters if isinstance(p, tuple)]
        parts += [f"{name}={value}" for name, value in self.attributes.items()]
        return f"{self.op}({', '.join(parts)}) -> {self.type}"


def argument(data):
    return Tensor("argument", data.shape, data.dtype, data=data)


def const(data, form="dense"):
    """`form` is how the text spells it: dense, splat or resource."""
    return Tensor("const", data.shape, data.dtype, (), {"form": form}, data=data)


def splat(value, shape, dtype):
    return const(np.full(shape, value, dtype), "splat")


def operation(op, operands, shape, dtype=None, parameters=(), **attributes):
    operands = tuple(x if isinstance(x, Tensor) else argument(x) for x in operands)
    dtype = operands[0].dtype if dtype is None else dtype
    return Tensor(op, _integers(shape), dtype, operands, attributes, parameters)


def results_of(tensor, count, like=None):
    """The `count` results of an operation. The later ones have the type of `like`."""
    tensor.further_results = (like or tensor,) * (count - 1)
    return [
        operation("part", [tensor], result.shape, result.dtype, index=i)
        for i, result in enumerate([tensor, *tensor.further_results])
    ]


def _integers(values):
    return tuple(int(value) for value in values)


def _zero(dtype):
    return splat(0, (1,), dtype)


def _with_extent(shape, axis, *extent):
    return (*shape[:axis], *extent, *shape[axis + 1 :])


# Elementwise operators


def _elementwise(op, *operands, **options):
    shape = np.broadcast_shapes(*(x.shape for x in operands))
    return operation(op, operands, shape, **options)


abs = partial(_elementwise, "abs")
ceil = partial(_elementwise, "ceil")
cos = partial(_elementwise, "cos")
erf = partial(_elementwise, "erf")
exp = partial(_elementwise, "exp")
floor = partial(_elementwise, "floor")
log = partial(_elementwise, "log")
reciprocal = partial(_elementwise, "reciprocal")
rsqrt = partial(_elementwise, "rsqrt")
sigmoid = partial(_elementwise, "sigmoid")
sin = partial(_elementwise, "sin")
tanh = partial(_elementwise, "tanh")
add = partial(_elementwise, "add")
sub = partial(_elementwise, "sub")
mul = partial(_elementwise, "mul", parameters=(_zero(I8),))
pow = partial(_elementwise, "pow")
maximum = partial(_elementwise, "maximum", nan_mode=PROPAGATE)
minimum = partial(_elementwise, "minimum", nan_mode=PROPAGATE)
equal = partial(_elementwise, "equal", dtype=BOOL)
greater = partial(_elementwise, "greater", dtype=BOOL)
greater_equal = partial(_elementwise, "greater_equal", dtype=BOOL)
logical_and = partial(_elementwise, "logical_and")
logical_not = partial(_elementwise, "logical_not")
logical_or = partial(_elementwise, "logical_or")
logical_xor = partial(_elementwise, "logical_xor")


def negate(x):
    return _elementwise("negate", x, parameters=(_zero(x.dtype), _zero(x.dtype)))


def select(condition, a, b):
    return _elementwise("select", condition, a, b, dtype=a.dtype)


def clamp(x, low, high, nan_mode=PROPAGATE):
    low, high = x.dtype.type(low), x.dtype.type(high)
    return _elementwise("clamp", x, min_val=low, max_val=high, nan_mode=nan_mode)


def cast(x, dtype):
    return _elementwise("cast", x, dtype=dtype)


# Reductions and contractions


def _reduction(op, x, axis, **options):
    return operation(op, [x], _with_extent(x.shape, axis, 1), axis=axis, **options)


reduce_all = partial(_reduction, "reduce_all")
reduce_any = partial(_reduction, "reduce_any")
reduce_max = partial(_reduction, "reduce_max", nan_mode=PROPAGATE)
reduce_min = partial(_reduction, "reduce_min", nan_mode=PROPAGATE)
reduce_product = partial(_reduction, "reduce_product")
reduce_sum = partial(_reduction, "reduce_sum")


def argmax(x, axis, nan_mode=PROPAGATE):
    shape = _with_extent(x.shape, axis)
    return operation("argmax", [x], shape, I32, axis=axis, nan_mode=nan_mode)


def matmul(a, b, dtype=None):
    shape = (*a.shape[:2], b.shape[2])
    return operation("matmul", [a, b], shape, dtype, (_zero(a.dtype), _zero(b.dtype)))


def max_pool2d(x, kernel, stride=(1, 1), pad=(0, 0, 0, 0), nan_mode=PROPAGATE):
    """`pad` is top, bottom, left, right."""
    n, h, w, c = x.shape
    oh = (h + pad[0] + pad[1] - kernel[0]) // stride[0] + 1
    ow = (w + pad[2] + pad[3] - kernel[1]) // stride[1] + 1
    window = {"kernel": kernel, "stride": stride, "pad": pad}
    return operation("max_pool2d", [x], (n, oh, ow, c), nan_mode=nan_mode, **window)


# Data movement


def identity(x):
    return operation("identity", [x], x.shape)


def reshape(x, shape):
    return operation("reshape", [x], shape, parameters=(_integers(shape),))


def transpose(x, perms):
    shape = [x.shape[axis] for axis in perms]
    return operation("transpose", [x], shape, perms=_integers(perms))


def reverse(x, axis):
    return operation("reverse", [x], x.shape, axis=axis)


def slice(x, start, size):
    parameters = (_integers(start), _integers(size))
    return operation("slice", [x], size, parameters=parameters)


def concat(parts, axis):
    extent = sum(part.shape[axis] for part in parts)
    shape = _with_extent(parts[0].shape, axis, extent)
    return operation("concat", parts, shape, axis=axis)


def tile(x, multiples):
    shape = np.multiply(x.shape, multiples)
    return operation("tile", [x], shape, parameters=(_integers(multiples),))


def gather(values, indices):
    return operation("gather", [values, indices], (*indices.shape, values.shape[2]))


def scatter(values, indices, rows):
    return operation("scatter", [values, indices, rows], values.shape)


# Plain forms of the remaining operators, for use in larger graphs


def conv2d(x, weights, bias, stride=(1, 1), pad=(0, 0, 0, 0)):
    sides = zip(
        x.shape[1:3], pad[::2], pad[1::2], weights.shape[1:3], stride, strict=True
    )
    extents = [
        (n + before + after - taps) // step + 1
        for n, before, after, taps, step in sides
    ]
    return operation(
        "conv2d",
        [x, weights, bias],
        (x.shape[0], *extents, weights.shape[0]),
        bias.dtype,
        (_zero(x.dtype), _zero(x.dtype)),
        stride=stride,
        pad=pad,
        dilation=(1, 1),
        acc_type=I32 if x.dtype == I8 else F32,
    )


def pad(x, padding, filler=0):
    shape = np.add(x.shape, np.add(padding[::2], padding[1::2]))
    return operation(
        "pad", [x], shape, parameters=(padding, splat(filler, (1,), x.dtype))
    )


def double_pixels(x):
    """A RESIZE to the nearest neighbour."""
    shape = np.multiply(x.shape, (1, 2, 2, 1))
    grid = ((4, 2, 4, 2), (-1, -1), (1, 1))
    return operation("resize", [x], shape, parameters=grid, mode="NEAREST_NEIGHBOR")


def table(x, entries):
    return operation("table", [x, entries], x.shape)


def rescale(x, multipliers, shifts, dtype):
    return operation(
        "rescale",
        [x, multipliers, shifts],
        x.shape,
        dtype,
        (_zero(x.dtype), _zero(dtype)),
        scale32=True,
        rounding_mode="SINGLE_ROUND",
        per_channel=multipliers.size > 1,
        input_unsigned=False,
        output_unsigned=False,
    )

"""Respells the operators that Arm's converter lacks, or computes unlike LiteRT.

A rewrite gives the tensor that stands for the operator's result, or None to keep it.
"""

import copy
import math
import struct
from collections.abc import Callable

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.schema_py_generated import OperatorT

from .._errors import UnsupportedError
from . import flatbuffer
from .editor import Editor
from .lstm import unroll_lstm

# The converter has these only for floats.
_COMPUTED_IN_FLOATS = {
    *("EQUAL", "GREATER", "GREATER_EQUAL", "LESS", "LESS_EQUAL", "NOT_EQUAL"),
    *("ABS", "DIV", "L2_NORMALIZATION", "LOG_SOFTMAX", "REDUCE_PROD", "SQRT"),
}


_ACTIVATIONS = {
    getattr(schema.ActivationFunctionType, name): name
    for name in ("RELU", "RELU6", "RELU_N1_TO_1")
}

# These serve on the bits of an unsigned integer.
_MOVES = {
    *("BROADCAST_TO", "CONCATENATION", "DEPTH_TO_SPACE", "EXPAND_DIMS", "GATHER"),
    *("GATHER_ND", "MIRROR_PAD", "PACK", "PAD", "PADV2", "RESHAPE", "REVERSE_V2"),
    *("RESIZE_NEAREST_NEIGHBOR", "SELECT", "SELECT_V2", "SLICE", "SPACE_TO_DEPTH"),
    *("SPLIT", "SPLIT_V", "SQUEEZE", "STRIDED_SLICE", "TILE", "TRANSPOSE", "UNPACK"),
}


def _is_unsigned(tensor: schema.TensorT) -> bool:
    """The converter takes such a tensor for a quantised one, and shifts it by 128."""
    is_plain = not flatbuffer.is_quantized(tensor)
    return is_plain and flatbuffer.dtype(tensor).startswith("uint")


def _quantize(e: Editor, op: OperatorT) -> int | None:
    (x,) = op.inputs
    return e.stored(x, op.outputs[0]) if e.dtype(x) == "float32" else None


def _cast(e: Editor, op: OperatorT) -> int | None:
    """The converter rounds where LiteRT truncates, and reads uint8 as signed."""
    (x,), wanted = op.inputs, e.dtype(op.outputs[0])
    if any(e.is_quantized(y) and e.dtype(y) == "uint8" for y in (x, *op.outputs)):
        raise UnsupportedError("it casts a quantised uint8")
    if "float" in e.dtype(x) and "int" in wanted:
        x = e.add("arith.fptosi", [x], like="int64" if "64" in wanted else "int32")
    elif e.dtype(x).startswith("uint"):
        x = e.add("arith.extui", [x], like="int64")
    else:
        return None
    return e.add("CAST", [x], like=wanted)


def _gelu(e: Editor, op: OperatorT) -> int | None:
    """The converter approximates the exact one too."""
    (x,) = op.inputs
    if e.is_quantized(x) or getattr(op.builtinOptions, "approximate", False):
        return None
    erf = e.add("math.erf", [e.binary("MUL", x, math.sqrt(0.5))])
    return e.binary("MUL", e.binary("MUL", x, 0.5), e.binary("ADD", erf, 1.0))


def _floor_div(e: Editor, op: OperatorT) -> int:
    """The converter multiplies by a reciprocal, which misses whole quotients."""
    if "int" in e.dtype(op.inputs[0]):
        return e.binary("arith.floordivsi", *op.inputs)
    return e.add("FLOOR", [e.binary("arith.divf", *op.inputs)])


def _div(e: Editor, op: OperatorT) -> int | None:
    if getattr(op.builtinOptions, "fusedActivationFunction", 0):
        return None
    is_float = "float" in e.dtype(op.inputs[0])
    return e.binary("arith.divf" if is_float else "arith.divsi", *op.inputs)


def _floor_mod(e: Editor, op: OperatorT) -> int:
    x, y = op.inputs
    rest = e.binary("arith.remf" if "float" in e.dtype(x) else "arith.remsi", x, y)
    zero = e.constant(0, e.dtype(x))
    signs = [e.add("LESS", [z, zero], like="bool") for z in (rest, y)]
    differ = e.binary("arith.xori", *signs)
    nonzero = e.add("NOT_EQUAL", [rest, zero], like="bool")
    crosses = e.add("LOGICAL_AND", [differ, nonzero])
    return e.add("SELECT_V2", [crosses, e.binary("ADD", rest, y), rest], like=x)


def _log_softmax(e: Editor, op: OperatorT) -> int:
    """The converter's overflows."""
    (x,) = op.inputs
    *rows, _ = e.shape(x)

    def reduce(name: str, y: int) -> int:
        options = schema.ReducerOptionsT(keepDims=True)
        return e.add(name, [y, e.constant([len(rows)])], [*rows, 1], options=options)

    x = e.binary("SUB", x, reduce("REDUCE_MAX", x))
    return e.binary("SUB", x, e.add("LOG", [reduce("SUM", e.add("EXP", [x]))]))


def _resize_nearest(e: Editor, op: OperatorT) -> int:
    """The converter rounds to the nearest pixel where LiteRT rounds down."""
    x: int = op.inputs[0]
    options = op.builtinOptions
    corners = getattr(options, "alignCorners", False)
    offset = np.float32(getattr(options, "halfPixelCenters", False) / 2)
    for axis in (1, 2):
        old, new = e.shape(x)[axis], e.shape(op.outputs[0])[axis]
        ends = int(corners and new > 1)
        scale = np.float32(old - ends) / np.float32(new - ends)
        places = (np.arange(new, dtype=np.float32) + offset) * scale
        indices = np.floor(places.astype(float) + corners / 2).clip(0, old - 1)
        x = e.take(x, axis, indices.astype(int).tolist())
    return x


def _strided_slice(e: Editor, op: OperatorT) -> int | None:
    """The converter lacks backward steps, and bounds outside the tensor."""
    x: int = op.inputs[0]
    options = op.builtinOptions
    if not all(flatbuffer.has_data(e.model, e.graph.tensors[n]) for n in op.inputs[1:]):
        return None
    begins, ends, steps = (e.values(n).tolist() for n in op.inputs[1:])
    new_axes = options.newAxisMask.bit_count()
    axis = 0
    for n, (begin, end, step) in enumerate(zip(begins, ends, steps, strict=True)):
        if options.ellipsisMask >> n & 1:
            axis += len(e.shape(x)) - (len(begins) - 1 - new_axes)
        elif not options.newAxisMask >> n & 1:
            end += begin if options.offset else 0
            first = None if options.beginMask >> n & 1 else begin
            last = None if options.endMask >> n & 1 else end
            whole = range(e.shape(x)[axis])
            shrinks = options.shrinkAxisMask >> n & 1
            indices = [whole[first or 0]] if shrinks else whole[first:last:step]
            if not indices:
                return None
            x = e.take(x, axis, indices)
            axis += 1
    return x


def _cumsum(e: Editor, op: OperatorT) -> int:
    """Hillis and Steele's scan: each step doubles the reach."""
    x: int = op.inputs[0]
    options = op.builtinOptions
    shape = e.shape(x)
    axis = e.values(op.inputs[1]).item() % len(shape)
    extent = shape[axis]

    def shifted(y: int, by: int) -> int:
        widths = np.zeros((len(shape), 2), int)
        widths[axis, int(options.reverse)] = by
        y = e.add("PAD", [y, e.constant(widths)], (widths.sum(1) + shape).tolist())
        start = by * options.reverse
        return e.take(y, axis, range(start, start + extent))

    x = shifted(x, 1) if options.exclusive else x
    for step in range((extent - 1).bit_length()):
        x = e.binary("ADD", x, shifted(x, 2**step))
    return x


def _pool(e: Editor, op: OperatorT) -> int | None:
    """The converter drops its fused activation."""
    options = copy.copy(op.builtinOptions)
    activation = _ACTIVATIONS.get(options.fusedActivationFunction)
    if not activation:
        return None
    options.fusedActivationFunction = schema.ActivationFunctionType.NONE
    (result,), kind = op.outputs, flatbuffer.kind(e.model, op)
    return e.add(activation, [e.add(kind, op.inputs, e.shape(result), result, options)])


def _select(e: Editor, op: OperatorT) -> int:
    """A vector chooses along the first axis. The converter would take the last."""
    condition, x, y = op.inputs
    ones = (1,) * (len(e.shape(x)) - len(e.shape(condition)))
    condition = e.reshape(condition, e.shape(condition) + ones)
    return e.add("SELECT_V2", [condition, x, y], like=op.outputs[0])


def _softmax(e: Editor, op: OperatorT) -> int | None:
    if op.builtinOptions.beta == 1:
        return None
    x = e.binary("MUL", e.real(op.inputs[0]), float(op.builtinOptions.beta))
    y = e.add("SOFTMAX", [x], options=schema.SoftmaxOptionsT(beta=1))
    return e.stored(y, op.outputs[0])


def _embedding_lookup(e: Editor, op: OperatorT) -> int:
    (ids, table), (result,) = op.inputs, op.outputs
    table = table if e.is_quantized(result) else e.real(table)
    return e.add(
        "GATHER", [table, ids], e.shape(result), options=schema.GatherOptionsT()
    )


def _batch_matmul(e: Editor, op: OperatorT) -> None:
    """Its weights may be quantised alone."""
    if e.dtype(op.outputs[0]) == "float32":
        op.inputs = [e.real(x) for x in op.inputs]


def _concatenation(e: Editor, op: OperatorT) -> None:
    """The converter takes no empty part, nor one with another scale than the result."""

    def quantization(x: int) -> tuple[float | None, int | None]:
        port = flatbuffer.port(e.graph.tensors[x])
        return port.scale, port.zero_point

    (result,) = op.outputs
    op.inputs = [
        x if quantization(x) == quantization(result) else e.stored(e.real(x), result)
        for x in op.inputs
        if 0 not in e.shape(x)
    ]


def _transpose_conv_with_bias(e: Editor, op: OperatorT) -> int:
    """MediaPipe's. Its options are TfLiteTransposeConvParams, where SAME is 1."""
    x, weights, bias = op.inputs
    padding, stride_w, stride_h = struct.unpack_from("<3i", bytes(op.customOptions))
    options = schema.TransposeConvOptionsT(
        padding=schema.Padding.SAME if padding == 1 else schema.Padding.VALID,
        strideW=stride_w,
        strideH=stride_h,
    )
    shape = e.shape(op.outputs[0])
    inputs = [e.constant(shape), weights, x, bias]
    return e.add("TRANSPOSE_CONV", inputs, shape, x, options)


_REWRITES: dict[str, Callable[[Editor, OperatorT], int | None]] = {
    "AVERAGE_POOL_2D": _pool,
    "BATCH_MATMUL": _batch_matmul,
    "CAST": _cast,
    "CONCATENATION": _concatenation,
    "CUMSUM": _cumsum,
    "DIV": _div,
    "EMBEDDING_LOOKUP": _embedding_lookup,
    "FLOOR_DIV": _floor_div,
    "FLOOR_MOD": _floor_mod,
    "GELU": _gelu,
    "LOG_SOFTMAX": _log_softmax,
    "MAX_POOL_2D": _pool,
    "QUANTIZE": _quantize,
    "RESIZE_NEAREST_NEIGHBOR": _resize_nearest,
    "ROUND": lambda e, op: e.add("math.roundeven", op.inputs),
    "SELECT": _select,
    "SOFTMAX": _softmax,
    "STRIDED_SLICE": _strided_slice,
    "UNIDIRECTIONAL_SEQUENCE_LSTM": unroll_lstm,
    "custom operator Convolution2DTransposeBias": _transpose_conv_with_bias,
}


def _rewrite(e: Editor, op: OperatorT) -> None:
    kind = flatbuffer.kind(e.model, op)
    if op.outputs and all(0 in e.shape(x) for x in op.outputs):
        # TOSA has no empty tensors. Only a concatenation has a use for one.
        return
    operands = [e.graph.tensors[x] for x in op.inputs or [] if x >= 0]
    if kind not in {"CAST", *_MOVES} and any(map(_is_unsigned, operands)):
        raise UnsupportedError("it computes on unsigned integers without a scale")
    if kind in _COMPUTED_IN_FLOATS and e.is_quantized(op.inputs[0]):
        (result,) = op.outputs
        inner = copy.copy(op)
        inner.inputs = [e.real(x) for x in op.inputs]
        like = "float32" if e.is_quantized(result) else result
        inner.outputs = [e.tensor(e.shape(result), like)]
        _rewrite(e, inner)
        replacement: int | None = e.stored(inner.outputs[0], result)
    elif kind in _REWRITES:
        replacement = _REWRITES[kind](e, op)
    elif kind.startswith("custom") or kind == "IF":
        raise UnsupportedError("the operator is not supported")
    else:
        replacement = None
    if replacement is None:
        e.graph.operators.append(op)
    else:
        e.reshape(replacement, e.shape(op.outputs[0]))
        e.graph.operators[-1].outputs = op.outputs


def rewrite(model: schema.ModelT) -> None:
    """The model is static. An LSTM's states become its last inputs and outputs."""
    for graph in model.subgraphs:
        editor = Editor(model, graph)
        operators, graph.operators = graph.operators or [], []
        for op in operators:
            editor.place = graph.tensors[op.outputs[0]].name if op.outputs else b""
            try:
                _rewrite(editor, op)
            except UnsupportedError as error:
                place = flatbuffer.place_of(model, graph, op)
                raise UnsupportedError(f"{place}: {error}") from None
        for tensor in filter(_is_unsigned, graph.tensors):
            tensor.type = getattr(
                schema.TensorType, flatbuffer.dtype(tensor)[1:].upper()
            )

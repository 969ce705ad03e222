"""A whole graph in exact arithmetic, and how far its operators may stray from that."""

import functools

import numpy as np

from . import reference
from .dtypes import F32, epsilon, normal_min, ulp, widen

_BILINEAR = {"mul", "matmul", "conv2d"}


def enclose(tensor):
    """The unrounded value of `tensor`, and the error that the unfused graph may have.

    That is one rounding for each operator, and f32's error for each accumulation,
    which is less than TOSA allows. Nothing in the graph may overflow.
    """

    @functools.cache
    def visit(node):
        if node.data is not None:
            return widen(node.data), np.zeros(node.shape)
        values, errors = zip(*map(visit, node.operands), strict=True)
        if node.op in reference.MOVES:
            move = functools.partial(reference.MOVES[node.op], **node.attributes)
            return move(*values, *node.parameters), move(*errors, *node.parameters)
        exact = reference.compute(node, values)
        error = _inherited(node, values, errors) + _own(node, values, exact)
        largest = np.abs(exact) + error
        rounding = ulp(largest, node.dtype) / 2
        if node.op == "cast" and node.dtype == F32:
            rounding = 0
        flushes = np.abs(exact) - error < normal_min(node.dtype)
        return exact, error + np.where(flushes, normal_min(node.dtype), rounding)

    return visit(tensor)


def _inherited(node, values, errors):
    """What the errors of the operands do to the result."""
    compute = functools.partial(reference.compute, node)
    if node.op == "sub":
        return errors[0] + errors[1]
    if node.op in {"add", "cast", "reduce_sum", "reduce_max"}:
        return compute(errors)
    if node.op in _BILINEAR:
        sizes = [np.abs(x) for x in values]
        return compute([x + e for x, e in zip(sizes, errors, strict=True)]) - compute(
            sizes
        )
    assert node.op in {"exp", "reciprocal", "rsqrt"}, "these are monotonic"
    (x,), (error,) = values, errors
    return np.maximum(
        *(np.abs(compute([x + e]) - compute([x])) for e in (error, -error))
    )


def _own(node, values, exact):
    """The operator's error in f32, before it rounds to its type."""
    match node.op:
        case "matmul":
            terms = values[0].shape[2]
        case "conv2d":
            terms = values[1][0].size + 1
        case "reduce_sum":
            terms = values[0].shape[node.attributes["axis"]]
        case "exp":
            return np.abs(exact) * epsilon(F32) * (3 + 2 * np.abs(values[0]))
        case "reciprocal" | "rsqrt":
            return 2 * ulp(exact, F32)
        case _:
            return 0
    return terms * epsilon(F32) * reference.compute(node, [*map(np.abs, values)])

"""What decompositions end in.

A rule is ordinary PyTorch code, whose operators are decomposed in turn. It gets its
result's type as `out`, and then every argument of the schema by position. What it
returns is reshaped and cast to that type.

It ends in `convert`, for the forms of an operator that torch-mlir lowers exactly, or in
`emit`, for a TOSA operator that torch-mlir has no exact way to.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor
from torch.utils._python_dispatch import (
    _disable_current_modes,
    _get_current_dispatch_mode,
)

from .. import graph
from ..graph import Node, substitute
from ..recorder import Recorder, Traced

aten = torch.ops.aten
prims = torch.ops.prims

RULES: dict[Any, Callable[..., Any]] = {}
Function = TypeVar("Function", bound=Callable[..., Any])

ELEMENTS = {
    torch.bool: "i1",
    torch.uint8: "ui8",
    torch.int8: "i8",
    torch.int16: "i16",
    torch.int32: "i32",
    torch.int64: "i64",
    torch.float8_e4m3fn: "f8E4M3FN",
    torch.float8_e5m2: "f8E5M2",
    torch.bfloat16: "bf16",
    torch.float16: "f16",
    torch.float32: "f32",
    torch.float64: "f64",
}
# The types that hold these within a graph. TOSA computes on neither.
CARRIERS = {torch.uint8: torch.int16, torch.float64: torch.float32}


class Shape(NamedTuple):
    """An operand of the type !tosa.shape."""

    extents: Sequence[int]


def rule(*ops: Any) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        RULES.update(dict.fromkeys(ops, function))
        return function

    return register


def tensor_type(shape: Sequence[int], dtype: torch.dtype) -> str:
    return f"tensor<{'x'.join([*map(str, shape), ELEMENTS[dtype]])}>"


def extents(values: Sequence[int]) -> str:
    listed = list(values) or ""
    return f"dense<{listed}> : tensor<{len(values)}xindex>"


def recorder() -> Recorder:
    mode = _get_current_dispatch_mode()
    assert isinstance(mode, Recorder)
    return mode


def node_of(x: Tensor) -> Node:
    return recorder().lift(x).node


def known(x: Tensor) -> Any:
    """The value, if it follows from shapes alone; else None."""
    node = node_of(x)
    return None if node.depends else graph.evaluate(node, recorder().values)


def emit(
    name: str, shape: Sequence[int], dtype: torch.dtype, *args: Any, **properties: str
) -> Tensor:
    if dtype not in ELEMENTS:
        raise NotImplementedError(f"on {dtype}")
    operands = [
        x if isinstance(x, Shape) else substitute(x, Tensor, node_of) for x in args
    ]
    type = graph.meta(shape, dtype)
    return Traced.of(Node(name, operands, properties, type, recorder().here()))


def convert(name: str, shape: Sequence[int], dtype: torch.dtype, *args: Any) -> Tensor:
    return emit(f"torch.aten.{name}", shape, dtype, *args)


def literal(value: Tensor) -> Tensor:
    """A constant, which is stored once along each axis where it repeats."""
    dtype, shape = value.dtype, value.shape
    if dtype not in ELEMENTS:
        raise NotImplementedError(f"on {dtype}")
    with _disable_current_modes():
        if dtype == torch.float64:
            limit = torch.finfo(torch.float32).max
            value = torch.where(value.isinf(), value, value.clamp(-limit, limit))
        value = value.to(CARRIERS.get(dtype, dtype))
        integers = torch.int8, torch.int16, torch.int32, torch.int64
        bits = value.view(integers[value.itemsize.bit_length() - 1])
        for axis in range(value.dim()):
            first = bits.narrow(axis, 0, 1)
            if bits.stride(axis) == 0 or bool((bits == first).all()):
                bits = first
        data = graph.stored_bytes(bits)

    def const(shape: Sequence[int], dtype: torch.dtype, text: str) -> Tensor:
        type = tensor_type(shape, CARRIERS.get(dtype, dtype))
        return emit("tosa.const", shape, dtype, values=f"dense<{text}> : {type}")

    text = f'"0x{data.hex()}"'
    if bits.numel() == 1:
        truth = "true" if any(data) else "false"
        return const(shape, dtype, truth if dtype == torch.bool else text)
    if dtype == torch.bool:
        # Versions of MLIR pack booleans differently.
        return const(bits.shape, torch.int8, text).bool().expand(shape)
    return const(bits.shape, dtype, text).expand(shape)


def wide(dtype: torch.dtype) -> torch.dtype:
    """The type in which PyTorch computes a result of this type."""
    if dtype.itemsize >= 4:
        return dtype
    return torch.float32 if dtype.is_floating_point else torch.int32


def widened(x: Tensor) -> Tensor:
    return x.to(wide(x.dtype))


def as_tensor(x: Any, dtype: torch.dtype) -> Tensor:
    if isinstance(x, Tensor):
        return x.to(dtype)
    # As in PyTorch's kernels, a number past the type's range wraps or overflows.
    return torch.tensor(x, dtype=torch.float64 if type(x) is float else None).to(dtype)


def with_rank(x: Tensor, rank: int) -> Tensor:
    return x.reshape((1,) * (rank - x.dim()) + tuple(x.shape))


def aligned(*operands: Tensor) -> tuple[tuple[int, ...], list[Tensor]]:
    """The shape that they broadcast to, and the operands at its rank."""
    rank = max(x.dim() for x in operands)
    ranked = [with_rank(x, rank) for x in operands]
    return tuple(map(max, zip(*(x.shape for x in ranked), strict=True))), ranked


def zero_point(x: Tensor) -> Tensor:
    return torch.zeros(1, dtype=x.dtype)


def axis_of(x: Tensor, dim: int) -> int:
    return dim % max(x.dim(), 1)


def replaced(shape: Sequence[int], axis: int, *extents: int) -> list[int]:
    return [*shape[:axis], *extents, *shape[axis + 1 :]]


def along(vector: Tensor, axis: int, rank: int) -> Tensor:
    """Shaped to broadcast along one axis."""
    return vector.reshape(replaced([1] * rank, axis, -1))


def least(dtype: torch.dtype) -> Any:
    """The identity of a maximum."""
    if dtype == torch.bool:
        return False
    return -torch.inf if dtype.is_floating_point else torch.iinfo(dtype).min


def mirrored(x: Tensor) -> Tensor:
    """In the reverse order, without overflow."""
    return -x if x.is_floating_point() else ~x

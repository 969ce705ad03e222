"""The static graph that goes to torch-mlir.

Its nodes are ONNX operators in forms that torch-mlir lowers faithfully, and operations
of MLIR for the rest: torch-mlir adds i64 through i32, reads uint8 as int8, and divides
by a reciprocal.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .._errors import UnsupportedError
from .._model_file import ELEMENT_TYPES, Shape

# TOSA has no unsigned types, so the signed ones hold their bits.
_STORAGE = {
    "uint8": "int8",
    "uint16": "int16",
    "uint32": "int32",
    "uint64": "int64",
    "int4": "int8",
    "uint4": "int8",
    "float64": "float32",
}


def storage(dtype: np.dtype) -> np.dtype:
    """The type that holds `dtype` on the device."""
    name = _STORAGE.get(dtype.name, dtype.name)
    if name not in ELEMENT_TYPES:
        raise UnsupportedError(f"TOSA has no type like {dtype.name}")
    return np.dtype(name)


def stored(array: np.ndarray) -> np.ndarray:
    """`array` in its storage type. What was finite stays so."""
    held = storage(array.dtype)
    if array.dtype == np.float64:
        most = np.finfo(held).max
        array = np.where(np.isfinite(array), array.clip(-most, most), array)
    elif array.dtype.kind == "u":
        return array.view(held)
    return array.astype(held, copy=False)


def is_float(dtype: np.dtype) -> bool:
    return "float" in dtype.name


def limits(dtype: np.dtype) -> tuple[float, float]:
    """The least and the greatest finite values."""
    if is_float(dtype):
        most = float(ml_dtypes.finfo(dtype).max)  # type: ignore[no-untyped-call]
        return -most, most
    info = ml_dtypes.iinfo(dtype)  # type: ignore[no-untyped-call]
    return info.min, info.max


@dataclass(eq=False)
class Value:
    graph: "Graph"
    dtype: np.dtype
    shape: Shape
    # Set if the elements follow from shapes and small constants.
    data: np.ndarray | None = None
    # Without either, the value is an argument.
    node: "Node | None" = field(default=None, repr=False)

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(eq=False)
class Node:
    # As "Conv" for ONNX, and as "tosa.add" or "math.atan" for MLIR.
    op: str
    # A tuple stands for a `!tosa.shape`.
    operands: Sequence[Value | Shape]
    # For MLIR, as text.
    attributes: dict[str, Any]
    # The node of the user's file that this is a part of.
    place: str


class Graph:
    def __init__(self) -> None:
        # The results of all nodes, in an order that they can run in.
        self.values: list[Value] = []
        self.place = ""

    def constant(self, data: ArrayLike, dtype: DTypeLike | None = None) -> Value:
        array = np.asarray(data)
        if dtype is not None:
            array = array.astype(dtype)
        return Value(self, array.dtype, array.shape, array)

    def argument(self, dtype: DTypeLike, shape: Sequence[int]) -> Value:
        if 0 in shape:
            return self.constant(np.zeros(shape, dtype))
        return Value(self, np.dtype(dtype), tuple(shape))

    def add(
        self,
        op: str,
        operands: Sequence[Value | Shape],
        dtype: DTypeLike,
        shape: Sequence[int],
        **attributes: Any,
    ) -> Value:
        result = self.argument(dtype, [int(extent) for extent in shape])
        if result.size:
            for value in (result, *operands):
                if isinstance(value, Value):
                    storage(value.dtype)
                    if not value.size:
                        raise UnsupportedError("an operand is empty")
            result.node = Node(op, operands, attributes, self.place)
            self.values.append(result)
        return result


def i64_array(values: Sequence[int]) -> str:
    return f"array<i64: {', '.join(map(str, values))}>"

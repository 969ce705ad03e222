"""Writes operators into a subgraph of a TFLite model."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from .._errors import UnsupportedError
from .._model_file import Shape
from . import flatbuffer


class Editor:
    """Tensors are known by their numbers. New operators go to the subgraph's end."""

    def __init__(self, model: schema.ModelT, graph: schema.SubGraphT) -> None:
        self.model, self.graph = model, graph
        # Given to new tensors, so that a fault in them names the user's operator.
        self.place = b""

    def shape(self, x: int) -> Shape:
        return tuple(self.graph.tensors[x].shape)

    def dtype(self, x: int) -> str:
        return flatbuffer.dtype(self.graph.tensors[x])

    def is_quantized(self, x: int) -> bool:
        return x >= 0 and flatbuffer.is_quantized(self.graph.tensors[x])

    def values(self, x: int) -> np.ndarray:
        tensor = self.graph.tensors[x]
        if not flatbuffer.has_data(self.model, tensor):
            name = flatbuffer.text(tensor.name)
            raise UnsupportedError(f"its operand '{name}' is not a constant")
        return flatbuffer.values(self.model, tensor)

    def tensor(self, shape: Sequence[int], like: int | str) -> int:
        """Of a type that is named, or that another tensor has."""
        if isinstance(like, str):
            new = schema.TensorT(type=getattr(schema.TensorType, like.upper()))
        else:
            old = self.graph.tensors[like]
            new = schema.TensorT(
                type=old.type, quantization=copy.copy(old.quantization)
            )
        new.name, new.shape, new.hasRank = self.place, list(shape), True
        self.graph.tensors.append(new)
        return len(self.graph.tensors) - 1

    def constant(self, values: Any, dtype: str = "int32") -> int:
        array = np.asarray(values, dtype)
        x = self.tensor(array.shape, dtype)
        self.graph.tensors[x].buffer = len(self.model.buffers)
        self.model.buffers.append(schema.BufferT(np.frombuffer(array.tobytes(), "u1")))
        return x

    def add(
        self,
        name: str,
        inputs: Sequence[int],
        shape: Sequence[int] | None = None,
        like: int | str | None = None,
        options: Any = None,
    ) -> int:
        """The result broadcasts the inputs and has the first one's type, unless told.

        A name such as "math.erf" is an operation of MLIR. It passes through the
        converter as a custom operator.
        """
        if shape is None:
            shape = np.broadcast_shapes(*map(self.shape, inputs))
        result = self.tensor(shape, inputs[0] if like is None else like)
        builtin = getattr(schema.BuiltinOperator, "CUSTOM" if "." in name else name)
        code = schema.OperatorCodeT(
            builtinCode=builtin,
            deprecatedBuiltinCode=min(builtin, 127),
            customCode=name.encode() if "." in name else None,
        )
        operator = schema.OperatorT(
            len(self.model.operatorCodes), list(inputs), [result]
        )
        if options is not None:
            table = type(options).__name__.removesuffix("T")
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, table)
            operator.builtinOptions = options
        self.model.operatorCodes.append(code)
        self.graph.operators.append(operator)
        return result

    def binary(self, name: str, x: int, y: int | float) -> int:
        """A float is a number, and an int is a tensor."""
        if isinstance(y, float):
            y = self.constant(y, self.dtype(x))
        if "." in name:
            shape = np.broadcast_shapes(self.shape(x), self.shape(y))
            x, y = self.broadcast(x, shape), self.broadcast(y, shape)
        options = getattr(schema, f"{name.capitalize()}OptionsT", lambda: None)()
        return self.add(name, [x, y], options=options)

    def clamp(self, x: int, low: float, high: float) -> int:
        return self.binary(
            "MINIMUM", self.binary("MAXIMUM", x, float(low)), float(high)
        )

    def reshape(self, x: int, shape: Sequence[int]) -> int:
        return self.add("RESHAPE", [x, self.constant(shape)], shape)

    def broadcast(self, x: int, shape: Shape) -> int:
        if self.shape(x) == shape:
            return x
        x = self.reshape(x, (1,) * (len(shape) - len(self.shape(x))) + self.shape(x))
        multiples = np.floor_divide(shape, self.shape(x))
        return self.add("TILE", [x, self.constant(multiples)], shape)

    def take(self, x: int, axis: int, indices: Sequence[int]) -> int:
        shape = list(self.shape(x))
        whole, shape[axis] = shape[axis], len(indices)
        if list(indices) != list(range(indices[0], indices[0] + len(indices))):
            options = schema.GatherOptionsT(axis=axis)
            return self.add(
                "GATHER", [x, self.constant(indices)], shape, options=options
            )
        if len(indices) == whole:
            return x
        start = [indices[0] * (n == axis) for n in range(len(shape))]
        return self.add("SLICE", [x, self.constant(start), self.constant(shape)], shape)

    def concat(self, parts: Sequence[int], axis: int) -> int:
        shape = list(self.shape(parts[0]))
        shape[axis] = sum(self.shape(part)[axis] for part in parts)
        options = schema.ConcatenationOptionsT(axis=axis)
        return self.add("CONCATENATION", parts, shape, options=options)

    def real(self, x: int) -> int:
        return (
            self.add("DEQUANTIZE", [x], like="float32") if self.is_quantized(x) else x
        )

    def stored(self, x: int, like: int) -> int:
        """Quantises x as `like` is. The converter's QUANTIZE would wrap around."""
        if not self.is_quantized(like):
            return x
        port = flatbuffer.port(self.graph.tensors[like])
        if port.scale is not None:
            limits = np.iinfo(port.dtype)
            steps = np.array([limits.min, limits.max], float) - port.zero_point
            x = self.clamp(x, *steps * port.scale)
        return self.add("QUANTIZE", [x], like=like)

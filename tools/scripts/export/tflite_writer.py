"""Writes a float TensorFlow Lite model, one operator at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools.flatbuffer_utils import convert_object_to_bytearray

SIGNATURE = "serving_default"
INPUT = "input"

_TYPES = {"float32": schema.TensorType.FLOAT32, "int32": schema.TensorType.INT32}


class Writer:
    """Tensors are known by their numbers. Number 0 is the input."""

    def __init__(self, input_shape: Sequence[int]) -> None:
        self._graph = schema.SubGraphT(tensors=[], operators=[], inputs=[0])
        # By convention, every tensor without data names the first buffer.
        self._buffers = [schema.BufferT()]
        self._codes: list[int] = []
        self._tensor(input_shape)

    def shape(self, tensor: int) -> list[int]:
        return list(self._graph.tensors[tensor].shape)

    def _tensor(self, shape: Sequence[int], **fields: int) -> int:
        number = len(self._graph.tensors)
        name = f"t{number}".encode()
        self._graph.tensors.append(schema.TensorT(list(shape), name=name, **fields))
        return number

    def constant(self, values: np.ndarray) -> int:
        data = np.frombuffer(values.tobytes(), np.uint8)
        self._buffers.append(schema.BufferT(data))
        buffer = len(self._buffers) - 1
        return self._tensor(values.shape, type=_TYPES[values.dtype.name], buffer=buffer)

    def operator(
        self,
        name: str,
        inputs: Sequence[int],
        shape: Sequence[int],
        options: str,
        **fields: Any,
    ) -> int:
        """`options` names the schema's table that holds `fields`."""
        code = getattr(schema.BuiltinOperator, name)
        if code not in self._codes:
            self._codes.append(code)
        result = self._tensor(shape)
        operator = schema.OperatorT(
            opcodeIndex=self._codes.index(code),
            inputs=list(inputs),
            outputs=[result],
            builtinOptionsType=getattr(schema.BuiltinOptions, options),
            builtinOptions=getattr(schema, f"{options}T")(**fields),
        )
        self._graph.operators.append(operator)
        return result

    def finish(self, result: int) -> bytes:
        self._graph.outputs = [result]
        self._graph.name = b"main"
        signature = schema.SignatureDefT(
            inputs=[schema.TensorMapT(INPUT.encode(), 0)],
            outputs=[schema.TensorMapT(b"output", result)],
            signatureKey=SIGNATURE.encode(),
        )
        codes = [
            schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code)
            for code in self._codes
        ]
        model = schema.ModelT(
            version=3,
            operatorCodes=codes,
            subgraphs=[self._graph],
            buffers=self._buffers,
            signatureDefs=[signature],
        )
        return bytes(convert_object_to_bytearray(model))

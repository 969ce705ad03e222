"""What a TFLite file holds. Its first subgraph is the model."""

import math
import struct
from pathlib import Path

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

from .._errors import BadInputError, UnsupportedError
from .._model_file import ELEMENT_TYPES
from .._signature import Port, Signature

_OPERATORS: dict[int, str] = {
    code: name for name, code in vars(schema.BuiltinOperator).items()
}
_TYPES: dict[int, str] = {
    code: name.lower() for name, code in vars(schema.TensorType).items()
}

# MLIR prints a constant of more elements in hexadecimal, which `convert` looks for.
_MOST_INLINE = 100
_WEIGHT_TYPES = {"float32", "float16", "uint8", "int8", "int16", "int32", "int64"}


def parse(data: bytes, path: Path) -> schema.ModelT:
    if data[4:8] != b"TFL3":
        raise BadInputError(f"{path} is not a TensorFlow Lite model")
    try:
        model = flatbuffer_utils.read_model_from_bytearray(data)
        for graph in model.subgraphs:
            for number, tensor in enumerate(graph.tensors):
                # Files for microcontrollers are stripped of their names.
                tensor.name = tensor.name or f"tensor{number}".encode()
                tensor.shape = list(tensor.shape or [])
        signature(model)
        weights(model)
    except (struct.error, IndexError, TypeError, ValueError) as error:
        raise BadInputError(f"{path} is cut short or damaged: {error}") from None
    return model


def text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


def dtype(tensor: schema.TensorT) -> str:
    return _TYPES.get(tensor.type, f"type {tensor.type}")


def kind(model: schema.ModelT, operator: schema.OperatorT) -> str:
    """The name of a builtin operator, or that of a custom one."""
    code = model.operatorCodes[operator.opcodeIndex]
    number = max(code.builtinCode, code.deprecatedBuiltinCode)
    if number == schema.BuiltinOperator.CUSTOM:
        return f"custom operator {text(code.customCode)}"
    return _OPERATORS.get(number, f"operator {number}")


def place_of(
    model: schema.ModelT, graph: schema.SubGraphT, operator: schema.OperatorT
) -> str:
    """Operators have no names, but their results do."""
    results = [text(graph.tensors[n].name) for n in operator.outputs or []]
    return " ".join([kind(model, operator), *(f"'{name}'" for name in results[:1])])


def has_data(model: schema.ModelT, tensor: schema.TensorT) -> bool:
    data = model.buffers[tensor.buffer].data
    return data is not None and len(data) > 0


def values(model: schema.ModelT, tensor: schema.TensorT) -> np.ndarray:
    data = model.buffers[tensor.buffer].data
    return np.frombuffer(data, dtype(tensor)).reshape(tensor.shape)


def _signed(array: np.ndarray) -> np.ndarray:
    return (array ^ 128).view(np.int8) if array.dtype == np.uint8 else array


def weights(model: schema.ModelT) -> dict[str, np.ndarray]:
    """The large constants, as the converter writes them: uint8 is shifted into int8.

    Names repeat in TFLite, so the tensors' numbers are added.
    """
    return {
        f"{text(tensor.name)}#{graph_number}.{number}": _signed(values(model, tensor))
        for graph_number, graph in enumerate(model.subgraphs)
        for number, tensor in enumerate(graph.tensors)
        if has_data(model, tensor)
        and dtype(tensor) in _WEIGHT_TYPES
        and tensor.sparsity is None
        and math.prod(tensor.shape) > _MOST_INLINE
    }


def _signature_names(model: schema.ModelT, side: str) -> dict[int, str]:
    for definition in model.signatureDefs or []:
        if definition.subgraphIndex == 0:
            return {
                x.tensorIndex: text(x.name) for x in getattr(definition, side) or []
            }
    return {}


def is_quantized(tensor: schema.TensorT) -> bool:
    scales = getattr(tensor.quantization, "scale", None)
    return "int" in dtype(tensor) and scales is not None and bool(np.any(scales))


def port(tensor: schema.TensorT, name: str | None = None) -> Port:
    name = name or text(tensor.name)
    shape = tuple(None if n < 0 else n for n in tensor.shapeSignature or tensor.shape)
    if not is_quantized(tensor) or len(tensor.quantization.scale) > 1:
        return Port(name, shape, dtype(tensor))
    scales, zero_points = tensor.quantization.scale, tensor.quantization.zeroPoint
    zero_point = 0 if zero_points is None else int(zero_points[0])
    return Port(name, shape, dtype(tensor), float(scales[0]), zero_point)


def signature(model: schema.ModelT) -> Signature:
    """In the interpreter's order, and with the names of the file's signature."""
    graph = model.subgraphs[0]

    def ports(side: str) -> tuple[Port, ...]:
        names = _signature_names(model, side)
        numbers = getattr(graph, side) or []
        return tuple(port(graph.tensors[n], names.get(n)) for n in numbers)

    return Signature(ports("inputs"), ports("outputs"))


def aliases(model: schema.ModelT) -> dict[str, str]:
    """From the name of an input's tensor to its name in the signature."""
    names = _signature_names(model, "inputs")
    tensors = model.subgraphs[0].tensors
    pairs = {text(tensors[number].name): name for number, name in names.items()}
    return {old: new for old, new in pairs.items() if old not in names.values()}


def element_type(port: Port) -> str:
    """In MLIR, with the scale and the zero point."""
    if port.dtype not in ELEMENT_TYPES:
        raise UnsupportedError(f"'{port.name}' has the type {port.dtype}")
    storage = ELEMENT_TYPES[port.dtype]
    if port.scale is None or storage == "i64":
        return storage
    storage = storage.replace("ui", "u")
    return f"!quant.uniform<{storage}:f32, {port.scale:.17e}:{port.zero_point}>"

"""Reads an ONNX file, and takes its weights out of it."""

import math
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from onnx import helper, numpy_helper

from .._errors import BadInputError, UnsupportedError
from .._model_file import GIT_LFS_POINTER, read
from .._signature import Port, Signature
from .graph import stored

# Smaller constants stay in the graph, where shapes may follow from them. Exporters
# write shapes and indices as int64, so those may be larger.
_MOST_INLINE = 64
_MOST_INLINE_INT64 = 4096


def operator_name(domain: str, op_type: str) -> str:
    return op_type if domain in ("", "ai.onnx") else f"{domain}.{op_type}"


def place_of(node: onnx.NodeProto) -> str:
    op = operator_name(node.domain, node.op_type)
    if node.name or not node.output:
        return f"{op} node '{node.name}'"
    return f"{op} node that gives '{node.output[0]}'"


def opset_of(owner: onnx.ModelProto | onnx.FunctionProto, default: int = 1) -> int:
    versions = (x.version for x in owner.opset_import if x.domain in ("", "ai.onnx"))
    return int(max(versions, default=default))


def subgraphs(node: onnx.NodeProto) -> list[onnx.GraphProto]:
    return [attribute.g for attribute in node.attribute if attribute.HasField("g")]


def weight_name(tensor: onnx.TensorProto) -> str | None:
    """Of a tensor whose data `load` took out."""
    return tensor.doc_string if tensor.data_location == tensor.EXTERNAL else None


def _tensors(
    initializers: Iterable[onnx.TensorProto], nodes: Iterable[onnx.NodeProto]
) -> Iterator[tuple[str, onnx.TensorProto]]:
    yield from ((tensor.name, tensor) for tensor in initializers)
    for node in nodes:
        for attribute in node.attribute:
            if attribute.HasField("t"):
                yield node.output[0], attribute.t
        for body in subgraphs(node):
            yield from _tensors(body.initializer, body.node)


def _external_bytes(tensor: onnx.TensorProto, folder: Path) -> bytes:
    """ONNX's own reader refuses links, and the hub's cache consists of them."""
    entries = {entry.key: entry.value for entry in tensor.external_data}
    location = PurePosixPath(entries.get("location", "").replace("\\", "/"))
    if location.is_absolute() or ".." in location.parts:
        raise ValueError(f"its data file {location} lies outside the model's folder")
    path = folder / location
    dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
    per_byte = 2 if dtype.name.endswith("int4") else 1
    size = -(-math.prod(tensor.dims) * dtype.itemsize // per_byte)
    try:
        with path.open("rb") as file:
            file.seek(int(entries.get("offset", 0)))
            data = file.read(size)
    except OSError as error:
        raise ValueError(
            f"cannot read its data file {path}: {error.strerror}"
        ) from None
    if len(data) < size or data.startswith(GIT_LFS_POINTER):
        raise ValueError(f"its data file {path} is cut short, or is a Git LFS pointer")
    return data


def _array(tensor: onnx.TensorProto, folder: Path) -> np.ndarray:
    if tensor.data_location != tensor.EXTERNAL:
        return np.asarray(numpy_helper.to_array(tensor))
    data = _external_bytes(tensor, folder)
    dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
    if not dtype.name.endswith("int4"):
        return np.frombuffer(data, dtype).reshape(tensor.dims)
    packed = onnx.TensorProto(
        dims=tensor.dims, data_type=tensor.data_type, raw_data=data
    )
    return np.asarray(numpy_helper.to_array(packed))


def _densify(body: onnx.GraphProto, folder: Path) -> None:
    for sparse in body.sparse_initializer:
        values, indices = _array(sparse.values, folder), _array(sparse.indices, folder)
        dense = np.zeros(sparse.dims, values.dtype)
        if indices.ndim == 2:
            indices = np.ravel_multi_index(tuple(indices.T), dense.shape)
        dense.flat[indices] = values
        body.initializer.append(numpy_helper.from_array(dense, sparse.values.name))
    del body.sparse_initializer[:]


def _take_weights(model: onnx.ModelProto, folder: Path) -> dict[str, np.ndarray]:
    _densify(model.graph, folder)
    nodes = [*model.graph.node, *(n for f in model.functions for n in f.node)]
    weights: dict[str, np.ndarray] = {}
    for name, tensor in _tensors(model.graph.initializer, nodes):
        try:
            array = _array(tensor, folder)
            most = _MOST_INLINE_INT64 if array.dtype == np.int64 else _MOST_INLINE
            if array.size <= most:
                tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))
                continue
            # Names repeat among subgraphs and functions.
            unique = f"{name}#{len(weights)}" if name in weights else name
            weights[unique] = stored(array)
        except (ValueError, TypeError, KeyError) as error:
            raise BadInputError(f"the tensor '{name}': {error}") from None
        except UnsupportedError as error:
            raise UnsupportedError(f"the tensor '{name}': {error}") from None
        tensor.CopyFrom(
            onnx.TensorProto(
                name=tensor.name,
                doc_string=unique,
                dims=tensor.dims,
                data_type=tensor.data_type,
                data_location=tensor.EXTERNAL,
            )
        )
    return weights


def _tidy(body: onnx.GraphProto) -> set[str]:
    """Orders the nodes, and drops those that no result needs.

    ONNX Runtime takes nodes in any order, so tools that edit graphs leave them so.
    Gives the names that are read from outside the graph.
    """
    givers = {
        name: n for n, node in enumerate(body.node) for name in node.output if name
    }
    names = [port.name for port in body.output]
    before: dict[int, list[int]] = {}
    for name in names:
        if name in givers and givers[name] not in before:
            node = body.node[givers[name]]
            reads = [
                *node.input,
                *(x for g in subgraphs(node) for x in sorted(_tidy(g))),
            ]
            before[givers[name]] = [givers[x] for x in reads if x in givers]
            names += reads
    order = sorted(before)
    if any(other >= n for n, others in before.items() for other in others):
        try:
            order = list(TopologicalSorter(before).static_order())
        except CycleError as error:
            node = body.node[error.args[1][0]]
            raise BadInputError(f"{place_of(node)} depends on itself") from None
    if order != list(range(len(body.node))):
        nodes = [body.node[n] for n in order]
        del body.node[:]
        body.node.extend(nodes)
    own = {x.name for x in (*body.input, *body.initializer)}
    return set(names) - givers.keys() - own


def load(path: Path) -> tuple[onnx.ModelProto, dict[str, np.ndarray]]:
    """The model without its weights' data, and the weights in their storage types."""
    try:
        model = onnx.ModelProto.FromString(read(path))
    except DecodeError:
        raise BadInputError(f"{path} is not an ONNX model, or is cut short") from None
    if not model.graph.output:
        raise BadInputError(f"{path} is not an ONNX model, or has no results")
    opset, latest = opset_of(model), onnx.defs.onnx_opset_version()
    if opset > latest:
        raise UnsupportedError(
            f"{path} has opset {opset}; the latest known is {latest}"
        )
    try:
        _tidy(model.graph)
        weights = _take_weights(model, path.parent)
    except (BadInputError, UnsupportedError) as error:
        raise type(error)(f"{path}: {error}") from None
    # Only a copy lets go of the memory that the weights had in the message.
    return onnx.ModelProto.FromString(model.SerializeToString()), weights


def _port(declared: onnx.ValueInfoProto) -> Port:
    tensor = declared.type.tensor_type
    if not tensor.elem_type:
        return Port(declared.name, None, declared.type.WhichOneof("value") or "?")
    # Some exporters write an open extent as -1.
    shape = tuple(
        dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else None
        for dim in tensor.shape.dim
    )
    dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
    name = "string" if dtype.kind == "O" else dtype.name
    return Port(declared.name, shape if tensor.HasField("shape") else None, name)


def signature(model: onnx.ModelProto) -> Signature:
    """Old files list their weights among the inputs. Those are no arguments."""
    body = model.graph
    constants = {tensor.name for tensor in body.initializer}
    arguments = tuple(_port(x) for x in body.input if x.name not in constants)
    return Signature(arguments, tuple(map(_port, body.output)))

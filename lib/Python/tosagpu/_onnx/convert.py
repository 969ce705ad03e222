"""From an ONNX model to TOSA, through torch-mlir. Runs in a process of its own."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper
from torch_mlir import ir
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.extras import onnx_importer
from torch_mlir.passmanager import PassManager

from .._errors import UnsupportedError
from .._model_file import ELEMENT_TYPES, Shape, Slot, main_function, tensor_type
from . import layout
from .file import signature
from .graph import Graph, Node, Value, storage, stored
from .specialize import Specializer

_CONVERTED = "converted_main"
_OPSET = 20
_PIPELINE = (
    "builtin.module(torch-onnx-to-torch-backend-pipeline,"
    "torch-backend-to-tosa-backend-pipeline)"
)

# A larger constant is searched for axes along which it repeats.
_MOST_WRITTEN_OUT = 1024


def _held_type(value: Value) -> str:
    return tensor_type(value.shape, ELEMENT_TYPES[storage(value.dtype).name])


def _constant(graph: Graph, data: np.ndarray) -> Value:
    """As nodes. Folding may have expanded a mask, which TILE does with less text."""
    array = stored(data)
    if array.dtype == bool:
        # MLIR's versions disagree on the bytes of an i1 constant.
        narrow = _constant(graph, array.astype(np.int8))
        return graph.add("tosa.cast", [narrow], bool, array.shape)
    bits = array.view(f"u{array.itemsize}")
    for axis in range(bits.ndim if bits.size > _MOST_WRITTEN_OUT else 0):
        first = bits.take([0], axis)
        bits = first if (bits == first).all() else bits
    held = tensor_type(bits.shape, ELEMENT_TYPES[array.dtype.name])
    values = f'dense<"0x{bits.tobytes().hex()}"> : {held}'
    core = graph.add("tosa.const", [], array.dtype, bits.shape, values=values)
    return layout.broadcast_to(core, array.shape)


def _schedule(
    graph: Graph, results: Sequence[Value]
) -> tuple[list[Value], list[Value]]:
    """The values that `results` need, in order, and the results. None is a constant."""
    needed = set(results)
    for value in reversed(graph.values):
        if value in needed and value.node:
            needed.update(x for x in value.node.operands if isinstance(x, Value))
    computed, graph.values = [x for x in graph.values if x in needed], []
    made: dict[Value, Value] = {}

    def as_node(x: Any) -> Any:
        if isinstance(x, Value) and x.data is not None and x not in made:
            made[x] = _constant(graph, x.data)
        return made.get(x, x)

    for value in computed:
        assert value.node
        graph.place = value.node.place
        value.node.operands = [as_node(x) for x in value.node.operands]
        graph.values.append(value)
    return graph.values, [as_node(x) for x in results]


def _as_onnx(
    arguments: Sequence[Value], values: Sequence[Value], results: Sequence[Value]
) -> onnx.ModelProto:
    """An operation of MLIR goes in as an operator that torch-mlir does not know."""
    names = {x: f"v{n}" for n, x in enumerate([*arguments, *values])}

    def declared(x: Value) -> onnx.ValueInfoProto:
        element = helper.np_dtype_to_tensor_dtype(storage(x.dtype))
        return helper.make_tensor_value_info(names[x], element, x.shape)

    nodes = []
    for value in values:
        node = value.node
        assert node
        inputs = [names[x] for x in node.operands if isinstance(x, Value)]
        attributes = {} if "." in node.op else node.attributes
        nodes.append(
            helper.make_node(node.op, inputs, [names[value]], node.place, **attributes)
        )
    inputs, outputs, others = (
        list(map(declared, x)) for x in (arguments, results, values)
    )
    body = helper.make_graph(nodes, _CONVERTED, inputs, outputs, value_info=others)
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", _OPSET)])


def _create(name: str, operands: Sequence[Any], result: Any, **attributes: str) -> Any:
    return ir.Operation.create(
        name,
        results=[ir.Type.parse(result) if isinstance(result, str) else result],
        operands=operands,
        attributes={key: ir.Attribute.parse(text) for key, text in attributes.items()},
    ).result


def _replace(placeholder: ir.Operation, value: Value, node: Node) -> None:
    """By the operation of MLIR that it stands for."""
    tensors = iter(placeholder.operands)

    def operand(x: Value | Shape) -> Any:
        if isinstance(x, Value):
            return _create("torch_c.to_builtin_tensor", [next(tensors)], _held_type(x))
        values = f"dense<{list(x) or ''}> : tensor<{len(x)}xindex>"
        return _create("tosa.const_shape", [], f"!tosa.shape<{len(x)}>", values=values)

    name, attributes = node.op, node.attributes
    if not name.startswith("tosa."):
        # The pipeline lets only TOSA out, and our compiler reads `arith` and `math`.
        attributes = {
            "domain_name": '"tosagpu"',
            "implementation_attrs": '""',
            "operator_name": f'"{name}"',
        }
        name = "tosa.custom"
    with ir.InsertionPoint(placeholder), placeholder.location:
        operands = [operand(x) for x in node.operands]
        result = _create(name, operands, _held_type(value), **attributes)
        result = _create(
            "torch_c.from_builtin_tensor", [result], placeholder.result.type
        )
    placeholder.result.replace_all_uses_with(result)
    placeholder.erase()


def _lower(
    arguments: Sequence[Value], values: Sequence[Value], results: Sequence[Value]
) -> str:
    with ir.Context() as context:
        torch_dialect.register_dialect(context)
        context.enable_multithreading(False)
        info = onnx_importer.ModelInfo(_as_onnx(arguments, values, results))
        module = info.create_module(context)
        # Only a pass can load the dialect torch_c.
        PassManager.parse("any(torch-func-backend-type-conversion)").run(
            module.operation
        )
        onnx_importer.NodeImporter.define_function(
            info.main_graph, module.operation
        ).import_all()
        body = module.body.operations[0].regions[0].blocks[0]
        operators = [
            op.operation for op in body if op.operation.name == "torch.operator"
        ]
        for operator, value in zip(operators, values, strict=True):
            if value.node and "." in value.node.op:
                _replace(operator, value, value.node)
        try:
            PassManager.parse(_PIPELINE).run(module.operation)
        except ir.MLIRError as error:
            first = error.error_diagnostics[0]
            place = re.sub(r'^loc\("|"\)$', "", str(first.location))
            raise UnsupportedError(
                f"{place}: torch-mlir says: {first.message[:300]}"
            ) from None
        # torch-mlir follows a newer LLVM, whose custom syntax MLIR 22 cannot parse.
        text = module.body.operations[0].get_asm(
            print_generic_op_form=True, enable_debug_info=True, use_local_scope=True
        )
    custom = r'"tosa\.custom"(\([^)]*\)) <\{[^}]*operator_name = ("[\w.]+")\}>'
    return re.sub(custom, r"\2\1", text) + "\n"


def _slot(name: str, value: Value) -> Slot:
    if value.dtype.name not in ELEMENT_TYPES:
        raise UnsupportedError(f"'{name}' has the type {value.dtype.name}")
    declared = tensor_type(value.shape, ELEMENT_TYPES[value.dtype.name])
    return Slot(name, declared, _held_type(value) if value.size else None)


def to_tosa(model: onnx.ModelProto, inputs: Sequence[Shape | np.ndarray]) -> str:
    """Each input is given by its shape, or by its value if that is compiled in."""
    ports = signature(model)
    specializer = Specializer(model)
    graph = specializer.graph
    given, arguments = {}, {}
    for port, x in zip(ports.arguments, inputs, strict=True):
        if isinstance(x, np.ndarray):
            given[port.name] = graph.constant(x)
        else:
            given[port.name] = arguments[port.name] = graph.argument(port.dtype, x)
    slots = list(itertools.starmap(_slot, arguments.items()))
    outputs = specializer.run(given)
    result_slots = [
        _slot(p.name, x) for p, x in zip(ports.results, outputs, strict=True)
    ]
    values, results = _schedule(graph, [x for x in outputs if x.size])
    used = {*results, *(x for v in values if v.node for x in v.node.operands)}
    weights = {name: x for name, x in specializer.weights.items() if x in used}
    slots += [
        Slot(name, _held_type(x), _held_type(x), "weight")
        for name, x in weights.items()
    ]
    passed = [x for x in (*arguments.values(), *weights.values()) if x.size]
    return main_function(_CONVERTED, slots, result_slots) + _lower(
        passed, values, results
    )

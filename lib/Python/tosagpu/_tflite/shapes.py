"""Makes a TFLite model static. Arm's converter needs that, and LiteRT knows how."""

import copy
import re
from collections.abc import Sequence

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from ai_edge_litert.tools.flatbuffer_utils import convert_object_to_bytearray

from .._errors import BadInputError, UnsupportedError
from .._model_file import Shape
from . import flatbuffer
from .editor import Editor
from .flatbuffer import has_data, kind

# Their results follow from their operand's shape.
_OF_SHAPE = {"SHAPE", "RANK"}

# Constant operands do not make these worth computing here, or not possible.
_NEVER_FOLDED = {
    "ASSIGN_VARIABLE",
    "CALL_ONCE",
    "DEQUANTIZE",
    "MULTINOMIAL",
    "RANDOM_STANDARD_NORMAL",
    "RANDOM_UNIFORM",
    "READ_VARIABLE",
    "VAR_HANDLE",
}

# The operands whose values decide the shape of the result.
_SHAPE_OPERANDS = {
    "BROADCAST_TO": [1],
    "FILL": [0],
    "MIRROR_PAD": [1],
    "NON_MAX_SUPPRESSION_V4": [0, 1],
    "NON_MAX_SUPPRESSION_V5": [0, 1],
    "PAD": [1],
    "PADV2": [1],
    "RANGE": [0, 1, 2],
    "RESHAPE": [1],
    "RESIZE_BILINEAR": [1],
    "RESIZE_NEAREST_NEIGHBOR": [1],
    "SLICE": [1, 2],
    "STRIDED_SLICE": [1, 2, 3],
    "TILE": [1],
    "TOPK_V2": [1],
    "TRANSPOSE_CONV": [0],
    "UNIQUE": [0],
    "WHERE": [0],
}


def _constants(model: schema.ModelT, graph: schema.SubGraphT) -> set[int]:
    # -1 stands for an operand that is left out.
    return {-1} | {
        number
        for number, tensor in enumerate(graph.tensors)
        if has_data(model, tensor) and not tensor.isVariable
    }


def _needs_values(
    model: schema.ModelT, operator: schema.OperatorT, known: set[int]
) -> bool:
    """Whether its result's shape depends on a tensor that is not known."""
    positions = _SHAPE_OPERANDS.get(kind(model, operator), [])
    return any(
        operand not in known
        for position, operand in enumerate(operator.inputs or [])
        if position in positions
    )


def _foldable(model: schema.ModelT) -> list[schema.OperatorT]:
    """The operators whose results do not depend on the inputs' values."""
    graph = model.subgraphs[0]
    known = _constants(model, graph)
    found = []
    for operator in graph.operators:
        name, operands = kind(model, operator), operator.inputs or []
        if name in _OF_SHAPE or (
            name not in _NEVER_FOLDED and known.issuperset(operands)
        ):
            found.append(operator)
            known.update(operator.outputs)
        elif _needs_values(model, operator, known):
            raise UnsupportedError(
                f"{flatbuffer.place_of(model, graph, operator)}: "
                "the shape of its result depends on the inputs' values"
            )
    return found


def _run(model: schema.ModelT, shapes: Sequence[Shape], keep: bool) -> Interpreter:
    """On zeros, since LiteRT finds some shapes only as it runs."""
    inputs = model.subgraphs[0].inputs
    try:
        interpreter = Interpreter(
            model_content=bytes(convert_object_to_bytearray(model)),
            experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
            experimental_preserve_all_tensors=keep,
        )
        for number, shape in zip(inputs, shapes, strict=True):
            interpreter.resize_tensor_input(number, np.array(shape, np.int32))
        interpreter.allocate_tensors()
        for number in inputs:
            interpreter.set_tensor(
                number, np.zeros_like(interpreter.get_tensor(number))
            )
        interpreter.invoke()
    except (RuntimeError, ValueError) as error:
        if re.search("custom op|Select TensorFlow op|builtin opcode", str(error)):
            raise UnsupportedError(f"LiteRT says: {error}") from None
        listed = ", ".join(str(list(shape)) for shape in shapes)
        raise BadInputError(f"with inputs of {listed}, LiteRT says: {error}") from None
    return interpreter


def _trips(model: schema.ModelT, position: int, shapes: Sequence[Shape]) -> int:
    """Of the WHILE at that position. A copy of it counts them in LiteRT."""
    model = copy.deepcopy(model)
    loop = model.subgraphs[0].operators[position]
    options = loop.builtinOptions
    outer, condition, body = (
        Editor(model, model.subgraphs[index])
        for index in (0, options.condSubgraphIndex, options.bodySubgraphIndex)
    )
    for inner in condition, body:
        inner.graph.inputs.append(inner.tensor([], "int32"))
    body.graph.outputs.append(body.binary("ADD", body.graph.inputs[-1], 1.0))
    loop.inputs.append(outer.constant(0))
    loop.outputs.append(outer.tensor([], "int32"))
    outer.graph.outputs.append(loop.outputs[-1])
    return int(_run(model, shapes, keep=False).get_tensor(loop.outputs[-1]))


def _inline(
    graph: schema.SubGraphT, callee: schema.SubGraphT, operands: Sequence[int]
) -> list[int]:
    numbers = {-1: -1} | dict(zip(callee.inputs, operands, strict=True))
    for number, tensor in enumerate(callee.tensors):
        if number not in numbers:
            numbers[number] = len(graph.tensors)
            graph.tensors.append(copy.copy(tensor))
    for operator in map(copy.copy, callee.operators):
        operator.inputs = [numbers[x] for x in operator.inputs or []]
        operator.outputs = [numbers[x] for x in operator.outputs or []]
        graph.operators.append(operator)
    return [numbers[x] for x in callee.outputs]


def _unroll_loops(model: schema.ModelT, shapes: Sequence[Shape]) -> None:
    """Those whose shapes change from trip to trip, as in Keras's recurrent layers."""
    graph = model.subgraphs[0]
    for loop in [x for x in graph.operators if kind(model, x) == "WHILE"]:
        options = loop.builtinOptions
        condition = model.subgraphs[options.condSubgraphIndex]
        body = model.subgraphs[options.bodySubgraphIndex]
        known = _constants(model, body)
        if not any(_needs_values(model, x, known) for x in body.operators):
            continue
        position = graph.operators.index(loop)
        trips = _trips(model, position, shapes)
        later = graph.operators[position + 1 :]
        del graph.operators[position:]
        carried = loop.inputs
        for _ in range(trips):
            carried = _inline(graph, body, carried)
        (going,) = _inline(graph, condition, carried)
        if not any(going in x.outputs for x in _foldable(model)):
            raise UnsupportedError(
                f"{flatbuffer.place_of(model, graph, loop)}: its shapes change, and "
                "the number of its trips depends on the inputs' values"
            )
        graph.operators += later
        renamed = dict(zip(loop.outputs, carried, strict=True))
        for operator in later:
            operator.inputs = [renamed.get(x, x) for x in operator.inputs or []]
        graph.outputs = [renamed.get(x, x) for x in graph.outputs]
        for unused in body, condition:
            unused.operators, unused.inputs, unused.outputs = [], [], []


def make_static(model: schema.ModelT, shapes: Sequence[Shape]) -> None:
    """Gives each tensor its shape. What follows from shapes becomes constants."""
    graph = model.subgraphs[0]
    _unroll_loops(model, shapes)
    folded = _foldable(model)
    tensors = [tensor for each in model.subgraphs for tensor in each.tensors]
    if not folded and not any(-1 in (x.shapeSignature or []) for x in tensors):
        return
    interpreter = _run(model, shapes, keep=bool(folded))
    for index, each in enumerate(model.subgraphs):
        for details in interpreter.get_tensor_details(index):
            # LiteRT appends scratch tensors of its own.
            if details["index"] < len(each.tensors):
                tensor = each.tensors[details["index"]]
                tensor.shape, tensor.shapeSignature = details["shape"].tolist(), None
    for operator in graph.operators:
        if kind(model, operator) == "WHILE":
            # LiteRT does not resize what a condition never reads.
            condition = model.subgraphs[operator.builtinOptions.condSubgraphIndex]
            for inner, outer in zip(condition.inputs, operator.inputs, strict=True):
                condition.tensors[inner].shape = graph.tensors[outer].shape
    for operator in folded:
        graph.operators.remove(operator)
        for number in operator.outputs:
            data = interpreter.get_tensor(number).tobytes()
            graph.tensors[number].buffer = len(model.buffers)
            model.buffers.append(schema.BufferT(np.frombuffer(data, np.uint8)))

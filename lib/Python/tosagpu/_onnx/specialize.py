"""Walks an ONNX graph at one set of input shapes.

What follows from shapes and small constants is computed on the way. So every shape is
static, branches are chosen, loops are unrolled, and functions are inlined.
"""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from .._errors import BadInputError, UnsupportedError
from . import arithmetic, layout
from .file import operator_name, opset_of, place_of, weight_name
from .graph import Graph, Value
from .opsets import Call, as_matrix, upgrade
from .rules import RULES
from .static import ONLY_FOLDED

Scope = ChainMap[str, Any]

# Past this, a loop is taken not to end.
_MOST_TRIPS = 10_000

_SHAPED_BY_VALUES = {"NonMaxSuppression", "NonZero", "Unique"}
# They are random, or give a sequence.
_NEVER_FOLDED = re.compile("Bernoulli|Dropout|Multinomial|Random.*|.*Sequence.*")


@dataclass(frozen=True)
class _Absent:
    """A node's result that its rule does not give. It is a fault only if it is read."""

    place: str


def _known(value: Value, what: str) -> np.ndarray:
    if value.data is None:
        raise UnsupportedError(
            f"{what} depends on the inputs' values, but must be known when compiling"
        )
    return value.data


def _decode(attribute: onnx.AttributeProto) -> Any:
    value = helper.get_attribute_value(attribute)
    if attribute.type == attribute.STRINGS:
        return [item.decode() for item in value]
    return value.decode() if isinstance(value, bytes) else value


def _node(call: Call) -> onnx.NodeProto:
    inputs = ["" if x is None else f"x{n}" for n, x in enumerate(call.operands)]
    outputs = [f"y{n}" for n in range(call.results)]
    attributes = {k: v for k, v in call.attributes.items() if v != []}
    return helper.make_node(call.op, inputs, outputs, **attributes)


def _type(x: Value | None) -> bytes:
    if not isinstance(x, Value):
        return b""
    element = helper.np_dtype_to_tensor_dtype(x.dtype)
    return bytes(helper.make_tensor_type_proto(element, x.shape).SerializeToString())


def _fold(graph: Graph, call: Call) -> list[Value] | None:
    """With ONNX's reference implementation, if all operands are known."""
    given = [x for x in call.operands if x is not None]
    if (
        not onnx.defs.has(call.op)
        or _NEVER_FOLDED.fullmatch(call.op)
        or not all(isinstance(x, Value) and x.data is not None for x in given)
    ):
        return None
    feeds = {f"x{n}": x.data for n, x in enumerate(call.operands) if x}
    try:
        with np.errstate(all="ignore"):
            results = ReferenceEvaluator(_node(call)).run(None, feeds)
    except Exception:
        # It has gaps. Where the fault is the model's, a rule words it better.
        if call.op in RULES:
            return None
        raise
    return [graph.constant(result) for result in results]


def _function_of(call: Call) -> tuple[onnx.FunctionProto, dict[str, Any]] | None:
    """The body that ONNX defines an operator by, and its attributes' defaults."""
    if not onnx.defs.has(call.op):
        return None
    schema = onnx.defs.get_schema(call.op)
    defaults = {
        name: _decode(attribute.default_value)
        for name, attribute in schema.attributes.items()
        if attribute.default_value.type
    }
    if schema.has_context_dependent_function:
        node, types = _node(call).SerializeToString(), list(map(_type, call.operands))
        body = schema.get_context_dependent_function(node, types)
        return onnx.FunctionProto.FromString(body), defaults
    return (schema.function_body, defaults) if schema.has_function else None


class Specializer:
    def __init__(self, model: onnx.ModelProto) -> None:
        self.graph = Graph()
        # Those that the walk came upon.
        self.weights: dict[str, Value] = {}
        self._model = model
        self._functions = {
            (operator_name(f.domain, f.name), f.overload): f for f in model.functions
        }
        # Of the function that is being inlined.
        self._attributes: Mapping[str, Any] = {}
        self._opset = opset_of(model)
        self._in_standard_function = False

    def run(self, inputs: Mapping[str, Value]) -> list[Value]:
        body = self._model.graph
        try:
            results = self._body(body, ChainMap(), inputs)
        except (UnsupportedError, TypeError, AttributeError) as error:
            unknown = re.search("unexpected keyword argument ('.*?')", str(error))
            reason = (
                f"its attribute {unknown[1]} is not supported" if unknown else error
            )
            raise UnsupportedError(f"{self.graph.place}: {reason}") from None
        except (ValueError, LookupError, ArithmeticError, RuntimeError) as error:
            raise BadInputError(f"{self.graph.place}: {error}") from None
        for port, value in zip(body.output, results, strict=True):
            if not isinstance(value, Value):
                raise UnsupportedError(f"the result '{port.name}' is not a tensor")
        return results

    def _tensor(self, tensor: onnx.TensorProto) -> Value:
        name = weight_name(tensor)
        if name is None:
            return self.graph.constant(numpy_helper.to_array(tensor))
        dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
        return self.weights.setdefault(name, self.graph.argument(dtype, tensor.dims))

    def _body(
        self, body: onnx.GraphProto, outer: Scope, inputs: Mapping[str, Any]
    ) -> list[Any]:
        constants = {tensor.name: self._tensor(tensor) for tensor in body.initializer}
        scope = outer.new_child({**constants, **inputs})
        return self._nodes(body.node, [port.name for port in body.output], scope)

    def _subgraph(
        self, body: onnx.GraphProto, outer: Scope, operands: Sequence[Any]
    ) -> list[Any]:
        names = [port.name for port in body.input]
        return self._body(body, outer, dict(zip(names, operands, strict=True)))

    def _nodes(
        self, nodes: Iterable[onnx.NodeProto], outputs: Sequence[str], scope: Scope
    ) -> list[Any]:
        outer_place = self.graph.place
        for node in nodes:
            if not self._in_standard_function:
                self.graph.place = place_of(node)
            results = self._visit(node, scope)
            for number, name in enumerate(node.output):
                given = results[number] if number < len(results) else None
                if name:
                    scope[name] = _Absent(self.graph.place) if given is None else given
        self.graph.place = outer_place or "the model's results"
        return [self._read(name, scope) for name in outputs]

    def _read(self, name: str, scope: Scope) -> Any:
        if name and name not in scope:
            raise ValueError(f"nothing before it gives '{name}'")
        value = scope.get(name)
        if isinstance(value, _Absent):
            self.graph.place = value.place
            raise UnsupportedError(f"its result '{name}' is not supported")
        return value

    def _visit(self, node: onnx.NodeProto, scope: Scope) -> Sequence[Any]:
        op = operator_name(node.domain, node.op_type)
        operands = [self._read(name, scope) for name in node.input]
        while operands and operands[-1] is None:
            operands.pop()
        attributes = {}
        for attribute in node.attribute:
            if not attribute.ref_attr_name:
                attributes[attribute.name] = _decode(attribute)
            elif attribute.ref_attr_name in self._attributes:
                attributes[attribute.name] = self._attributes[attribute.ref_attr_name]
        call = Call(op, operands, attributes, len(node.output))
        if function := self._functions.get((op, node.overload)):
            defaults = {x.name: _decode(x) for x in function.attribute_proto}
            return self._inline(function, call, defaults, standard=False)
        match op:
            case "Constant":
                return [self._constant(**attributes)]
            case "If":
                return self._if(scope, *operands, **attributes)
            case "Loop":
                return self._loop(scope, *operands, **attributes)
            case "Scan" if self._opset > 8:
                return self._scan(scope, *operands, **attributes)
        if matrix := as_matrix(call, self._opset):
            return [layout.reshape(self._apply(matrix)[0], operands[0].shape)]
        if not node.domain or node.domain == "ai.onnx":
            call = upgrade(self.graph, call, self._opset)
        return self._apply(call)

    def _apply(self, call: Call) -> Sequence[Any]:
        if folded := _fold(self.graph, call):
            return folded
        if rule := RULES.get(call.op):
            operands = [
                _known(x, f"operand {n}") if x and n in rule.static else x
                for n, x in enumerate(call.operands)
            ]
            result = rule.spell(*operands, **call.attributes)
            if isinstance(result, np.ndarray):
                result = self.graph.constant(result)
            return result if isinstance(result, tuple) else [result]
        if call.op in ONLY_FOLDED | _SHAPED_BY_VALUES:
            raise UnsupportedError(
                "the shape of its result depends on the inputs' values"
            )
        if function := _function_of(call):
            return self._inline(function[0], call, function[1], standard=True)
        raise UnsupportedError("the operator is not supported")

    def _inline(
        self,
        function: onnx.FunctionProto,
        call: Call,
        defaults: dict[str, Any],
        standard: bool,
    ) -> list[Any]:
        saved = self._attributes, self._opset, self._in_standard_function
        self._attributes = defaults | call.attributes
        self._opset = opset_of(function, self._opset)
        self._in_standard_function |= standard
        scope = dict.fromkeys(function.input)
        scope.update(zip(function.input, call.operands, strict=False))
        outputs = function.output[: call.results]
        if standard:
            # Its body leaves out the results that the node does.
            given = {name for node in function.node for name in node.output}
            outputs = [name if name in given else "" for name in outputs]
        results = self._nodes(function.node, outputs, ChainMap(scope))
        self._attributes, self._opset, self._in_standard_function = saved
        return results

    def _constant(self, **attributes: Any) -> Value:
        ((name, value),) = attributes.items()
        if name == "value":
            return self._tensor(value)
        if name.startswith(("value_int", "value_float")):
            return self.graph.constant(value, "i8" if "int" in name else "f4")
        raise UnsupportedError(f"it has a {name}")

    def _if(
        self,
        scope: Scope,
        condition: Value,
        *,
        then_branch: onnx.GraphProto,
        else_branch: onnx.GraphProto,
    ) -> list[Any]:
        if condition.data is not None:
            return self._subgraph(
                then_branch if condition.data else else_branch, scope, []
            )
        # Branches have no effects, so both can run.
        taken, other = (
            self._subgraph(b, scope, []) for b in (then_branch, else_branch)
        )
        if any(x.shape != y.shape for x, y in zip(taken, other, strict=True)):
            raise UnsupportedError(
                "the shape of its result depends on the inputs' values"
            )
        choose = layout.reshape(condition, [])
        return [
            arithmetic.where(choose, *pair) for pair in zip(taken, other, strict=True)
        ]

    def _loop(
        self,
        scope: Scope,
        count: Value | None = None,
        condition: Value | None = None,
        *carried: Any,
        body: onnx.GraphProto,
    ) -> list[Any]:
        trips = (
            _known(count, "the number of trips").item() if count else _MOST_TRIPS + 1
        )
        going = condition or self.graph.constant(True)
        kept = len(carried)
        scanned = []
        for trip in range(trips):
            if condition and not _known(going, "its condition"):
                break
            if trip == _MOST_TRIPS:
                raise UnsupportedError(f"it runs more than {_MOST_TRIPS} times")
            number = self.graph.constant(trip, np.int64)
            going, *results = self._subgraph(body, scope, [number, going, *carried])
            carried = tuple(results[:kept])
            scanned.append(results[kept:])
        return [*carried, *(layout.stack(x, 0) for x in zip(*scanned, strict=True))]

    def _scan(
        self,
        scope: Scope,
        *operands: Value,
        body: onnx.GraphProto,
        num_scan_inputs: int,
        scan_input_axes: Sequence[int] = (),
        scan_input_directions: Sequence[int] = (),
        scan_output_axes: Sequence[int] = (),
        scan_output_directions: Sequence[int] = (),
    ) -> list[Any]:
        def item(values: Sequence[int], n: int) -> int:
            return values[n] if values else 0

        kept = len(operands) - num_scan_inputs
        carried = list(operands[:kept])
        series = [
            layout.unstack(x, item(scan_input_axes, n))[
                :: 1 - 2 * item(scan_input_directions, n)
            ]
            for n, x in enumerate(operands[kept:])
        ]
        scanned = []
        for step in zip(*series, strict=True):
            results = self._subgraph(body, scope, [*carried, *step])
            carried = results[:kept]
            scanned.append(results[kept:])
        return carried + [
            layout.stack(
                x[:: 1 - 2 * item(scan_output_directions, n)], item(scan_output_axes, n)
            )
            for n, x in enumerate(zip(*scanned, strict=True))
        ]

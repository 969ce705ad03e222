"""Applies the decompositions until only operations of MLIR are left."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch._decomp import decomposition_table

from .._errors import UnsupportedError
from . import graph
from .decompositions import RULES, complex_numbers, primitives
from .graph import Node, Source
from .recorder import Recorder, Traced, spelled_out


def is_final(node: Node) -> bool:
    return isinstance(node.op, str) or (
        isinstance(node.op, Source) and bool(node.depends)
    )


class Lowering:
    def __init__(self) -> None:
        self.recorder = Recorder(RULES)
        self.expansions: dict[Node, Any] = {}

    def _rule(self, node: Node) -> Callable[[], Any]:
        """Ours if there is one, else PyTorch's."""
        if node.op is operator.getitem and node.depends:
            whole, index = node.args
            return lambda: Traced.of(self._expand(whole)[index])
        if isinstance(node.type, torch.Tensor):
            if not node.type.numel():
                raise NotImplementedError("on an empty tensor")
            if not node.depends:
                value = graph.evaluate(node, self.recorder.values)
                return lambda: primitives.literal(value)
        args, kwargs = node.operands(Traced.of)
        # Another package's operator has its rule by name, since it may not be loaded.
        rule = RULES.get(node.op) or RULES.get(node.op.name())
        rule = complex_numbers.rule_for(node) or rule
        if rule:
            return lambda: rule(node.type, *spelled_out(node.op, args, kwargs).values())
        if node.op in decomposition_table and node.draw is None:
            return lambda: decomposition_table[node.op](*args, **kwargs)
        raise NotImplementedError

    def _expand(self, node: Node) -> Any:
        if node in self.expansions:
            return self.expansions[node]

        def typed(result: Any, type: Any) -> Any:
            if result is NotImplemented:
                raise NotImplementedError
            if not isinstance(type, torch.Tensor):
                return type and [*map(typed, result, type)]
            if not type.numel():
                return None
            if result.shape != type.shape:
                result = result.reshape(type.shape)
            return self.recorder.lift(result.to(type.dtype)).node

        outer, self.recorder.place = self.recorder.place, node.place
        try:
            expansion = typed(self._rule(node)(), node.type)
            if expansion == node:
                raise NotImplementedError
        except UnsupportedError:
            raise
        except Exception as error:
            raise self._refusal(node, error) from error
        finally:
            self.recorder.place = outer
        self.expansions[node] = expansion
        return expansion

    def _refusal(self, node: Node, error: Exception) -> UnsupportedError:
        called = node.place.operator
        name = str(getattr(node.op, "overloadpacket", called))
        text = f"{node.place}: cannot compile {called or name}"
        if called and name != called:
            text += f", which needs {name}"
        if node.draw is not None:
            text += ": it draws random numbers. Is the model in eval() mode?"
        elif isinstance(error, NotImplementedError):
            text += f" {error}" if str(error) else ": it has no lowering to TOSA"
        else:
            text += f": {type(error).__name__}: {error}"
        return UnsupportedError(text)

    def order(self, roots: Iterable[Node], given: Iterable[Node] = ()) -> list[Node]:
        """A node is final, or among `given`, or comes after its expansion."""
        stops = set(given)

        def inputs(node: Node) -> list[Node]:
            if node in stops:
                return []
            return node.inputs if is_final(node) else [self._expand(node)]

        with self.recorder.recording(), torch._C._DisableAutocast():
            order = graph.ordered(roots, inputs)
        done: set[Node] = set()
        for node in order:
            # Two decompositions may each be written with the other's operator.
            if not done.issuperset(inputs(node)):
                raise self._refusal(node, NotImplementedError())
            done.add(node)
        return order

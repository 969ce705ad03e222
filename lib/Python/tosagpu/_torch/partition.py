"""Cuts a graph into programs for the device, and the operators left between them."""

import functools
import operator
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import torch

from .._errors import UnsupportedError
from .._importer import Tensor, Trace
from . import graph
from .decompositions.primitives import ELEMENTS
from .graph import Depends, Node, Program, Source, substitute
from .importer import dense, lower, toolchain
from .lowering import Lowering
from .structure import as_torch


class ProgramImporter:
    signature = None

    def __init__(self, program: Program) -> None:
        self.program = program

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        return list(args), None

    def trace(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Trace:
        return Trace(
            fingerprint=f"{toolchain()} {self.program.fingerprint()}",
            weights=dense(self.program.weights()),
            lower=functools.partial(lower, self.program),
            unflatten=tuple,
        )


def is_work(node: Node) -> bool:
    return bool(node.depends) and not isinstance(node.op, Source)


def refusals(order: list[Node]) -> dict[Node, str]:
    """The nodes that PyTorch must run, with the reasons."""
    lowering = Lowering()
    found: dict[Node, str] = {}
    for node in order:
        whole = node.args[0] if node.op is operator.getitem else node
        types: list[torch.Tensor] = []
        substitute([x.type for x in (node, *node.inputs)], torch.Tensor, types.append)
        if odd := [x.dtype for x in types if x.dtype not in ELEMENTS]:
            reason = f"{node.place}: cannot compile {node.place.operator} on {odd[0]}"
            found.setdefault(whole, reason)
        elif isinstance(node.type, torch.Tensor):
            try:
                lowering.order([node], given=filter(is_work, whole.inputs))
            except UnsupportedError as error:
                found.setdefault(whole, str(error))
    for node in order:
        if node.op is operator.getitem and node.args[0] in found:
            found[node] = found[node.args[0]]
    return found


class Partition:
    """Even stages run in PyTorch, and each odd one is a program."""

    def __init__(
        self,
        roots: list[Node],
        device: torch.device,
        load: Callable[[ProgramImporter], Any],
    ) -> None:
        self.roots, self.device = roots, device
        order = graph.ordered(roots, lambda x: x.inputs if is_work(x) else ())
        work = list(filter(is_work, order))
        self.refusals = refusals(work)
        levels: dict[Node, int] = {}
        for node in work:
            level = max((levels.get(x, 0) for x in node.inputs), default=0)
            levels[node] = level + (level % 2 == (node in self.refusals))

        wanted = set(roots)
        for node in work:
            wanted.update(x for x in node.inputs if levels.get(x) != levels[node])
        # Weights and constants that PyTorch reads.
        direct = [*roots, *(x for node in self.refusals for x in node.inputs)]
        self.fixed = {
            x: self._fixed(x)
            for x in direct
            if not is_work(x) and x.depends != Depends.RUN
        }

        self.stages: list[tuple[list[Node], list[Node], Any]] = []
        for level in sorted(set(levels.values())):
            nodes = [node for node in work if levels[node] == level]
            if level % 2 == 0:
                self.stages.append(([], nodes, None))
                continue
            inputs = list(
                dict.fromkeys(
                    x
                    for node in nodes
                    for x in node.inputs
                    if levels.get(x, level) < level
                    or (not is_work(x) and x.depends == Depends.RUN)
                )
            )
            outputs = [node for node in nodes if node in wanted]
            arguments = {
                x: graph.source(Depends.RUN, f"input{i}", x.type)
                for i, x in enumerate(inputs)
            }
            program = Program(
                [(x.op.name, x) for x in arguments.values()],
                [
                    (f"output{i}", x)
                    for i, x in enumerate(graph.rewired(outputs, arguments))
                ],
            )
            model = load(ProgramImporter(program))
            model.prepare(*(torch.empty_like(x.type, device=device) for x in inputs))
            self.stages.append((inputs, outputs, model))

    def _fixed(self, node: Node) -> Any:
        if node.depends:
            return node.op.value
        return substitute(
            graph.evaluate(node, {}), torch.Tensor, lambda x: x.to(self.device)
        )

    def __call__(self, arguments: Mapping[Node, torch.Tensor]) -> list[torch.Tensor]:
        values = {**self.fixed, **arguments}
        for inputs, outputs, model in self.stages:
            if model is None:
                for node in outputs:
                    values[node] = graph.run(node, values, self.device)
                continue
            results = model(*(values[x].detach().to(self.device) for x in inputs))
            for node, result in zip(outputs, results, strict=True):
                values[node] = as_torch(result).to(self.device)
        # The caller may change any result in place.
        fresh = set(filter(is_work, self.roots))
        results = []
        for node in self.roots:
            results.append(values[node] if node in fresh else values[node].clone())
            fresh.discard(node)
        return results

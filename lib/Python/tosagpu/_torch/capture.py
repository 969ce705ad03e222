"""Turns one call of a module into a program, with the state that the call changes."""

import contextlib
import inspect
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from .._errors import BadInputError, Error, UnsupportedError
from . import graph, state, structure
from .decompositions import RULES
from .graph import Depends, Node, Program
from .recorder import OUR_FOLDER, TORCH_FOLDER, Recorder, Traced, is_plain

# Recording changes the module for a while, and PyTorch's flags for all threads.
LOCK = threading.RLock()


@dataclass
class Call:
    """What one run of `forward` did."""

    arguments: list[tuple[str, Node]]
    # The tensors in the returned value, then those in the changed arguments.
    leaves: list[tuple[str, Node]]
    # For each leaf, the first that is the very same tensor.
    firsts: list[int]
    returned: structure.Structure
    # By position or keyword.
    changed: dict[int | str, structure.Structure]
    # Those arguments' leaves that are still the caller's tensors: each one's position
    # among `arguments`, and whether it was written.
    kept: dict[int, tuple[int, bool]]
    # The new values of weights.
    writes: dict[Node, Node]

    def nodes(self) -> list[Node]:
        return [*(node for _, node in self.leaves), *self.writes.values()]


@contextlib.contextmanager
def exporting() -> Iterator[None]:
    """Libraries ask these flags before they take shortcuts that depend on data."""
    flags = torch.compiler
    with LOCK:
        before = flags._is_compiling_flag, flags._is_exporting_flag
        flags._is_compiling_flag = flags._is_exporting_flag = True
        try:
            yield
        finally:
            flags._is_compiling_flag, flags._is_exporting_flag = before


def without_dynamo() -> Any:
    """For parts of a model that use torch.compile themselves."""
    if "torch._dynamo" not in sys.modules:
        return contextlib.nullcontext()
    return torch.compiler.set_stance("force_eager")


def type_of(tensor: Any) -> torch.Tensor:
    if isinstance(tensor, np.ndarray):
        return graph.meta(tensor.shape, structure.dtype_of(tensor))
    tensor = structure.as_torch(tensor)
    if not is_plain(tensor):
        raise UnsupportedError("cannot compile for a sparse or quantised argument")
    return tensor


def name_of(model: Any) -> str:
    return str(getattr(model, "__qualname__", type(model).__name__))


def failure(model: Any, error: Exception) -> BadInputError:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((OUR_FOLDER, TORCH_FOLDER))
    ]
    place = f"{frames[-1].filename}:{frames[-1].lineno}: " if frames else ""
    return BadInputError(
        f"{place}{name_of(model)} fails on these arguments: "
        f"{type(error).__name__}: {error}"
    )


def parameter_names(model: Any) -> list[str]:
    """Those of `forward` that a position can stand for."""
    try:
        parameters = inspect.signature(
            getattr(model, "forward", model)
        ).parameters.values()
    except ValueError:  # TorchScript's methods have no signature.
        return []
    return [x.name for x in parameters if x.kind <= x.POSITIONAL_OR_KEYWORD]


class Capture:
    def __init__(self, model: Any, checkpoint: Mapping[str, Any] | None) -> None:
        """`model` is a module, a method of one, or a function."""
        self.model = model
        module = getattr(model, "__self__", model)
        module = module if isinstance(module, torch.nn.Module) else torch.nn.Module()
        if any(isinstance(x, torch.jit.ScriptModule) for x in module.modules()):
            raise UnsupportedError(
                "cannot compile TorchScript: pass the module that it was made from"
            )
        self.module = module
        self.recorder = Recorder(RULES)
        self.slots: dict[Node, list[state.Slot]] = {}
        self.tensors: dict[Node, torch.Tensor] = {}
        tied: dict[int, list[tuple[str, state.Slot]]] = {}
        for name, (holder, key) in state.named_slots(module):
            tied.setdefault(id(holder[key]), []).append((name, (holder, key)))
        for group in tied.values():
            names, slots = zip(*group, strict=True)
            tensor = slots[0][0][slots[0][1]]
            if torch.nn.parameter.is_lazy(tensor):
                raise BadInputError(f"{names[0]} has no shape yet: call the model once")
            # TOSA has no complex type, so such a tensor becomes two constants.
            if is_plain(tensor) and not tensor.is_complex():
                node = self._weight(names, tensor, checkpoint or {})
                self.slots[node], self.tensors[node] = list(slots), tensor

    def _weight(
        self, names: Sequence[str], tensor: torch.Tensor, checkpoint: Mapping[str, Any]
    ) -> Node:
        """Of the names of tied weights, it takes the one that the checkpoint kept."""
        name = next((x for x in names if x in checkpoint), names[0])
        value = tensor
        if name in checkpoint:
            value = structure.as_torch(checkpoint[name])
            if value.shape != tensor.shape:
                raise BadInputError(
                    f"the checkpoint's '{name}' has the shape {list(value.shape)}, "
                    f"and the model's {list(tensor.shape)}"
                )
            value = value.to(tensor.dtype)
        elif tensor.is_meta:
            computed = state.computed_buffer(self.module, name)
            value = tensor if computed is None else computed
        return graph.source(Depends.WEIGHT, name, tensor, value)

    def _run(self, args: Sequence[Any], kwargs: Mapping[str, Any], mark: str) -> Call:
        """`mark` tells this call's arguments from another's."""
        recorder = self.recorder
        weights = {node: Traced.of(node) for node in self.tensors}
        recorder.lifted = {
            id(x): (x, weights[node]) for node, x in self.tensors.items()
        }

        positional = parameter_names(self.model)
        given: dict[Any, Any] = {**dict(enumerate(args)), **kwargs}
        labels = {i: f"input{i}" for i in range(len(args))} | dict(
            enumerate(positional)
        )
        arguments: list[tuple[str, Node]] = []
        before = {}
        passed: list[Traced] = []
        for key, value in given.items():
            tensors: list[Any] = []
            shape = structure.flatten(value, tensors)
            names = dict(reversed(list(structure.paths(shape))))
            nodes = []
            for i, tensor in enumerate(tensors):
                name = ".".join([labels.get(key, key), *names[i]])
                unique = f"{mark}{len(arguments)}"
                nodes.append(graph.source(Depends.RUN, unique, type_of(tensor)))
                arguments.append((name, nodes[-1]))
            traced = [*map(Traced.of, nodes)]
            passed += traced
            given[key] = structure.unflatten(shape, traced)
            before[key] = shape, nodes

        try:
            returned = recorder.call(
                self.model,
                *(given[i] for i in range(len(args))),
                **{key: given[key] for key in kwargs},
            )
        except Error:
            raise
        except Exception as error:
            raise failure(self.model, error) from error

        def nodes_of(tensors: list[Any]) -> list[Node]:
            return [recorder.lift(structure.as_torch(x)).node for x in tensors]

        leaves: list[Any] = []
        outcome = structure.flatten(returned, leaves)
        named = {}
        for i, path in reversed(list(structure.paths(outcome))):
            name = ".".join(path)
            named[i] = name if name and not name[0].isdigit() else f"output{name}"
        changed, count = {}, len(leaves)
        for key, value in given.items():
            tensors = []
            if (structure.flatten(value, tensors), nodes_of(tensors)) != before[key]:
                changed[key] = structure.flatten(value, leaves)
                for i, path in structure.paths(changed[key]):
                    named.setdefault(i, ".".join(["new", labels.get(key, key), *path]))
        results = [(named[i], node) for i, node in enumerate(nodes_of(leaves))]
        origins = {
            id(x): (i, x.node != node)
            for i, (x, (_, node)) in enumerate(zip(passed, arguments, strict=True))
            if x.shape == node.type.shape
        }
        kept = {
            i: origins[id(x)]
            for i, x in enumerate(leaves)
            if i >= count and id(x) in origins
        }
        seen: dict[int, int] = {}
        firsts = [seen.setdefault(id(x), i) for i, x in enumerate(leaves)]
        writes = self._writes(weights)
        return Call(arguments, results, firsts, outcome, changed, kept, writes)

    def _writes(self, weights: dict[Node, Traced]) -> dict[Node, Node]:
        """Takes back assignments to tensor attributes, and counts them as writes."""
        values = {node: traced.node for node, traced in weights.items()}
        for node, tensor in self.tensors.items():
            for holder, key in self.slots[node]:
                new = dict(state.items(holder)).get(key)
                if new is tensor or not isinstance(new, torch.Tensor):
                    continue
                if new.shape == tensor.shape and new.dtype == tensor.dtype:
                    values[node] = self.recorder.lift(new).node
                    holder[key] = tensor
        known = set(map(id, weights.values()))
        for _, traced in self.recorder.lifted.values():
            if id(traced) not in known and traced.node.inputs:
                raise UnsupportedError(
                    f"{traced.node.place}: cannot compile a change to a tensor from "
                    "outside the model. Register it as a buffer"
                )
        return {node: value for node, value in values.items() if value != node}

    def _check_repeats(self, first: Call, second: Call) -> None:
        """Python's state has changed, so the second call may be another program.

        Weights that only the first call wrote were being prepared, and are no state.
        """
        once = {
            node: first.writes.pop(node)
            for node, value in list(first.writes.items())
            if node not in second.writes and not value.depends & Depends.RUN
        }
        old = [node for _, node in first.arguments]
        renamed = dict(zip((node for _, node in second.arguments), old, strict=True))
        if (
            set(old) & set(graph.sources(second.nodes()))
            or first.returned != second.returned
            or first.nodes()
            not in (
                graph.rewired(second.nodes(), renamed | once),
                graph.rewired(second.nodes(), renamed),
            )
        ):
            raise UnsupportedError(
                f"cannot compile {name_of(self.model)}: its second call would "
                "differ from its first, since it keeps state in Python or draws random "
                "numbers there. Keep state in a buffer of a fixed shape"
            )

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Call:
        with exporting(), without_dynamo(), torch._C._DisableAutocast():
            snapshot = state.Snapshot(self.module)
            try:
                first = self._run(args, kwargs, "argument ")
                if snapshot.changed():
                    self._check_repeats(first, self._run(args, kwargs, "later "))
            finally:
                snapshot.restore()
        return first

    def program(self, call: Call, variables: set[str]) -> tuple[Program, list[int]]:
        """Also gives each leaf's position among the results, or -1 if it is empty.

        `variables` names the weights that change in other programs of the module.
        """
        read = set(graph.sources(call.nodes()))
        writes = {
            node: value
            for node, value in call.writes.items()
            # What every call derives anew from the weights is no state.
            if node.type.numel() and (node in read or value.depends != Depends.WEIGHT)
        }
        changing = {
            node: graph.as_variable(node)
            for node in self.tensors
            if node in writes or node.op.name in variables
        }
        for seen, place in self.recorder.seen.items():
            for node in changing.keys() & graph.sources([seen]):
                raise UnsupportedError(
                    f"{place}: cannot compile code that needs the values of "
                    f"{node.op.name} in Python, since the model changes them"
                )
        nodes = [*(node for _, node in call.leaves), *writes.values()]
        if changing:
            nodes = graph.rewired(nodes, changing)

        results: list[tuple[str, Node]] = []
        positions: list[int] = []
        for (name, _), node, first in zip(
            call.leaves, nodes, call.firsts, strict=False
        ):
            # A cache that is both changed and returned is still one set of tensors.
            if name.startswith("new.") and first < len(positions):
                positions.append(positions[first])
            elif node.type.numel():
                positions.append(len(results))
                results.append((name, node))
            else:
                positions.append(-1)
        updates = zip(writes, nodes[len(call.leaves) :], strict=True)
        stored = {changing[node]: value for node, value in updates}
        return Program(call.arguments, results, stored), positions

"""A graph of ATen operators without side effects, and its evaluation in PyTorch."""

import enum
import functools
import hashlib
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import torch
from torch.utils._python_dispatch import _disable_current_modes

aten = torch.ops.aten


class Place(NamedTuple):
    """Where the user's code called an operator."""

    file: str = "<unknown>"
    line: int = 0
    column: int = 0
    operator: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Depends(enum.IntFlag):
    NOTHING = 0
    WEIGHT = enum.auto()
    # Arguments, variables and random numbers.
    RUN = enum.auto()


@dataclass(frozen=True)
class Source:
    """The operator of a node that has no inputs."""

    depends: Depends
    name: str
    value: torch.Tensor | None = field(default=None, repr=False, compare=False)


class Node:
    """Nodes that compute the same from the same are equal, wherever they were made."""

    def __init__(
        self,
        op: Any,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        type: Any,
        place: Place,
        draw: int | None = None,
    ) -> None:
        # An ATen operator, a Source, `operator.getitem`, or an MLIR operation's name.
        self.op = op
        self.args = tuple(args)
        self.kwargs = kwargs
        # A tensor on the meta device, or a sequence of them.
        self.type = type
        self.place = place
        # Tells one draw of random numbers from another.
        self.draw = draw
        self.inputs: list[Node] = []
        substitute((self.args, tuple(kwargs.values())), Node, self.inputs.append)

        self.depends = op.depends if isinstance(op, Source) else Depends.NOTHING
        for node in self.inputs:
            self.depends |= node.depends
        if draw is not None or isinstance(op, str):
            self.depends |= Depends.RUN
        if self.is_empty():
            self.depends = Depends.NOTHING
        types = substitute(type, torch.Tensor, lambda x: (x.dtype, x.shape))
        self.digest = digest(repr((op, self.args, kwargs, types, draw)).encode())

    def __repr__(self) -> str:
        return self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.digest == other.digest

    def is_empty(self) -> bool:
        return isinstance(self.type, torch.Tensor) and not self.type.numel()

    def operands(self, value: Callable[["Node"], Any]) -> tuple[Any, dict[str, Any]]:
        """The arguments and keywords, with a value in the place of each node."""
        kwargs = {key: substitute(x, Node, value) for key, x in self.kwargs.items()}
        return substitute(self.args, Node, value), kwargs


def digest(data: Any) -> str:
    return hashlib.blake2b(data, digest_size=20).hexdigest()


def substitute(value: Any, kind: type, function: Callable[[Any], Any]) -> Any:
    """Maps the instances of `kind` in nested lists and tuples."""
    if isinstance(value, kind):
        return function(value)
    if isinstance(value, list):
        return [substitute(item, kind, function) for item in value]
    if isinstance(value, tuple):
        return tuple([substitute(item, kind, function) for item in value])
    return value


@functools.lru_cache(maxsize=4096)
def _meta(shape: tuple[int, ...], dtype: torch.dtype) -> torch.Tensor:
    with _disable_current_modes(), torch.inference_mode(False):
        return torch.empty(shape, dtype=dtype, device="meta")


def meta(shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
    """Equal types share one tensor, which nothing may change."""
    return _meta(tuple(shape), dtype)


def stored_bytes(tensor: torch.Tensor) -> bytes:
    with _disable_current_modes():
        flat = torch.empty(tensor.numel(), dtype=tensor.dtype, device="cpu")
        flat.view(tensor.shape).copy_(tensor.detach())
        return bytes(flat.view(torch.uint8).numpy().data)


def source(depends: Depends, name: str, like: Any, value: Any = None) -> Node:
    type = meta(like.shape, like.dtype)
    return Node(Source(depends, name, value), (), {}, type, Place())


def constant(tensor: torch.Tensor) -> Node:
    with _disable_current_modes():
        value = tensor.detach().to("cpu", copy=True)
    return source(Depends.NOTHING, digest(stored_bytes(value)), value, value)


def ordered(
    roots: Iterable[Node],
    inputs: Callable[[Node], Iterable[Node]] = lambda node: node.inputs,
) -> list[Node]:
    """All that the roots need, each node after its inputs."""
    order: list[Node] = []
    seen: set[Node] = set()
    # An unrolled loop is deeper than Python's stack.
    stack: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(roots))]
    while stack:
        node, pending = stack[-1]
        following = next((x for x in pending if x not in seen), None)
        if following is not None:
            seen.add(following)
            stack.append((following, iter(inputs(following))))
            continue
        stack.pop()
        if node is not None:
            order.append(node)
    return order


def sources(roots: Iterable[Node]) -> list[Node]:
    return [node for node in ordered(roots) if isinstance(node.op, Source)]


def rewired(roots: Sequence[Node], changes: Mapping[Node, Node]) -> list[Node]:
    """The roots, as they would be if some nodes were others."""
    new = dict(changes)
    for node in ordered(roots, lambda x: () if x in changes else x.inputs):
        if node not in new:
            args, kwargs = node.operands(new.__getitem__)
            new[node] = Node(node.op, args, kwargs, node.type, node.place, node.draw)
    return [new[root] for root in roots]


def as_variable(weight: Node) -> Node:
    return Node(replace(weight.op, depends=Depends.RUN), (), {}, weight.type, Place())


def run(node: Node, values: Mapping[Node, Any], device: Any = "cpu") -> Any:
    """Runs one node in PyTorch, on the values of its inputs."""
    if node.is_empty():
        return torch.empty(node.type.shape, dtype=node.type.dtype, device=device)
    if isinstance(node.op, Source):
        assert node.op.value is not None
        return node.op.value.detach().to(device)
    args, kwargs = node.operands(values.__getitem__)
    if node.op is not operator.getitem:
        if node.op is aten.as_strided.default:
            args = (args[0].clone(), *args[1:])
        if any(argument.name == "device" for argument in node.op._schema.arguments):
            kwargs["device"] = device
    return node.op(*args, **kwargs)


def evaluate(root: Node, values: dict[Node, Any]) -> Any:
    """`values` holds what is known, and gains what is computed."""

    def inputs(node: Node) -> list[Node]:
        return [] if node in values or node.is_empty() else node.inputs

    with _disable_current_modes(), torch.no_grad():
        for node in ordered([root], inputs):
            if node not in values:
                values[node] = run(node, values)
    return values[root]


@dataclass
class Program:
    """A function over named tensors."""

    arguments: list[tuple[str, Node]]
    results: list[tuple[str, Node]]
    # What each variable holds after a run.
    variables: dict[Node, Node] = field(default_factory=dict)

    def roots(self) -> list[Node]:
        return [*(node for _, node in self.results), *self.variables.values()]

    def weights(self) -> dict[str, torch.Tensor]:
        """With the first values of the variables."""
        return {
            node.op.name: node.op.value
            for node in sources([*self.roots(), *self.variables])
            if node.depends and node.op.value is not None
        }

    def fingerprint(self) -> str:
        # A compiled program holds the places too, for its profile.
        places = [tuple(node.place) for node in ordered(self.roots())]
        parts = self.arguments, self.results, self.variables, places
        return digest(repr(parts).encode())

"""Views and writes in place, told as values that never change.

A tensor is an `Alias`. A write to a view gives its parent a new value, and a view
whose parent has a new value takes itself from that.
"""

import functools
import operator
from dataclasses import dataclass
from typing import Any

import torch

from .graph import Node, Place, aten, meta

RESHAPES = {
    aten._reshape_alias.default,
    aten.alias.default,
    aten.detach.default,
    aten.squeeze.default,
    aten.squeeze.dim,
    aten.squeeze.dims,
    aten.unsqueeze.default,
    aten.view.default,
}
# Views whose operator has an inverse with the same further arguments.
SCATTERS = {
    aten.select.int: aten.select_scatter.default,
    aten.slice.Tensor: aten.slice_scatter.default,
}


def reshaped(node: Node, shape: Any, place: Place) -> Node:
    if node.type.shape == shape:
        return node
    if node.op is aten.view_copy.default:
        return reshaped(node.args[0], shape, place)
    type = meta(shape, node.type.dtype)
    return Node(aten.view_copy.default, (node, list(shape)), {}, type, place)


@dataclass
class View:
    """How a tensor is taken from its parent."""

    op: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    type: Any
    # Among the operator's results, if it has several.
    index: int | None
    place: Place

    def take(self, parent: Node) -> Node:
        if self.op in RESHAPES:
            return reshaped(parent, self.type.shape, self.place)
        node = Node(self.op, (parent, *self.args), self.kwargs, self.type, self.place)
        if self.index is None:
            return node
        type = self.type[self.index]
        return Node(operator.getitem, (node, self.index), {}, type, self.place)

    def put(self, parent: Node, value: Node, place: Place) -> Node:
        """The parent, with `value` in the elements that the view shows."""

        def like_parent(op: Any, *args: Any) -> Node:
            return Node(op, args, {}, parent.type, place)

        shape = parent.type.shape
        if self.op in RESHAPES:
            return reshaped(value, shape, place)
        if self.op in SCATTERS:
            return like_parent(SCATTERS[self.op], parent, value, *self.args)
        if self.op in (aten.t.default, aten.transpose.int):
            return like_parent(self.op, value, *self.args)
        if self.op is aten.permute.default:
            order = [axis % len(shape) for axis in self.args[0]]
            return like_parent(self.op, value, [*map(order.index, range(len(shape)))])
        if value.type.dtype != parent.type.dtype:
            raise NotImplementedError("a write through a view of another type")
        count = parent.type.numel()
        positions = Node(
            aten.arange.default, (count,), {}, meta([count], torch.int64), place
        )
        shown = self.take(reshaped(positions, shape, place))
        flat = reshaped(parent, (count,), place)
        put = Node(aten.index_put.default, (flat, [shown], value), {}, flat.type, place)
        return reshaped(put, shape, place)


class Alias:
    def __init__(
        self,
        value: Node | tuple["Alias", View],
        layout: torch.Tensor,
    ) -> None:
        # On the meta device, with the strides that eager PyTorch would have.
        self.layout = layout
        self.link = None if isinstance(value, Node) else value
        self._node = value if isinstance(value, Node) else None
        self._taken_from: Node | None = None

    def root(self) -> "Alias":
        return self.link[0].root() if self.link else self

    def read(self) -> Node:
        if self.link:
            parent, view = self.link
            current = parent.read()
            if current is not self._taken_from:
                self._node, self._taken_from = view.take(current), current
        assert self._node is not None
        return self._node

    def write(self, value: Node, place: Place) -> None:
        if self.link:
            parent, view = self.link
            self._taken_from = view.put(parent.read(), value, place)
            parent.write(self._taken_from, place)
        self._node = value


@functools.cache
def pure_form(op: Any) -> Any:
    """The operator that returns what `op` stores in place or in `out`, or None."""

    def parameters(overload: Any) -> list[str]:
        return [str(x.type) for x in overload._schema.arguments if not x.is_out]

    name = op._opname
    stem = name.replace("__i", "__", 1) if name.endswith("__") else name.rstrip("_")
    for candidate in stem, f"{stem}_functional":
        packet = getattr(getattr(torch.ops, op.namespace), candidate, None)
        for overload in packet.overloads() if packet else ():
            other = getattr(packet, overload)
            if not other._schema.is_mutable and parameters(other) == parameters(op):
                return other
    return None

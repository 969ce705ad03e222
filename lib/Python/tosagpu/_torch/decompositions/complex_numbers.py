"""Complex tensors within a graph, as in rotary embeddings and spectrograms.

TOSA has no such type. Where a real result is taken from a complex tensor, all that led
to it is done again on real and imaginary parts.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..graph import Node, ordered
from ..recorder import Traced, spelled_out
from .primitives import aten, known

Parts = tuple[Tensor, Tensor]

# Operators that treat both parts alike.
LINEAR = {
    aten.cat, aten.clone, aten.cumsum, aten.expand, aten.flip, aten.gather, aten.index,
    aten.index_select, aten.mean, aten.neg, aten.permute, aten.repeat, aten.view_copy,
    aten.roll, aten.select, aten.select_scatter, aten.slice, aten.slice_scatter,
    aten.stack, aten.sum, aten.t, aten.transpose, aten.where,
}  # fmt: skip


def is_complex(node: Node) -> bool:
    types = [node.type] if isinstance(node.type, Tensor) else node.type
    return any(isinstance(x, Tensor) and x.is_complex() for x in types)


def times(x: Parts, y: Parts, product: Any = operator.mul) -> Parts:
    return (
        product(x[0], y[0]) - product(x[1], y[1]),
        product(x[0], y[1]) + product(x[1], y[0]),
    )


def fourier(
    x: Parts, axis: int, size: int, count: int, norm: int, forward: bool
) -> Parts:
    """The first `count` terms of a transform of `size`, as a product with a matrix."""
    turns = torch.arange(x[0].shape[axis])[:, None] * torch.arange(count) % size
    angles = turns.double() * ((-2 if forward else 2) * math.pi / size)
    factor = size ** (-norm / 2)
    cosines, sines = (
        (f(angles) * factor).to(x[0].dtype) for f in (torch.cos, torch.sin)
    )
    moved = x[0].movedim(axis, -1), x[1].movedim(axis, -1)
    real, imaginary = times(moved, (cosines, sines), operator.matmul)
    return real.movedim(-1, axis), imaginary.movedim(-1, axis)


def transform(x: Parts, axes: list[int], shape: Any, norm: int, forward: bool) -> Parts:
    for axis in reversed(axes):
        x = fourier(x, axis, x[0].shape[axis], shape[axis], norm, forward)
    return x


class Splitter:
    def __init__(self, root: Node) -> None:
        self.found: dict[Node, Parts] = {}

        def inputs(node: Node) -> list[Node]:
            return [x for x in node.inputs if is_complex(x)] if node.depends else []

        for node in ordered([root], inputs):
            if isinstance(node.type, Tensor):
                self.found[node] = self._split(node)

    def parts(self, x: Any) -> Parts:
        if not isinstance(x, Traced):
            return torch.tensor(x.real), torch.tensor(x.imag)
        return (
            self.found[x.node]
            if x.is_complex()
            else (x, torch.zeros(x.shape, dtype=x.dtype))
        )

    def _on_each(self, node: Node, index: int | None = None) -> Parts:
        def half(i: int) -> Any:
            args, kwargs = node.operands(
                lambda x: self.found[x][i] if is_complex(x) else Traced.of(x)
            )
            result = node.op(*args, **kwargs)
            return result if index is None else result[index]

        if any(x.type.is_floating_point() for x in node.inputs):
            raise NotImplementedError(f"after {node.op} of real and complex tensors")
        return half(0), half(1)

    def _split(self, node: Node) -> Parts:
        if not node.depends:
            value = known(Traced.of(node))
            return torch.real(value), torch.imag(value)
        if node.op is operator.getitem and node.args[0].op.is_view:
            return self._on_each(*node.args)
        packet = getattr(node.op, "overloadpacket", None)
        if packet in LINEAR:
            return self._on_each(node)
        if packet is None:
            raise NotImplementedError("of this complex tensor")
        x, *rest = spelled_out(node.op, *node.operands(Traced.of)).values()
        match packet:
            case aten.view_as_complex:
                return x[..., 0], x[..., 1]
            case aten.complex:
                return x.expand(node.type.shape), rest[0].expand(node.type.shape)
            case aten.polar:
                return x * rest[0].cos(), x * rest[0].sin()
        a, b = z = self.parts(x)
        match packet:
            case aten._to_copy:
                return a.to(node.type.dtype.to_real()), b.to(node.type.dtype.to_real())
            case aten._conj_physical:
                return a, -b
            case aten.constant_pad_nd:
                pad, filler = torch.constant_pad_nd, rest[1]
                return pad(a, rest[0], filler.real), pad(b, rest[0], filler.imag)
            case aten.exp:
                return a.exp() * b.cos(), a.exp() * b.sin()
            case aten.add | aten.sub:
                c, d = times(self.parts(rest[0]), self.parts(rest[1]))
                return (a + c, b + d) if packet is aten.add else (a - c, b - d)
            case aten.mul:
                return times(z, self.parts(rest[0]))
            case aten.matmul | aten.mm | aten.bmm:
                return times(z, self.parts(rest[0]), operator.matmul)
            case aten.div:
                c, d = self.parts(rest[0])
                return times(z, (c / (c * c + d * d), -d / (c * c + d * d)))
            case aten.copy:
                c, d = self.parts(rest[0])
                return c.expand(a.shape), d.expand(a.shape)
            case aten._fft_c2c | aten._fft_r2c:
                forward = packet is aten._fft_r2c or rest[2]
                return transform(z, rest[0], node.type.shape, rest[1], forward)
        raise NotImplementedError(f"after {packet} on complex numbers")


def to_real(packet: Any, out: Tensor, x: Traced, *rest: Any) -> Tensor:
    a, b = z = Splitter(x.node).parts(x)
    match packet:
        case aten.view_as_real:
            return torch.stack(z, -1)
        case aten._to_copy if out.dtype != torch.bool:
            return a
        case aten.abs:
            return a.hypot(b)
        case aten.angle:
            return b.atan2(a)
        case aten._fft_c2r:
            (*others, last), norm, size = rest
            z = transform(z, others, x.shape, norm, forward=False)
            # Each stored term but the ends stands for its conjugate too.
            terms = torch.arange(x.shape[last])
            weights = torch.where((terms == 0) | (2 * terms == size), 1, 2)
            weights = weights.reshape(-1, *[1] * (x.dim() - 1 - last))
            return fourier(
                (z[0] * weights, z[1] * weights), last, size, size, norm, False
            )[0]
    raise NotImplementedError("on complex numbers")


def rule_for(node: Node) -> Callable[..., Tensor] | None:
    """The rule of a node that reads a complex tensor."""
    if not any(map(is_complex, node.inputs)):
        return None
    return lambda *args: to_real(node.op.overloadpacket, *args)

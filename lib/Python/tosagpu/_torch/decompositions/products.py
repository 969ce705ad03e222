"""Products of matrices."""

import math
from typing import Any

import torch
from torch import Tensor

from .indexing import owners
from .primitives import aten, convert, rule, wide, with_rank


def product(x: Tensor, y: Tensor) -> Tensor:
    """torch.matmul, but the sums of narrow floats stay in f32."""
    if y.dim() == 1:
        return product(x, y[:, None]).squeeze(-1)
    if x.dim() == 1:
        return product(x[None], y).squeeze(-2)
    rank = max(x.dim(), y.dim())
    x, y = with_rank(x, rank), with_rank(y, rank)
    batch = torch.broadcast_shapes(x.shape[:-2], y.shape[:-2])
    (m, k), n = x.shape[-2:], y.shape[-1]
    dtype = wide(x.dtype)
    if not k:
        return torch.zeros((*batch, m, n), dtype=dtype)
    if not x.is_floating_point():
        x, y = x.to(dtype), y.to(dtype)
    if math.prod(y.shape[:-2]) == 1:
        x, y = x.reshape(1, -1, k), y.reshape(1, k, n)
    else:
        x = x.expand(*batch, m, k).reshape(-1, m, k)
        y = y.expand(*batch, k, n).reshape(-1, k, n)
    sums = convert("bmm", (*x.shape[:2], n), dtype, x, y)
    return sums.view(*batch, m, n)


@rule(aten.matmul.default, aten.mm.default, aten.bmm.default, aten._int_mm.default)
@rule(aten.mv.default, aten.dot.default, aten.vdot.default)
def matmul(out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return product(x, y)


@rule(aten.linear.default)
def linear(out: Tensor, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    sums = product(x, weight.t())
    return sums if bias is None else sums + bias.to(sums.dtype)


@rule(aten.addmm.default, aten.baddbmm.default, aten.addmv.default)
def addmm(
    out: Tensor, bias: Tensor, x: Tensor, y: Tensor, beta: Any, alpha: Any
) -> Tensor:
    if not out.is_floating_point():
        beta, alpha = int(beta), int(alpha)
    sums = product(x, y)
    sums = sums if alpha == 1 else sums * alpha
    return sums.add(bias.to(sums.dtype), alpha=beta) if beta else sums


@rule(aten.addbmm.default)
def addbmm(out: Tensor, bias: Tensor, x: Tensor, y: Tensor, *factors: Any) -> Tensor:
    return addmm(out, bias, x.transpose(0, 1).flatten(1), y.flatten(0, 1), *factors)


@rule(aten._trilinear.default)
def trilinear(out: Tensor, *args: Any) -> Tensor:
    factors, missing, summed = args[:3], args[3:6], args[6]
    rank = factors[0].dim() + len(missing[0])
    operands: list[Any] = []
    for factor, absent in zip(factors, missing, strict=True):
        operands += [factor, [axis for axis in range(rank) if axis not in absent]]
    return torch.einsum(*operands, [i for i in range(rank) if i not in summed])


@rule(aten._cdist_forward.default)
def cdist(out: Tensor, x: Tensor, y: Tensor, order: float, _: Any) -> Any:
    return torch.linalg.vector_norm(x[..., None, :] - y[..., None, :, :], order, -1)


@rule(aten._grouped_mm.default, "transformers::grouped_mm_fallback")
def grouped_mm(
    out: Tensor, x: Tensor, experts: Tensor, ends: Any, bias: Any = None, _: Any = None
) -> Tensor:
    """Rows from `ends[i - 1]` to `ends[i]` go to expert i.

    Each group is padded to whole blocks of rows, and each block gathers its expert.
    So the shapes are static, at no more than twice the work.
    """
    if bias is not None or experts.dim() != 3:
        raise NotImplementedError("with a bias, or with groups along the sums")
    if x.dim() == 3:
        return product(x, experts)
    rows, count = x.shape[0], experts.shape[0]
    size = -(-rows // count)
    blocks = min(rows, (rows + count * (size - 1)) // size)
    ends = ends.int()
    starts = torch.nn.functional.pad(ends, (1, -1))
    needed = (ends - starts + (size - 1)) // size
    block_ends = needed.cumsum(0, dtype=torch.int32)
    # How far each group's rows move to reach their first block.
    shifts = (block_ends - needed) * size - starts

    def numbers(count: int) -> Tensor:
        return torch.arange(count, dtype=torch.int32)

    owner = owners(blocks, block_ends[:-1])
    taken = (
        numbers(blocks * size).view(blocks, size)
        - shifts.index_select(0, owner)[:, None]
    )
    padded = x.index_select(0, taken.clamp(0, rows - 1).flatten())
    # Checkpoints store each expert as [n, k], which a gather can read in place.
    chosen = experts.mT.index_select(0, owner).mT
    sums = product(padded.view(blocks, size, -1), chosen).to(out.dtype)
    places = numbers(rows) + shifts.index_select(0, owners(rows, ends[:-1]))
    return sums.flatten(0, 1).index_select(0, places.clamp(max=blocks * size - 1))


@rule(aten.addr.default)
def addr(
    out: Tensor, bias: Tensor, x: Tensor, y: Tensor, beta: Any, alpha: Any
) -> Tensor:
    terms = x[:, None] * alpha * y
    return terms + bias * beta if beta else terms

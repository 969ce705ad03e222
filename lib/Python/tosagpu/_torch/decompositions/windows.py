"""Convolutions and pools, with one to three axes of space."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from .layout import pad_axis, spread
from .primitives import along, aten, convert, least, replaced, rule, widened


def each(values: Any, count: int) -> list[int]:
    """One value stands for all axes."""
    listed = [values] if isinstance(values, int) else list(values)
    return listed * count if len(listed) == 1 else listed


@rule(aten.convolution.default, aten._convolution.default)
def convolution(
    out: Tensor, x: Tensor, weight: Tensor, bias: Any, *options: Any
) -> Tensor:
    rank = x.dim() - 2
    stride, padding, dilation, extra = (each(options[i], rank) for i in (0, 1, 2, 4))
    transposed, groups = options[3], options[5]
    if not x.is_floating_point():
        raise NotImplementedError(f"on {x.dtype}")
    if rank == 1:
        x, weight = x.unsqueeze(2), weight.unsqueeze(2)
        options = [1, *stride], [0, *padding], [1, *dilation], transposed, [0, *extra]
        return torch.convolution(x, weight, bias, *options, groups)
    direct = rank == 2 and groups == 1 and dilation == [1, 1]
    if transposed and not (direct and all(map(int.__le__, extra, padding))):
        # It is a plain convolution of the input with zeros between its elements.
        for i, axis in enumerate(range(2, x.dim())):
            edge = dilation[i] * (weight.shape[axis] - 1) - padding[i]
            x = pad_axis(spread(x, axis, stride[i]), axis, edge, edge + extra[i])
        weight = weight.unflatten(0, (groups, -1)).transpose(1, 2).flatten(0, 1)
        weight = weight.flip(list(range(2, x.dim())))
        return torch.convolution(
            x, weight, bias, [1], [0], dilation, False, [0], groups
        )
    bias = torch.zeros(out.shape[1]) if bias is None else bias
    if groups > 1 and (rank == 3 or weight.shape[1] > 1):
        # torch-mlir refuses many groups. With channels last, the transposes cancel.
        inputs = (part.movedim(-1, 1) for part in x.movedim(1, -1).chunk(groups, -1))
        parts = zip(inputs, weight.chunk(groups), bias.chunk(groups), strict=True)
        options = stride, padding, dilation, False, extra, 1
        results = [torch.convolution(*part, *options).movedim(1, -1) for part in parts]
        return torch.cat(results, -1).movedim(-1, 1)
    operands = x, weight, bias.to(x.dtype), stride, padding, dilation
    return convert(
        "convolution", out.shape, x.dtype, *operands, transposed, extra, groups
    )


class Pool:
    def __init__(
        self,
        rank: int,
        out: Tensor,
        kernel: Any,
        stride: Any,
        padding: Any,
        dilation: Any = 1,
    ) -> None:
        self.rank = rank
        self.counts = out.shape[-rank:]
        self.kernel = each(kernel, rank)
        self.stride = each(stride or kernel, rank)
        self.padding = each(padding, rank)
        self.dilation = each(dilation, rank)

    def cells(self, i: int) -> Tensor:
        """The positions [windows, kernel] along the i-th axis, the padding's too."""
        starts = torch.arange(self.counts[i]) * self.stride[i] - self.padding[i]
        return starts[:, None] + torch.arange(self.kernel[i]) * self.dilation[i]

    def fits_tosa(self, x: Tensor) -> bool:
        """Whether it has two axes, and no window that only `ceil_mode` adds."""
        whole = [
            (extent + 2 * pad - size) // step + 1
            for extent, pad, size, step in zip(
                x.shape[-self.rank :],
                self.padding,
                self.kernel,
                self.stride,
                strict=True,
            )
        ]
        plain = self.dilation == [1, 1] and x.is_floating_point()
        return plain and whole == list(self.counts)

    def convert(self, name: str, x: Tensor, *options: Any) -> Tensor:
        x = x.reshape(-1, *x.shape[-3:])
        operands = x, self.kernel, self.stride, self.padding, *options
        return convert(name, (*x.shape[:2], *self.counts), x.dtype, *operands)

    def of_volume(self, pool2d: Callable[..., Tensor], x: Tensor) -> Tensor:
        """Pools each frame, and then the frames, which are the rows of one image."""
        windows = self.kernel, self.stride, self.padding
        x = x.reshape(-1, *x.shape[-4:])
        batch, channels, frames = x.shape[:3]
        if [axes[1:] for axes in windows] != [[1, 1], [1, 1], [0, 0]]:
            x = pool2d(x.transpose(1, 2).flatten(0, 1), *(axes[1:] for axes in windows))
            x = x.unflatten(0, (batch, frames)).transpose(1, 2)
        size, step, pad = (axes[0] for axes in windows)
        if (size, step, pad) != (1, 1, 0):
            x = pool2d(x.flatten(3), [size, 1], [step, 1], [pad, 0])
        return x.reshape(batch, channels, *self.counts)


def windows(
    x: Tensor, axis: int, cells: Tensor, inside: Tensor, filler: float
) -> Tensor:
    """Replaces an axis by those of `cells`, with `filler` where they are not inside."""
    taken = x.index_select(axis, cells.clamp(0, x.shape[axis] - 1).flatten())
    mask = inside.reshape(replaced([1] * x.dim(), axis, *cells.shape))
    return torch.where(mask, taken.unflatten(axis, cells.shape), filler)


# For each axis of space: the cells [windows, kernel], and which of them count.
Spans = list[tuple[Tensor, Tensor]]


def pool_spans(pool: Pool, x: Tensor) -> Spans:
    cells = map(pool.cells, range(pool.rank))
    extents = x.shape[-pool.rank :]
    return [(c, (c >= 0) & (c < n)) for c, n in zip(cells, extents, strict=True)]


def adaptive_spans(x: Tensor, counts: list[int]) -> Spans:
    spans = []
    for extent, count in zip(x.shape[-len(counts) :], counts, strict=True):
        starts = torch.arange(count)[:, None] * extent // count
        ends = -(-torch.arange(1, count + 1)[:, None] * extent // count)
        cells = starts + torch.arange(int((ends - starts).max()))
        spans.append((cells, cells < ends))
    return spans


def maxima(x: Tensor, spans: Spans) -> tuple[Tensor, Tensor]:
    """One axis at a time. The last goes first, so the first maximum in memory wins."""
    space = x.shape[-len(spans) :]
    places = (
        torch.arange(math.prod(space), dtype=torch.int32).view(space).expand(x.shape)
    )
    for back, (cells, inside) in enumerate(reversed(spans)):
        axis = x.dim() - 1 - back
        x, best = windows(x, axis, cells, inside, least(x.dtype)).max(axis + 1, True)
        places = windows(places, axis, cells, inside | True, 0).gather(axis + 1, best)
        x, places = x.squeeze(axis + 1), places.squeeze(axis + 1)
    return x, places


def means(x: Tensor, spans: Spans, counted: list[Tensor]) -> Tensor:
    x = widened(x)
    for i, ((cells, inside), counts) in enumerate(zip(spans, counted, strict=True)):
        axis = x.dim() - len(spans) + i
        sums = windows(x, axis, cells, inside, 0).sum(axis + 1)
        x = sums / along(counts, axis, x.dim())
    return x


def max_pool(rank: int, outs: Any, x: Tensor, *options: Any) -> tuple[Tensor, Tensor]:
    pool = Pool(rank, outs[0], *options[:4])
    values, places = maxima(x, pool_spans(pool, x))
    if pool.dilation == [1, 1] and x.is_floating_point():
        values = pool.convert("max_pool2d", x, [1, 1], not pool.fits_tosa(x))
    elif pool.dilation == [1, 1, 1] and x.is_floating_point():
        ceil = options[4]
        values = pool.of_volume(partial(F.max_pool2d, ceil_mode=ceil), x)
    return values, places


@rule(aten.max_pool2d_with_indices.default)
def max_pool2d(outs: Any, x: Tensor, *options: Any) -> tuple[Tensor, Tensor]:
    return max_pool(2, outs, x, *options)


@rule(aten.max_pool3d_with_indices.default)
def max_pool3d(outs: Any, x: Tensor, *options: Any) -> tuple[Tensor, Tensor]:
    return max_pool(3, outs, x, *options)


@rule(aten.max_pool1d.default)
def max_pool1d(out: Tensor, x: Tensor, *options: Any) -> Any:
    return aten.max_pool1d_with_indices(x, *options)[0]


def avg_pool(rank: int, out: Tensor, x: Tensor, *options: Any) -> Tensor:
    if not x.is_floating_point():
        raise NotImplementedError(f"on {x.dtype}")
    pool, (ceil, with_padding, divisor) = Pool(rank, out, *options[:3]), options[3:]
    if pool.fits_tosa(x) and not divisor:
        return pool.convert("avg_pool2d", x, False, with_padding, None)
    if rank == 3 and not divisor:
        pool2d = partial(F.avg_pool2d, ceil_mode=ceil, count_include_pad=with_padding)
        return pool.of_volume(pool2d, widened(x))
    spans = pool_spans(pool, x)
    counted = [
        (cells < extent + pad if with_padding else inside).sum(1)
        for (cells, inside), extent, pad in zip(
            spans, x.shape[-rank:], pool.padding, strict=True
        )
    ]
    if divisor:
        return means(x, spans, [torch.ones(1)] * rank) / divisor
    return means(x, spans, counted)


@rule(aten.avg_pool2d.default)
def avg_pool2d(out: Tensor, x: Tensor, *options: Any) -> Tensor:
    return avg_pool(2, out, x, *options)


@rule(aten.avg_pool3d.default)
def avg_pool3d(out: Tensor, x: Tensor, *options: Any) -> Tensor:
    return avg_pool(3, out, x, *options)


def even_kernel(x: Tensor, counts: list[int]) -> list[int] | None:
    """That of the plain 2D pool which does the same, if there is one."""
    parts = [*map(divmod, x.shape[-len(counts) :], counts)]
    even = len(counts) == 2 and not any(rest for _, rest in parts)
    return [size for size, _ in parts] if even else None


@rule(aten._adaptive_avg_pool2d.default, aten._adaptive_avg_pool3d.default)
def adaptive_avg_pool(out: Tensor, x: Tensor, counts: list[int]) -> Tensor:
    if kernel := even_kernel(x, counts):
        return x if kernel == [1, 1] else F.avg_pool2d(x, kernel)
    spans = adaptive_spans(x, counts)
    return means(x, spans, [inside.sum(1) for _, inside in spans])


@rule(aten.adaptive_max_pool2d.default, aten.adaptive_max_pool3d.default)
def adaptive_max_pool(outs: Any, x: Tensor, counts: list[int]) -> Any:
    if kernel := even_kernel(x, counts):
        return aten.max_pool2d_with_indices(x, kernel)
    return maxima(x, adaptive_spans(x, counts))

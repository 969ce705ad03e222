"""Softmax and the normalizations. They work in f32: squares would overflow f16."""

from typing import Any

import torch
from torch import Tensor

from .primitives import along, aten, rule, wide, widened
from .reductions import moments

Results = tuple[Tensor, Tensor, Tensor]


def softmax_and_peak(x: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    peak = x.amax(dim, keepdim=True)
    powers = (x - peak).exp()
    return powers * powers.sum(dim, keepdim=True).reciprocal(), peak


@rule(aten._softmax.default)
def softmax(out: Tensor, x: Tensor, dim: int, _: bool) -> Tensor:
    return softmax_and_peak(widened(x), dim)[0]


@rule(aten._safe_softmax.default)
def safe_softmax(out: Tensor, x: Tensor, dim: int, *_: Any) -> Tensor:
    """A row that is all minus infinity gives zeros."""
    weights, peak = softmax_and_peak(x.to(wide(out.dtype)), dim)
    return torch.where(peak == -torch.inf, 0, weights)


@rule(aten._log_softmax.default)
def log_softmax(out: Tensor, x: Tensor, dim: int, _: bool) -> Tensor:
    shifted = widened(x) - widened(x).amax(dim, keepdim=True)
    return shifted - shifted.exp().sum(dim, keepdim=True).log()


def affine(x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    x = x if weight is None else x * weight.to(x.dtype)
    return x if bias is None else x + bias.to(x.dtype)


def channels(vector: Tensor | None, x: Tensor) -> Any:
    return None if vector is None else along(widened(vector), 1, x.dim())


def standardized(x: Tensor, axes: list[int], epsilon: float) -> Results:
    mean, centred, variance = moments(x, axes)
    scale = (variance + epsilon).rsqrt()
    return centred * scale, mean, scale


@rule(aten.native_layer_norm.default)
def layer_norm(
    outs: Any, x: Tensor, shape: list[int], weight: Any, bias: Any, epsilon: float
) -> Results:
    y, mean, scale = standardized(x, list(range(-len(shape), 0)), epsilon)
    return affine(y, weight, bias), mean, scale


@rule(aten.rms_norm.default)
def rms_norm(
    out: Tensor, x: Tensor, shape: list[int], weight: Any, epsilon: Any
) -> Tensor:
    x = widened(x)
    epsilon = torch.finfo(x.dtype).eps if epsilon is None else epsilon
    squares = (x * x).mean(list(range(-len(shape), 0)), keepdim=True)
    return affine(x * (squares + epsilon).rsqrt(), weight, None)


@rule(aten.native_group_norm.default)
def group_norm(outs: Any, x: Tensor, weight: Any, bias: Any, *rest: Any) -> Results:
    batch, _, _, groups, epsilon = rest
    y, mean, scale = standardized(x.reshape(batch, groups, -1), [2], epsilon)
    return affine(y.view(x.shape), channels(weight, x), channels(bias, x)), mean, scale


@rule(aten.native_batch_norm.default)
def batch_norm(
    outs: Any, x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, *rest: Any
) -> Results:
    """Instance norm comes here too. The steps are those that a convolution folds."""
    training, _, epsilon = rest
    weight, bias = channels(weight, x), channels(bias, x)
    if training:
        y, mean, scale = standardized(x, [0, *range(2, x.dim())], epsilon)
        return affine(y, weight, bias), mean, scale
    mean, scale = channels(mean, x), (channels(variance, x) + epsilon).rsqrt()
    return affine(widened(x) - mean, affine(scale, weight, None), bias), mean, scale


@rule(aten._weight_norm.default)
def weight_norm(out: Tensor, v: Tensor, g: Tensor, dim: int) -> Tensor:
    v = widened(v)
    axes = [axis for axis in range(v.dim()) if dim == -1 or axis != dim % v.dim()]
    squares = (v * v).sum(axes, keepdim=True) if axes else v * v
    return v * (widened(g) * squares.rsqrt())

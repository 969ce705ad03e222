"""Spells the operators that torch-mlir would lower through f64, in f32 instead."""

import torch
from torch_mlir.extras.fx_decomp_util import get_decomposition_table


def layer_norm(
    x: torch.Tensor,
    shape: list[int],
    weight: torch.Tensor | None,
    bias: torch.Tensor | None,
    epsilon: float,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Works in f32, as PyTorch does: squares of activations overflow f16."""
    axes = list(range(-len(shape), 0))
    wide = x.float()
    mean = wide.mean(axes, keepdim=True)
    centred = wide - mean
    scale = torch.rsqrt((centred * centred).mean(axes, keepdim=True) + epsilon)
    y = centred * scale
    if weight is not None:
        y = y * weight.float()
    if bias is not None:
        y = y + bias.float()
    return y.to(x.dtype), mean, scale


def attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> torch.Tensor:
    """A row that the mask hides entirely gives NaN, where PyTorch gives zeros."""
    if dropout_p or is_causal or enable_gqa:
        raise NotImplementedError("attention with dropout_p, is_causal or enable_gqa")
    if scale is None:
        scale = query.shape[-1] ** -0.5
    scores = (query * scale) @ key.transpose(-2, -1)
    if attn_mask is not None and attn_mask.dtype == torch.bool:
        scores = scores.masked_fill(~attn_mask, -torch.inf)
    elif attn_mask is not None:
        scores = scores + attn_mask
    return scores.softmax(-1) @ value


TABLE = get_decomposition_table() | {
    torch.ops.aten.native_layer_norm.default: layer_norm,
    torch.ops.aten.scaled_dot_product_attention.default: attention,
}

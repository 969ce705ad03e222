"""Scaled dot-product attention, in the form that the compiler makes one kernel."""

from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import _disable_current_modes

from .normalization import safe_softmax, softmax_and_peak
from .primitives import aten, known, rule
from .products import product


def hides(mask: Tensor) -> tuple[bool, bool]:
    """Whether the mask may change a score, and whether it may hide a whole row."""
    value = known(mask)
    if value is None:
        return True, True
    with _disable_current_modes():
        if value.dtype == torch.bool:
            return not value.all(), not value.any(-1).all()
        return bool(value.any()), bool((value == -torch.inf).all(-1).any())


@rule(aten.scaled_dot_product_attention.default)
def attention(
    out: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None,
    dropout: float,
    is_causal: bool,
    scale: Any,
    enable_gqa: bool,
) -> Tensor:
    if dropout:
        raise NotImplementedError
    if not key.shape[-2]:
        return torch.zeros(out.shape)
    if enable_gqa:
        key = key.repeat_interleave(query.shape[-3] // key.shape[-3], -3)
        value = value.repeat_interleave(query.shape[-3] // value.shape[-3], -3)
    # The scores stay in f32: with a mask of f16's least number, f16 would overflow.
    scores = product(query, key.mT)
    scale = query.shape[-1] ** -0.5 if scale is None else scale
    scores = scores if scale == 1 else scores * scale
    if is_causal:
        visible = torch.ones(scores.shape[-2:], dtype=torch.bool).tril()
        scores = torch.where(visible, scores, -torch.inf)
    changes, empties = (False, False) if mask is None else hides(mask)
    if mask is not None and changes:
        if mask.dtype == torch.bool:
            scores = torch.where(mask, scores, -torch.inf)
        else:
            scores = scores + mask.to(scores.dtype)
    if empties or (changes and is_causal):
        weights = safe_softmax(scores, scores, -1)
    else:
        weights, _ = softmax_and_peak(scores, -1)
    return product(weights.to(value.dtype), value)

"""Matmuls with NVFP4 weights. PyTorch multiplies the same layer in f16."""

import math
from collections.abc import Callable

import torch
from case import Case, f32
from tensors import TensorType

MAGNITUDES = [0, 0.5, 1, 1.5, 2, 3, 4, 6]
TENSOR_SCALE = 0.25


def dequantized(
    packed: torch.Tensor, scales: torch.Tensor, dtype: torch.dtype
) -> torch.Tensor:
    """As [k, n]. f16 holds the weights exactly, but for the least scales."""
    table = torch.tensor(MAGNITUDES + [-x for x in MAGNITUDES]).to(packed.device, dtype)
    codes = packed.int()
    weights = torch.stack([table[codes & 15], table[codes >> 4 & 15]], -1)
    blocks = weights.view(*scales.shape, -1) * scales.to(dtype)[..., None]
    return blocks.flatten(1).t() * TENSOR_SCALE


def peer(
    x: torch.Tensor, packed: torch.Tensor, scales: torch.Tensor
) -> Callable[[], torch.Tensor]:
    rows, weights = x.half(), dequantized(packed, scales, torch.float16)
    return lambda: rows @ weights


def nvfp4(target: float, m: int, k: int, n: int, rival: Case | None = None) -> Case:
    """With a `rival` it is bound by arithmetic, and otherwise by memory."""
    typical_weight = TENSOR_SCALE * math.hypot(*MAGNITUDES) / math.sqrt(len(MAGNITUDES))
    return Case(
        "nvfp4 matmul",
        (m, k, n),
        [
            f32(m, k),
            TensorType((n, k // 2), "i8"),
            TensorType((n, k // 16), "f8E4M3FN"),
        ],
        f32(m, n),
        'tosa.custom %arg0, %arg1, %arg2, %c0 {domain_name = "tosagpu", '
        'operator_name = "nvfp4_matmul", implementation_attrs = ""}',
        lambda x, packed, scales: x @ dequantized(packed, scales, x.dtype),
        peer,
        target=target,
        flops=2 * m * k * n if rival else None,
        tolerance=math.sqrt(k) * typical_weight * 2**-7,
        constants=((f32(1), str(TENSOR_SCALE)),),
        rival=rival,
    )

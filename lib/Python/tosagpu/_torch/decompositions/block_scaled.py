"""The compiler's NVFP4 matmul, as the PyTorch operator `tosagpu::nvfp4_matmul`."""

import torch
from torch import Tensor

from .primitives import emit, rule

NAME = "tosagpu::nvfp4_matmul"
# So many weights share a scale.
BLOCK = 16
# Of e2m1, by the three bits below the sign.
MAGNITUDES = 0, 0.5, 1, 1.5, 2, 3, 4, 6


def in_pytorch(x: Tensor, packed: Tensor, scales: Tensor, scale: Tensor) -> Tensor:
    values = torch.tensor([*MAGNITUDES, *(-x for x in MAGNITUDES)], device=x.device)
    codes = torch.stack([packed, packed >> 4], -1).int() & 15
    blocks = values[codes].view(*scales.shape, BLOCK) * scales.float()[..., None]
    return x @ blocks.flatten(1).t() * scale


torch.library.define(
    NAME, "(Tensor x, Tensor packed, Tensor scales, Tensor scale) -> Tensor"
)
torch.library.impl(NAME, "default", in_pytorch)


@rule(NAME)
def nvfp4_matmul(out: Tensor, *operands: Tensor) -> Tensor:
    return emit(
        "tosa.custom",
        out.shape,
        out.dtype,
        *operands,
        domain_name='"tosagpu"',
        operator_name='"nvfp4_matmul"',
        implementation_attrs='""',
    )

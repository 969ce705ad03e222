"""The table of decompositions. An operator that is not here takes PyTorch's own."""

from . import (
    attention,
    block_scaled,
    elementwise,
    indexing,
    layout,
    normalization,
    products,
    recurrent,
    reductions,
    resampling,
    sorting,
    windows,
)
from .primitives import RULES

__all__ = [
    "RULES",
    "attention",
    "block_scaled",
    "elementwise",
    "indexing",
    "layout",
    "normalization",
    "products",
    "recurrent",
    "reductions",
    "resampling",
    "sorting",
    "windows",
]

"""How each ONNX operator is spelt. Importing a module enters its rules."""

from . import (  # noqa: F401
    attention,
    contrib,
    convolution,
    elementwise,
    fourier,
    indexing,
    matrices,
    movement,
    quantized,
    recurrent,
    reductions,
    resize,
    sequences,
)
from .table import RULES

__all__ = ["RULES"]

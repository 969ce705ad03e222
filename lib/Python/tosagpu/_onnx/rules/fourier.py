"""Fourier transforms, as products with their matrices. TOSA's need powers of two."""

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value
from ..layout import moveaxis, reshape
from .table import rule

# The matrix is written into the graph, and grows with the square of this.
_LONGEST = 4096


def _transform(x: Value, onesided: int, inverse: int) -> Value:
    """Along axis -2. The last axis has a real part, and maybe an imaginary one."""
    *batch, n, parts = x.shape
    if n > _LONGEST or (onesided and inverse):
        raise UnsupportedError(
            f"it has over {_LONGEST} points, or is a one-sided inverse"
        )
    turns = np.outer(np.arange(n), np.arange(n // 2 + 1 if onesided else n)) % n / n
    roots = np.exp(2j * np.pi * turns) / n if inverse else np.exp(-2j * np.pi * turns)
    rows = np.stack([roots, 1j * roots][:parts], 1)
    matrix = rows.astype(np.complex64).view(np.float32).reshape(n * parts, -1)
    signal = reshape(a.cast(x, np.float32), (-1, n * parts))
    y = a.matmul(signal, x.graph.constant(matrix))
    return a.cast(reshape(y, (*batch, -1, 2)), x.dtype)


@rule("DFT", static=[1, 2])
def dft(
    x: Value,
    length: np.ndarray | None = None,
    which: np.ndarray | None = None,
    *,
    inverse: int = 0,
    onesided: int = 0,
) -> Value:
    axis = -2 if which is None else which.item()
    x = moveaxis(x, axis, -2)
    if length is not None:
        x = layout.pad(x, [(0, length.item() - x.shape[-2]), (0, 0)])
    return moveaxis(_transform(x, onesided, inverse), -2, axis)


@rule("STFT", static=[1, 3])
def stft(
    x: Value,
    step: np.ndarray,
    window: Value | None = None,
    length: np.ndarray | None = None,
    *,
    onesided: int = 1,
) -> Value:
    x = reshape(x, (*x.shape[:2], -1))
    n = window.size if window else x.shape[1] if length is None else length.item()
    starts = x.graph.constant(np.arange(0, x.shape[1] - n + 1, step.item()), np.int32)
    frames = layout.take(x, a.add(reshape(starts, (-1, 1)), np.arange(n)), 1)
    if window:
        frames = a.mul(frames, reshape(window, (n, 1)))
    return _transform(frames, onesided, 0)

"""The numbered .npy files that lie beside an exported graph."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike


def save(flag: str, stem: Path, tensors: Sequence[ArrayLike]) -> list[str]:
    """Returns the flags that name the files."""
    paths = [f"{stem}{index}.npy" for index in range(len(tensors))]
    for path, tensor in zip(paths, tensors, strict=True):
        np.save(path, tensor)
    return [f"{flag}=@{path}" for path in paths]

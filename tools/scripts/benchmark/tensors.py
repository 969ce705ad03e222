"""Tensor types, and their passage between PyTorch and tosa-run's .npy files."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f8E4M3FN": torch.float8_e4m3fn,
    "f8E5M2": torch.float8_e5m2,
    "i8": torch.int8,
    "i32": torch.int32,
}


@dataclass(frozen=True)
class TensorType:
    shape: tuple[int, ...]
    element: str
    # Random integers take each of these equally often; bytes, on average.
    values: range = range(-128, 128)

    def __str__(self) -> str:
        return f"tensor<{'x'.join(map(str, self.shape))}x{self.element}>"

    @property
    def dtype(self) -> torch.dtype:
        return DTYPES[self.element]

    @property
    def bytes(self) -> int:
        return math.prod(self.shape) * int(self.dtype.itemsize)


def write_random(path: Path, tensor: TensorType, seed: int) -> Path:
    """Floats are standard normal. Does not touch the GPU."""
    generator = torch.Generator().manual_seed(seed)
    if tensor.dtype.is_floating_point:
        values = torch.randn(tensor.shape, generator=generator)
    elif tensor.element == "i8":  # A permutation of so many would take long.
        limits = tensor.values.start, tensor.values.stop
        values = torch.randint(
            *limits, tensor.shape, generator=generator, dtype=torch.int8
        )
    else:
        order = torch.randperm(math.prod(tensor.shape), generator=generator)
        values = (order % len(tensor.values) + tensor.values.start).view(tensor.shape)
    values = values.to(tensor.dtype)
    if tensor.element.startswith("f8"):
        values = values.view(torch.uint8)  # NumPy has no fp8.
    elif tensor.element == "bf16":
        values = values.view(torch.uint16)
    np.save(path, values.numpy())
    return path


def read(path: Path, tensor: TensorType) -> torch.Tensor:
    raw = np.load(path, mmap_mode="c").view(np.uint8)
    return torch.from_numpy(raw).cuda().view(tensor.dtype)

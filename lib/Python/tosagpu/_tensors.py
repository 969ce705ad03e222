"""Users' tensors, of whichever library, and their way to the host and back."""

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ._dlpack import CPU, PINNED, Foreign
from ._dtypes import DTYPES, Array, numpy_dtype
from ._errors import BadInputError
from ._importer import Tensor

# Makes a result from its bits and its dtype.
FromHost = Callable[[Array, str], Tensor]


class TensorType(NamedTuple):
    shape: tuple[int, ...]
    dtype: str

    def __str__(self) -> str:
        return f"{self.dtype}{list(self.shape)}"


def is_torch(value: Any) -> bool:
    # No value is PyTorch's before someone imports it, which takes seconds.
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def as_tensor(value: Any) -> Tensor:
    """The value, with a hashable `shape`, `dtype` and `device`."""
    if isinstance(value, np.ndarray) or is_torch(value):
        return value
    if hasattr(value, "__dlpack__") and not isinstance(value, np.generic):
        return Foreign(value)
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise BadInputError(f"an argument is no tensor: {error}") from None
    if array.dtype.kind in "OSU":
        raise BadInputError(f"expected a tensor, but got a {type(value).__name__}")
    return array


# NumPy takes microseconds to name a type.
@functools.cache
def _name(dtype: Any) -> str:
    name: str = dtype.name if isinstance(dtype, np.dtype) else str(dtype)
    return name.removeprefix("torch.")


def type_of(tensor: Tensor) -> TensorType:
    return TensorType(tuple(tensor.shape), _name(tensor.dtype))


def to_host(tensor: Tensor) -> Array:
    """The bits, dense and little-endian. They are copied only if they must be."""
    if isinstance(tensor, np.ndarray):
        dense = np.asarray(tensor, tensor.dtype.newbyteorder("="), order="C")
        return dense.view(DTYPES[_name(tensor.dtype)].storage)
    if isinstance(tensor, Foreign):
        return np.asarray(tensor.to_host(), order="C")
    torch = sys.modules["torch"]
    if tensor.is_meta:
        raise BadInputError("a tensor on the meta device has no values")
    dense = tensor.detach().to_dense().cpu().resolve_neg().contiguous()
    storage = getattr(torch, DTYPES[_name(tensor.dtype)].storage)
    bits: Array = dense.view(storage).numpy()
    return bits


def _is_on_host(tensor: Tensor) -> bool:
    if isinstance(tensor, Foreign):
        return tensor.device[0] in (CPU, PINNED)
    return str(tensor.device) == "cpu"


def leader(tensors: Sequence[Tensor]) -> Tensor:
    """The argument whose kind the results have: a GPU's first, and NumPy's last."""
    return min(
        tensors,
        key=lambda tensor: (_is_on_host(tensor), isinstance(tensor, np.ndarray)),
        default=np.empty(0),
    )


def from_host_like(tensor: Tensor) -> FromHost:
    if isinstance(tensor, np.ndarray):
        return lambda bits, dtype: bits.view(numpy_dtype(dtype))
    if isinstance(tensor, Foreign):
        return tensor.library().from_host
    torch, device = sys.modules["torch"], tensor.device
    return lambda bits, dtype: (
        torch.from_numpy(bits).view(getattr(torch, dtype)).to(device)
    )

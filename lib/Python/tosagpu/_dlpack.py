"""Tensors of any library with DLPack, such as JAX and CuPy."""

import sys
from types import SimpleNamespace
from typing import Any

import numpy as np

from ._dtypes import DTYPES, Array, is_numpys_own
from ._errors import BadInputError

CPU, CUDA, PINNED = 1, 2, 3
# CUDA's default stream, in DLPack's numbering and in the driver's.
DEFAULT_STREAM = 1
_VERSION = (1, 1)
_BY_CODE = {dtype.dlpack: name for name, dtype in DTYPES.items()}


def _borrow(tensor: Any, **options: Any) -> Any:
    # The importers use this module, and work without the extension module.
    from . import _native

    try:
        try:
            capsule = tensor.__dlpack__(max_version=_VERSION, **options)
        except TypeError:
            # The protocol's way to ask a producer from before version 1.
            capsule = tensor.__dlpack__(**options)
    except (BufferError, TypeError) as error:
        name = type(tensor).__name__
        raise BadInputError(f"DLPack cannot give this {name}: {error}") from error
    return _native.Borrowed(capsule)


class Foreign:
    """Holds a tensor's memory, and has the attributes of an array."""

    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor
        kind, index = map(int, tensor.__dlpack_device__())
        self.memory = _borrow(
            tensor, **({"stream": DEFAULT_STREAM} if kind == CUDA else {})
        )
        self.shape = tuple(self.memory.shape)
        code = self.memory.dtype
        self.dtype = _BY_CODE.get(code, "DLPack's type {} of {} bits".format(*code))
        # Results go back to the library, so that is a part of the place.
        self.device = (kind, index, type(tensor))

    def to_host(self) -> Array:
        memory = self.memory
        if self.device[0] not in (CPU, PINNED):
            memory = _borrow(self._tensor, dl_device=(CPU, 0))
        storage = np.dtype(DTYPES[self.dtype].storage)
        if 0 in self.shape:
            return np.empty(self.shape, storage)
        interface = {
            "version": 3,
            "shape": self.shape,
            "typestr": storage.str,
            "data": (memory.address, True),
            "strides": tuple(stride * storage.itemsize for stride in memory.strides),
        }
        return np.asarray(SimpleNamespace(__array_interface__=interface, owner=memory))

    def library(self) -> "Library":
        if hasattr(self._tensor, "__array_namespace__"):
            namespace = self._tensor.__array_namespace__()
        else:
            namespace = sys.modules.get(type(self._tensor).__module__.split(".")[0])
        return Library(namespace, on_host=self.device[0] in (CPU, PINNED))


class Library:
    """Makes results of a library's kind, if it can read DLPack."""

    def __init__(self, namespace: Any, on_host: bool) -> None:
        self._namespace = namespace if hasattr(namespace, "from_dlpack") else None
        self._on_host = on_host

    def adopt(self, tensor: Any) -> Any:
        return self._namespace.from_dlpack(tensor) if self._namespace else tensor

    def from_host(self, bits: Array, dtype: str) -> Any:
        if self._namespace and not self._on_host:
            return self._namespace.asarray(bits).view(dtype)
        if is_numpys_own(dtype):
            return self.adopt(bits)
        from . import _native

        return self.adopt(_native.lend(bits, bits.shape, DTYPES[dtype].dlpack))

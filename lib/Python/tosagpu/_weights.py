"""A model's weights, which all its programs point into."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from . import _native
from ._dtypes import DTYPES, Array, device_dtype
from ._errors import BadInputError, UnsupportedError
from ._importer import Tensor
from ._tensors import as_tensor, to_host, type_of


class HeldWeights:
    """Keeps one copy of equal weights, and notices when one changes.

    Shapes that were compiled from different values must never meet in one model.
    """

    def __init__(self) -> None:
        # With a name for each, by their checksums.
        self._arrays: dict[int, tuple[str, Array]] = {}
        self.files: dict[Path, int] = {}

    def copy(self) -> "HeldWeights":
        copy = HeldWeights()
        copy._arrays, copy.files = dict(self._arrays), dict(self.files)
        return copy

    def verify(self) -> None:
        changed = [
            f"the weight {name!r}"
            for checksum, (name, bits) in self._arrays.items()
            if _native.checksum(bits) != checksum
        ] + [
            str(file)
            for file, was in self.files.items()
            if _native.file_checksum(file) != was
        ]
        if changed:
            raise BadInputError(
                f"{changed[0]} has changed since the model was compiled; "
                "call tosagpu.compile again"
            )

    def hold(
        self, tensors: Mapping[str, Tensor], checkpoints: Sequence[Path]
    ) -> tuple[_native.Weights, list[object]]:
        """The weights for the compiler, and all that tells them from others."""
        self.verify()
        known = {_span(bits): checksum for checksum, (_, bits) in self._arrays.items()}
        entries = []
        identity: list[object] = []
        for name, element, shape, bits in _entries_of(tensors):
            checksum = known.get(_span(bits)) or _native.checksum(bits)
            _, held = self._arrays.setdefault(checksum, (name, bits))
            entries.append((name, element, shape, held))
            identity.append((name, element, shape, checksum))

        weights = _native.Weights(entries, checkpoints)
        for file in weights.files:
            if file not in self.files:
                self.files[file] = _native.file_checksum(file)
            identity.append(self.files[file])
        return weights, identity


def _entries_of(
    tensors: Mapping[str, Tensor],
) -> Iterator[tuple[str, str, tuple[int, ...], Array]]:
    """The name, element type, shape and bits of each."""
    for name in sorted(tensors):
        tensor = as_tensor(tensors[name])
        shape, dtype = type_of(tensor)
        if dtype not in DTYPES:
            raise UnsupportedError(f"the weight {name!r}: TOSA has no {dtype}")
        element = DTYPES[device_dtype(dtype)].element
        yield name, element, shape, _on_device(to_host(tensor), dtype)


def _on_device(bits: Array, dtype: str) -> Array:
    if dtype != "float64":
        return bits
    # As for a constant in the graph, a finite number stays finite.
    largest = np.finfo(np.float32).max
    return np.where(np.isinf(bits), bits, bits.clip(-largest, largest)).astype("f4")


def _span(bits: Array) -> tuple[int, int]:
    return bits.ctypes.data, bits.nbytes

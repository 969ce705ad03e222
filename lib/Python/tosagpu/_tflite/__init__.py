"""TensorFlow Lite files, through Arm's converter."""

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from .._errors import BadInputError
from .._importer import Tensor, Trace
from .._model_file import Shape, check_types, importer_digest, in_subprocess, read
from .._signature import in_order, one_or_tuple
from . import flatbuffer
from .convert import prepare, to_tosa


class TfliteImporter:
    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = Path(path)
        self._data = read(self._path)
        model = flatbuffer.parse(self._data, self._path)
        self.signature = flatbuffer.signature(model)
        check_types(self._path, self.signature.arguments)
        self._aliases = flatbuffer.aliases(model)
        sources = importer_digest(
            Path(__file__).parent, "tosa-converter-for-tflite", "ai-edge-litert"
        )
        self._digest = f"{sources} {hashlib.sha256(self._data).hexdigest()}"

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        named = {self._aliases.get(name, name): x for name, x in kwargs.items()}
        if len(named) < len(kwargs):
            raise BadInputError("an argument is given by both of its names")
        return in_order(self.signature.arguments, args, named), None

    def trace(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Trace:
        tensors, _ = self.flatten(args, kwargs)
        shapes = [tuple(x.shape) for x in tensors]
        model = flatbuffer.parse(self._data, self._path)
        return Trace(
            fingerprint=f"tflite {self._digest} {shapes}",
            weights=flatbuffer.weights(model),
            lower=partial(self.lower, shapes),
            unflatten=one_or_tuple,
        )

    def lower(self, shapes: Sequence[Shape], inline_weights: bool = False) -> bytes:
        arguments = self._data, self._path, shapes, inline_weights
        return in_subprocess(self._path, to_tosa, *arguments).encode()

    def prepared(self, shapes: Sequence[Shape]) -> bytes:
        """The static TFLite model that `lower` converts."""
        return in_subprocess(self._path, prepare, self._data, self._path, shapes)

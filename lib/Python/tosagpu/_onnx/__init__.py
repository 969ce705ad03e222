"""ONNX files, through torch-mlir."""

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from .._importer import Tensor, Trace
from .._model_file import Shape, check_types, importer_digest, in_subprocess
from .._ports import bind
from .._signature import in_order, one_or_tuple
from .._tensors import as_tensor, to_host, type_of
from . import file
from .static import static_inputs


def _to_tosa(model: onnx.ModelProto, inputs: Sequence[Shape | np.ndarray]) -> str:
    # Importing it loads an MLIR, which the user's process is spared.
    from .convert import to_tosa

    return to_tosa(model, inputs)


class OnnxImporter:
    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = Path(path)
        self._model, self._weights = file.load(self._path)
        declared = file.signature(self._model)
        self._ports = declared.arguments
        check_types(self._path, self._ports)
        self._static = static_inputs(self._model, self._ports)
        # Inputs whose values are compiled in are no arguments of the graph.
        self.signature = None if self._static else declared
        sources = importer_digest(Path(__file__).parent, "onnx", "torch-mlir")
        contents = hashlib.sha256(self._model.SerializeToString()).hexdigest()
        self._digest = f"{sources} {contents}"

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        tensors = in_order(self._ports, args, kwargs)
        if not self._static:
            return tensors, None
        values = repr([to_host(as_tensor(tensors[n])).tolist() for n in self._static])
        return [x for n, x in enumerate(tensors) if n not in self._static], values

    def trace(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Trace:
        tensors = list(map(as_tensor, in_order(self._ports, args, kwargs)))
        if self._static:
            bind(self._ports, list(map(type_of, tensors)))
        inputs = [
            to_host(x).astype(self._ports[n].dtype)
            if n in self._static
            else tuple(x.shape)
            for n, x in enumerate(tensors)
        ]
        described = [x.tolist() if isinstance(x, np.ndarray) else x for x in inputs]
        return Trace(
            fingerprint=f"onnx {self._digest} {described}",
            weights=self._weights,
            lower=lambda: in_subprocess(
                self._path, _to_tosa, self._model, inputs
            ).encode(),
            unflatten=one_or_tuple,
        )

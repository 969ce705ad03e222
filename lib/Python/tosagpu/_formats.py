"""From a module or a file to a model."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _files, _native
from ._errors import BadInputError
from ._extras import as_tuple, importers
from ._graph import GraphImporter
from ._importer import Importer, StrPath, WeightsOption
from ._model import Model
from ._stored import Stored


def compile(
    model: Any,
    args: Any = None,
    kwargs: Mapping[str, Any] | None = None,
    *,
    device: object = None,
    weights: WeightsOption = None,
    function: str | None = None,
    tune: bool = False,
) -> Model:
    """Compiles a `torch.nn.Module`, or an ONNX, TFLite or TOSA file.

    `args` and `kwargs` are an example of a call. Without one, a model whose shapes
    are open is compiled when it is called. `device` is `vulkan`, `cuda`, or either
    with `:N`. `weights` supplies what a module on the meta device or a TOSA graph
    lacks, and `function` chooses among those of a TOSA file. `tune` times the
    likely kernels on the device, for up to two minutes a shape, and keeps the fastest.
    """
    if isinstance(model, str | os.PathLike):
        compiled = _from_file(model, device, weights, function or "", tune)
    else:
        _refuse("a PyTorch module", function=function)
        if not callable(model):
            raise BadInputError(
                f"expected a torch.nn.Module or a path, but got {type(model).__name__}"
            )
        importer = importers("torch").TorchImporter(model, weights)
        compiled = Model(importer, device, type(model).__name__, tune)
    compiled._start()
    if args is not None or kwargs is not None:
        compiled.prepare(*as_tuple(args), **kwargs or {})
    return compiled


def load(path: StrPath, *, device: object = None, function: str | None = None) -> Model:
    """Opens a .tgp file, on the best device of the kind that it was compiled for."""
    model = _from_program(path, device, function or "")
    model._start()
    return model


def _from_program(path: StrPath, device: object, function: str) -> Model:
    stored = Stored(_native.read_file(path, None), function)
    kind = "cuda" if stored.needs_cuda else "vulkan"
    return Model(stored, device or kind, _files.name_of(path))


def _from_file(
    path: StrPath, device: object, weights: WeightsOption, function: str, tune: bool
) -> Model:
    # Looking into a pipe would use it up.
    head = _files.read(path, 64) if os.path.isfile(path) else b""
    suffix = Path(path).suffix.lower()
    importer: Importer
    if _native.is_program(head):
        _refuse("a compiled program", weights=weights, tune=tune)
        return _from_program(path, device, function)
    if suffix == ".onnx":
        _refuse("an ONNX file", weights=weights, function=function)
        importer = importers("onnx").OnnxImporter(path)
    elif suffix == ".tflite" or head[4:8] == b"TFL3":
        _refuse("a TFLite file", weights=weights, function=function)
        importer = importers("tflite").TfliteImporter(path)
    else:
        importer = GraphImporter(path, function, weights)
    return Model(importer, device, _files.name_of(path), tune)


def _refuse(kind: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise BadInputError(f"{kind} takes no {name}=")

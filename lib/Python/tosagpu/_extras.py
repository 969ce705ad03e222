"""The importers, which are loaded when a model first needs one."""

import importlib
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from ._importer import StrPath, WeightsOption

# The modules that each extra brings.
_NEEDS = {
    "torch": ["torch", "torch_mlir", "safetensors"],
    "onnx": ["onnx", "torch_mlir"],
    "tflite": ["ai_edge_litert", "tosa_converter_for_tflite"],
}


def require(extra: str, *more: str) -> None:
    """`more` are modules that the extra brings, but its importer does not need."""
    if missing := [name for name in [*_NEEDS[extra], *more] if not find_spec(name)]:
        raise ModuleNotFoundError(
            f"this model needs {' and '.join(missing)}; "
            f"run `pip install 'tosagpu[{extra}]'`",
            name=missing[0],
        )


def importers(extra: str) -> ModuleType:
    require(extra)
    return importlib.import_module(f"._{extra}", __package__)


def export(
    module: Any,
    args: Any,
    folder: StrPath,
    *,
    kwargs: Mapping[str, Any] | None = None,
    weights: WeightsOption = None,
) -> None:
    """Writes model.mlir and weights.safetensors into `folder`, for the tools."""
    importers("torch").export(
        module, as_tuple(args), folder, kwargs=kwargs, weights=weights
    )


def as_tuple(args: Any) -> Sequence[Any]:
    if args is None:
        return ()
    return tuple(args) if isinstance(args, tuple | list) else (args,)

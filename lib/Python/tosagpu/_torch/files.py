"""A module as files for the tools."""

import os
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import save_file

from .._errors import BadInputError
from .checkpoint import Weights
from .graph import stored_bytes
from .importer import TorchImporter


def blobs(tensors: Mapping[str, torch.Tensor]) -> bytes:
    """MLIR's section of resources. Each starts with its alignment."""
    from .mlir import quoted

    entries = ",\n".join(
        f'{quoted(name)}: "0x40000000{stored_bytes(x).hex()}"'
        for name, x in tensors.items()
    )
    return f"{{-# dialect_resources: {{ builtin: {{\n{entries}\n}} }} #-}}\n".encode()


def unshared(tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """safetensors refuses tensors that share memory."""
    result, storages = {}, set()
    for name, tensor in tensors.items():
        storage = tensor.untyped_storage().data_ptr()
        result[name] = tensor.clone() if storage in storages else tensor
        storages.add(storage)
    return result


def export(
    module: Callable[..., Any],
    args: Sequence[Any],
    folder: str | os.PathLike[str],
    *,
    kwargs: Mapping[str, Any] | None = None,
    weights: Weights | None = None,
) -> None:
    """Writes model.mlir and weights.safetensors.

    For a model without data it writes only the graph, which then holds all that the
    model's checkpoint will not.
    """
    importer = TorchImporter(module, weights)
    tracer = importer.trace_without_data if weights is None else importer.trace
    trace = tracer(args, kwargs or {})
    text = trace.lower()
    without_data = any(x.is_meta for x in trace.weights.values())
    if without_data:
        owner: Any = getattr(importer.module, "__self__", importer.module)
        saved = owner.state_dict()
        others = {name: x for name, x in trace.weights.items() if name not in saved}
        text += blobs({name: x for name, x in others.items() if not x.is_meta})
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        # An earlier export stays whole if this one fails, and may be the checkpoint.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            graph = Path(scratch, "model.mlir")
            graph.write_bytes(text)
            if not without_data:
                data = Path(scratch, "weights.safetensors")
                save_file(unshared(trace.weights), data)
                # safetensors makes a file that only its owner can read.
                shutil.copymode(graph, data)
            for path in list(Path(scratch).iterdir()):
                path.replace(Path(folder, path.name))
    except (OSError, SafetensorError) as error:
        raise BadInputError(f"cannot write to {folder}: {error}") from None

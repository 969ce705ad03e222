"""Weights that come from safetensors files instead of the module."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from .._errors import BadInputError

Weights = str | os.PathLike[str] | Mapping[str, Any]


def files(path: Path) -> list[Path]:
    """The rules are those of the tools' --weights."""
    if path.is_dir():
        usual = [path / "model.safetensors.index.json", path / "model.safetensors"]
        indices = sorted(path.glob("*.safetensors.index.json"))
        chosen = [x for x in usual if x.exists()] or indices * (len(indices) == 1)
        found = files(chosen[0]) if chosen else sorted(path.glob("*.safetensors"))
        if not found:
            raise BadInputError(f"{path} holds no safetensors file")
        return found
    if path.suffix != ".json":
        return [path]
    try:
        shards = json.loads(path.read_bytes())["weight_map"].values()
        return [path.parent / name for name in sorted(set(shards))]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadInputError(f"{path} is no index of a checkpoint: {error!r}") from None


def load(weights: Weights) -> Mapping[str, Any]:
    """Files are mapped, so a tensor is read only when it is used."""
    if isinstance(weights, Mapping):
        return weights
    tensors: dict[str, torch.Tensor] = {}
    for path in files(Path(weights)):
        try:
            shard = load_file(path)
        except (OSError, SafetensorError) as error:
            raise BadInputError(
                f"cannot read {path} as safetensors: {error}. A checkpoint of another "
                "kind can be loaded first, and passed as a dictionary"
            ) from None
        if twice := shard.keys() & tensors.keys():
            raise BadInputError(f"{path} and another file both hold '{min(twice)}'")
        tensors |= shard
    return tensors

"""`tosagpu.export`, also where the package is not installed: it needs no C++."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load

sys.path.append(str(Path(__file__).resolve().parents[3] / "lib/Python"))
import tosagpu


def export(
    model: torch.nn.Module, inputs: Sequence[torch.Tensor], folder: Path
) -> None:
    """Writes model.mlir and weights.safetensors."""
    tosagpu.export(model, tuple(inputs), folder)


def to_tosa(
    model: torch.nn.Module, inputs: Sequence[torch.Tensor]
) -> tuple[str, dict[str, torch.Tensor]]:
    """The graph and its weights, for a script that changes them."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        export(model, inputs, folder)
        weights = load((folder / "weights.safetensors").read_bytes())
        return (folder / "model.mlir").read_text(), weights

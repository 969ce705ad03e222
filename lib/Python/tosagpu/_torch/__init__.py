"""PyTorch modules, by way of torch-mlir. docs/pytorch.md describes the steps."""

from typing import Any

from . import special_cases
from .files import export
from .importer import TorchImporter

__all__ = ["TorchImporter", "backend", "export", "special_cases"]


def backend(module: Any, examples: Any, **options: Any) -> Any:
    """What torch.compile finds by its entry point."""
    # It runs models, so unlike an export it needs the compiled part of the package.
    from .dynamo import compile_graph

    return compile_graph(module, examples, **options)

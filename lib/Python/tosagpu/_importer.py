"""What a model needs of the framework that it came from."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from ._signature import Signature

# A NumPy array, a PyTorch tensor, or anything else with DLPack.
Tensor = Any
StrPath = str | os.PathLike[str]
WeightsOption = StrPath | Sequence[StrPath] | Mapping[str, Tensor] | None


@dataclass(frozen=True)
class Trace:
    """A model at one set of input types."""

    # Covers all that the graph depends on, but the values of `weights`.
    fingerprint: str
    # By the names of the graph's resources. In the host's memory, and never changed.
    weights: Mapping[str, Tensor]
    # Makes the TOSA graph, whose function is `main`. Slow, so the cache goes first.
    lower: Callable[[], bytes]
    # Gives the graph's results the structure that the user's model returns.
    unflatten: Callable[[Sequence[Tensor]], Any]
    # Gets a run's results, args and kwargs, for a model that changes its arguments.
    write_back: (
        Callable[[Sequence[Tensor], Sequence[Any], Mapping[str, Any]], None] | None
    ) = None
    # For a graph that has other functions than `main`.
    function: str = ""
    # Safetensors files, indexes or folders, with further weights.
    checkpoints: Sequence[Path] = ()


class Importer(Protocol):
    """It pickles, and its copy needs no file of the machine that made it."""

    @property
    def signature(self) -> Signature | None:
        """What a file declares. None for a model that only examples describe.

        If it is declared, `trace` gets arguments by position, and of its types.
        """

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        """The graph's arguments, and what selects a graph besides their types.

        Runs on every call, so it must take only microseconds.
        """

    def trace(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Trace:
        """Runs once for each selection."""

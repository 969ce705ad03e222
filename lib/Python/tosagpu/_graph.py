"""TOSA's own files: MLIR text, MLIR bytecode and flatbuffers."""

import os
import subprocess
import sys
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _files, _native
from ._diagnostics import diagnosed
from ._errors import BadInputError, DeviceError
from ._files import Checkpoints
from ._importer import StrPath, Tensor, Trace, WeightsOption
from ._interruptible import interruptibly
from ._ports import merged, ports_of
from ._signature import Signature, in_order, one_or_tuple

_BYTECODE = b"ML\xefR"
_TRIAL = """
import contextlib, sys
sys.path[:0] = sys.argv[1:]
from tosagpu import Error, _native
source = _native.Source(sys.stdin.buffer.read(), "", "")
print("reading", flush=True)
with contextlib.suppress(Error):
    source.declared(_native.Messages())
"""


class GraphImporter:
    def __init__(self, path: StrPath, function: str, weights: WeightsOption) -> None:
        self._graph, self._function = _files.read(path), function
        self._fingerprint = str(_native.checksum(np.frombuffer(self._graph, "u1")))
        if isinstance(weights, str | os.PathLike):
            weights = [weights]
        if not isinstance(weights, Mapping | Sequence | None):
            raise BadInputError("weights= takes paths, or a dict of tensors")
        self._tensors = dict(weights) if isinstance(weights, Mapping) else {}
        self._checkpoints = Checkpoints(
            weights if isinstance(weights, Sequence) else []
        )
        if self._graph.startswith(_BYTECODE):
            _try_bytecode(self._graph, path)
        source = _native.Source(self._graph, _files.name_of(path), function)
        with diagnosed() as messages:
            declared = interruptibly(source.declared, messages)
        self.signature = merged([Signature(*map(ports_of, each)) for each in declared])

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        return in_order(self.signature.arguments, args, kwargs), None

    def trace(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Trace:
        return Trace(
            self._fingerprint,
            self._tensors,
            lambda: self._graph,
            one_or_tuple,
            function=self._function,
            checkpoints=self._checkpoints.paths,
        )


def _try_bytecode(graph: bytes, path: StrPath) -> None:
    """Damage can crash or hang MLIR's reader, so another process goes first."""
    damaged = BadInputError(f"{path}: this is not valid MLIR bytecode")
    try:
        trial = subprocess.run(
            [sys.executable, "-I", "-c", _TRIAL, *sys.path],
            input=graph,
            capture_output=True,
            timeout=30 + len(graph) / 10e6,
        )
    except subprocess.TimeoutExpired:
        raise damaged from None
    if b"reading" not in trial.stdout:
        cause = trial.stderr.decode(errors="replace")
        raise DeviceError(f"no process could start to check {path}: {cause}")
    if trial.returncode:
        raise damaged

"""From an importer's model to a program for each of its calls."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _cache, _native
from ._diagnostics import diagnosed
from ._dtypes import DTYPES
from ._errors import UnsupportedError
from ._importer import Importer, StrPath, Tensor, Trace
from ._interruptible import interruptibly
from ._ports import bind
from ._progress import Progress
from ._signature import Port, Signature
from ._tensors import TensorType
from ._weights import HeldWeights


class Request(NamedTuple):
    """A call, for which a program is wanted."""

    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    selection: Hashable
    types: tuple[TensorType, ...]


class Variant(NamedTuple):
    program: _native.Program
    unflatten: Callable[[Sequence[Tensor]], Any]
    write_back: Callable[..., None] | None = None


def stand_ins(types: Sequence[TensorType]) -> list[Tensor]:
    """Arrays of these shapes that take no memory."""
    try:
        return [
            np.broadcast_to(np.zeros((), DTYPES[dtype].storage), shape)
            for shape, dtype in types
        ]
    except ValueError:
        listed = ", ".join(map(str, types))
        raise UnsupportedError(f"no tensor can be as large as in ({listed})") from None


def _check_dtypes(arguments: Sequence[Port | TensorType]) -> None:
    for index, argument in enumerate(arguments):
        if argument.dtype not in DTYPES:
            raise UnsupportedError(f"argument {index}: TOSA has no {argument.dtype}")


class Compiler:
    def __init__(
        self,
        importer: Importer,
        name: str,
        tune: bool = False,
        weights: HeldWeights | None = None,
    ) -> None:
        self._importer, self._name, self._tune = importer, name, tune
        if importer.signature:
            _check_dtypes(importer.signature.arguments)
        self.flatten = importer.flatten
        self._weights = weights or HeldWeights()
        self._variants: dict[Hashable, Variant] = {}
        self._programs: dict[str, _native.Program] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        self._weights.verify()
        return Compiler, (self._importer, self._name, self._tune)

    def copy(self) -> "Compiler":
        """For another device. It knows the weights as they first were."""
        return Compiler(self._importer, self._name, self._tune, self._weights.copy())

    def files(self) -> list[StrPath]:
        """Those that saving must not replace."""
        return [self._name, *self._weights.files]

    @property
    def signature(self) -> Signature | None:
        return self._importer.signature

    def variant(
        self, request: Request, device: _native.Device, progress: Progress
    ) -> Variant:
        args, kwargs, selection, types = request
        if self.signature:
            types = bind(self.signature.arguments, types)
        _check_dtypes(types)
        if (selection, types) not in self._variants:
            if self.signature:
                args, kwargs = stand_ins(types), {}
            progress.stage = "tracing"
            trace = self._importer.trace(args, kwargs)
            program = self._program(trace, types, device, progress)
            self._variants[selection, types] = Variant(
                program, trace.unflatten, trace.write_back
            )
        return self._variants[selection, types]

    def programs(self) -> list[_native.Program]:
        """All that were compiled, to be saved."""
        self._weights.verify()
        return list(self._programs.values())

    def _program(
        self,
        trace: Trace,
        types: Sequence[TensorType],
        device: _native.Device,
        progress: Progress,
    ) -> _native.Program:
        progress.stage = "reading weights"
        weights, identity = self._weights.hold(trace.weights, trace.checkpoints)
        key = _cache.key_of(
            self._name,
            trace.fingerprint,
            trace.function,
            types,
            identity,
            device.target,
            self._tune,
        )
        if key in self._programs:
            return self._programs[key]
        program = _cache.read(key, weights)
        if not program:
            progress.stage = "lowering"
            source = _native.Source(trace.lower(), self._name, trace.function)
            progress.stage = "compiling"
            if self._tune:
                progress.stage = lambda: "tuning {} of {}".format(*device.tuning_steps)
            shapes = [each.shape for each in types]
            with diagnosed() as messages:
                arguments = weights, shapes, device, self._tune, messages
                if self._tune:  # It looks for Ctrl-C by itself.
                    program = source.compile(*arguments)
                else:
                    program = interruptibly(source.compile, *arguments)
            if not program.is_partly_tuned:
                _cache.write(key, program)
                # The mapped file takes the place of the compiler's memory.
                program = _cache.read(key, weights) or program

        # Calls that differ only in what is no tensor have programs of equal types.
        taken = {each.signature for each in self._programs.values()}
        name, count = program.name, 1
        while program.signature in taken:
            count += 1
            program.rename(f"{name}_{count}")
        self._programs[key] = program
        return program

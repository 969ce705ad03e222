"""A model on a device."""

import functools
import os
import threading
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _files, _native
from ._calls import Call, Function, plan_call
from ._compiler import Compiler, Request, Variant, stand_ins
from ._dtypes import DTYPES, Array, numpy_dtype
from ._errors import BadInputError
from ._importer import Importer, StrPath, Tensor
from ._ports import bind, ports_of, signature_of, static_types
from ._profile import Dispatch, Profile
from ._progress import Progress
from ._signature import Signature
from ._stored import Stored
from ._tensors import as_tensor, type_of

# Models share a device, since opening one takes tenths of a second.
_open_device = functools.cache(_native.open_device)
os.register_at_fork(after_in_child=_open_device.cache_clear)


class _Plan(NamedTuple):
    function: Function
    call: Call
    variant: Variant


class Model:
    """What `tosagpu.compile` and `tosagpu.load` return. Any thread may call it."""

    def __init__(
        self,
        importer: Importer | Stored,
        device: object = None,
        name: str = "model",
        tune: bool = False,
    ) -> None:
        source = (
            importer if isinstance(importer, Stored) else Compiler(importer, name, tune)
        )
        self.__setstate__((source, str(device or "vulkan"), name, {}))

    def __getstate__(self) -> Any:
        return self._source, self._device_name, self._name, self._variable_bits()

    def __setstate__(self, state: Any) -> None:
        """Opens no device, since the one that was asked for may not be here."""
        self._source: Compiler | Stored = state[0]
        self._device_name: str = state[1]
        self._name: str = state[2]
        # Values for variables that no program has brought to the device yet.
        self._waiting: dict[str, tuple[Array, str]] = dict(state[3])
        self._lock = threading.RLock()
        self._device: _native.Device | None = None
        self._session: _native.Session | None = None
        self._functions: dict[_native.Program, Function] = {}
        self._plans: dict[Hashable, _Plan] = {}

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        """Runs the model. New shapes are compiled first."""
        (_, call, variant), tensors = self._plan(args, kwargs)
        results = call(tensors)
        if variant.write_back:
            variant.write_back(results, args, kwargs)
        return variant.unflatten(results)

    def prepare(self, /, *args: Any, **kwargs: Any) -> None:
        """Compiles and loads what such a call needs, without running it."""
        self._plan(args, kwargs)

    def profile(self, /, *args: Any, **kwargs: Any) -> Profile:
        """Times such a call on the device. The model's variables stay as they are."""
        (function, _, _), tensors = self._plan(args, kwargs)
        arguments = [function.bits_of(*each) for each in enumerate(tensors)]
        total, dispatches = function.session.profile(function.index, arguments)
        return Profile(total, tuple(Dispatch(*each) for each in dispatches))

    @property
    def device(self) -> str:
        """As in `vulkan:0` or `cuda:1`."""
        return self._open().id

    @property
    def device_bytes(self) -> int:
        """The device's memory that it holds, without arguments and results."""
        return self._session.device_bytes() if self._session else 0

    @property
    def signature(self) -> Signature | None:
        """What its file declares. For a PyTorch module, the first of `signatures`."""
        return self._source.signature or next(iter(self.signatures), None)

    @property
    def signatures(self) -> list[Signature]:
        """One for each program that is on the device."""
        return [signature_of(program) for program in list(self._functions)]

    @property
    def variables(self) -> dict[str, Array]:
        """Copies of the state that lasts from call to call."""
        return {
            name: bits.view(numpy_dtype(dtype))
            for name, (bits, dtype) in self._variable_bits().items()
        }

    def reset(self) -> None:
        """Gives the variables their first values."""
        with self._lock:
            self._waiting.clear()
            if self._session:
                self._session.reset()

    def to(self, device: object) -> "Model":
        """A copy for another device, with the variables' present values."""
        copy = Model.__new__(Model)
        copy.__setstate__(
            (self._source.copy(), str(device), self._name, self._variable_bits())
        )
        copy._start()
        return copy

    def save(self, path: StrPath) -> None:
        """Writes a .tgp file with every shape seen so far, and the weights once."""
        with self._lock:
            self._start()
            programs = self._source.programs()
        if not programs:
            raise BadInputError(
                f"{self._name} has no shapes to save yet; call it first"
            )
        _native.write_file(_files.destination(path, self._source.files()), programs)

    def __repr__(self) -> str:
        head = f"<tosagpu.Model {self._name} on {self._device_name}"
        compiled, declared = self.signatures, self._source.signature
        if not compiled:
            return f"{head}, not yet compiled{f': {declared}' if declared else ''}>"
        if len(compiled) == 1:
            return f"{head}: {compiled[0]}>"
        return head + "".join(f"\n  {signature}" for signature in compiled) + ">"

    def _open(self) -> _native.Device:
        """In a fork this stays the parent's device, which says why it refuses."""
        self._device = self._device or _open_device(self._device_name)
        return self._device

    def _start(self) -> None:
        """Opens the device, and compiles a model that leaves a call no choice."""
        self._open()
        if declared := self._source.signature:
            types = static_types(declared.arguments)
            if types is not None:
                args = stand_ins(types)
                _, selection = self._source.flatten(args, {})
                self._load(Request(args, {}, selection, types))

    def _plan(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[_Plan, list[Tensor]]:
        values, selection = self._source.flatten(args, kwargs)
        tensors = list(map(as_tensor, values))
        key = (selection, *[(each.shape, each.dtype, each.device) for each in tensors])
        plan = self._plans.get(key)
        if plan is None:
            types = tuple(map(type_of, tensors))
            function, variant = self._load(Request(args, kwargs, selection, types))
            bind(function.signature.arguments, types)
            kind, _, number = self.device.partition(":")
            cuda = int(number) if kind == "cuda" else None
            plan = _Plan(function, plan_call(function, tensors, cuda), variant)
            self._plans[key] = plan
        return plan, tensors

    def _load(self, request: Request) -> tuple[Function, Variant]:
        with self._lock, Progress(self._name) as progress:
            device = self._open()
            session = self._session = self._session or _native.Session(device)
            variant = self._source.variant(request, device, progress)
            program = variant.program
            if program not in self._functions:
                progress.stage = lambda: "kernel {} of {}".format(*device.kernels)
                index = session.add(program)
                for port in session.variables():
                    if port.name in self._waiting:
                        session.write(port.name, self._waiting[port.name][0])
                        del self._waiting[port.name]
                self._functions[program] = Function(session, index, program)
            return self._functions[program], variant

    def _variable_bits(self) -> dict[str, tuple[Array, str]]:
        with self._lock:
            values = {name: (b.copy(), t) for name, (b, t) in self._waiting.items()}
            if session := self._session:
                ports = ports_of(session.variables())
                for port, (shape, dtype) in zip(
                    ports, static_types(ports) or (), strict=True
                ):
                    bits = np.empty(shape, DTYPES[dtype].storage)
                    session.read(port.name, bits)
                    values[port.name] = bits, dtype
            return values

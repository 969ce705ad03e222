"""The programs of a .tgp file, in the place of a compiler."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from . import _native
from ._compiler import Request, Variant
from ._errors import BadInputError
from ._importer import StrPath, Tensor
from ._ports import bind, fits, merged, signature_of
from ._progress import Progress
from ._signature import Signature, in_order, one_or_tuple


class Stored:
    def __init__(self, programs: list[_native.Program], function: str) -> None:
        self._programs = programs
        names = list(dict.fromkeys(program.name for program in programs))
        self._function = function or (names[0] if len(names) == 1 else "main")
        self._choices = [
            (signature_of(program), program)
            for program in programs
            if program.name == self._function and program.alternative == 0
        ]
        if not self._choices:
            raise BadInputError(
                f"there is no function {self._function!r}; "
                f"pass function= with one of: {', '.join(names)}"
            )
        self.needs_cuda = _native.needs_cuda(programs)
        self._by_count = {len(s.arguments): s.arguments for s, _ in self._choices}
        self.signature = merged([signature for signature, _ in self._choices])

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (_native.write_bytes(self._programs), self._function)

    def copy(self) -> "Stored":
        return self

    def files(self) -> list[StrPath]:
        """Saving replaces a file by another, so even its own is safe."""
        return []

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        ports = self._by_count.get(len(args) + len(kwargs), self.signature.arguments)
        return in_order(ports, args, kwargs), None

    def variant(
        self, request: Request, device: _native.Device, progress: Progress
    ) -> Variant:
        types = request.types
        fitting = [
            (signature, program)
            for signature, program in self._choices
            if len(signature.arguments) == len(types)
            and all(map(fits, signature.arguments, types))
        ]
        if not fitting:
            if len(self._choices) == 1:
                bind(self.signature.arguments, types)
            raise BadInputError(
                f"the file has no program for ({', '.join(map(str, types))}), "
                "and cannot be compiled again; it has:"
                + "".join(f"\n  {signature}" for signature, _ in self._choices)
            )

        def conversions(choice: tuple[Signature, _native.Program]) -> int:
            pairs = zip(choice[0].arguments, types, strict=True)
            return sum(port.dtype != given.dtype for port, given in pairs)

        wanted = (
            min(fitting, key=conversions)[1].signature,
            _native.best_alternative(self._programs, device),
        )
        [program] = (
            x for x in self._programs if (x.signature, x.alternative) == wanted
        )
        return Variant(program, one_or_tuple)

    def programs(self) -> list[_native.Program]:
        return self._programs


def _restore(contents: bytes, function: str) -> Stored:
    return Stored(_native.read_bytes(contents), function)

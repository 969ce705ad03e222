"""Whether a call's tensors are what a model takes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ._dtypes import dtype_of, is_accepted
from ._errors import BadInputError
from ._signature import Port, Signature
from ._tensors import TensorType

if TYPE_CHECKING:
    from . import _native


def ports_of(ports: Iterable["_native.Port"]) -> tuple[Port, ...]:
    return tuple(
        Port(
            port.name,
            None if port.shape is None else tuple(port.shape),
            dtype_of(port.element),
            port.scale,
            port.zero_point,
        )
        for port in ports
    )


def signature_of(program: "_native.Program") -> Signature:
    return Signature(ports_of(program.arguments), ports_of(program.results))


def place_of(index: int, name: str) -> str:
    return f"argument {name or index!r}"


def fits(port: Port, given: TensorType) -> bool:
    return is_accepted(given.dtype, port.dtype) and (
        port.shape is None
        or (
            len(port.shape) == len(given.shape)
            and all(
                a in (None, b) for a, b in zip(port.shape, given.shape, strict=True)
            )
        )
    )


def bind(ports: Sequence[Port], types: Sequence[TensorType]) -> tuple[TensorType, ...]:
    """The ports' dtypes, at the call's shapes."""
    if len(ports) != len(types):
        raise BadInputError(f"expected {len(ports)} tensors, but got {len(types)}")
    bound = []
    for index, (port, given) in enumerate(zip(ports, types, strict=True)):
        if not fits(port, given):
            wanted = Port("", port.shape, port.dtype)
            raise BadInputError(
                f"{place_of(index, port.name)}: expected {wanted}, but got {given}"
            )
        bound.append(TensorType(given.shape, port.dtype))
    return tuple(bound)


def static_types(ports: Sequence[Port]) -> tuple[TensorType, ...] | None:
    """None if a call has anything to decide."""
    types = []
    for port in ports:
        shape = tuple(extent for extent in port.shape or () if extent is not None)
        if shape != port.shape:
            return None
        types.append(TensorType(shape, port.dtype))
    return tuple(types)


def merged(signatures: Sequence[Signature]) -> Signature:
    """The first, with the extents open in which others like it differ."""

    def merge(lists: Sequence[Sequence[Port]]) -> tuple[Port, ...]:
        alike = [ports for ports in lists if len(ports) == len(lists[0])]
        return tuple(
            replace(ports[0], shape=_common_shape([port.shape for port in ports]))
            for ports in zip(*alike, strict=True)
        )

    return Signature(
        merge([each.arguments for each in signatures]),
        merge([each.results for each in signatures]),
    )


def _common_shape(
    shapes: Sequence[Sequence[int | None] | None],
) -> tuple[int | None, ...] | None:
    ranked = [shape for shape in shapes if shape is not None]
    if len(ranked) < len(shapes) or len(set(map(len, ranked))) > 1:
        return None
    return tuple(
        extents[0] if len(set(extents)) == 1 else None
        for extents in zip(*ranked, strict=True)
    )

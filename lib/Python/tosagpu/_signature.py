"""What a model takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._errors import BadInputError


@dataclass(frozen=True)
class Port:
    """An argument or a result."""

    # Empty where the model gives none.
    name: str
    # None for an extent, or for a whole shape, that the call decides.
    shape: tuple[int | None, ...] | None
    # As NumPy, ml_dtypes and PyTorch call it: float32, bfloat16, bool.
    dtype: str
    # A quantised element stands for (stored - zero_point) * scale.
    scale: float | None = None
    zero_point: int | None = None

    def __str__(self) -> str:
        extents = ("...",) if self.shape is None else self.shape
        shape = ", ".join("?" if extent is None else str(extent) for extent in extents)
        text = f"{self.dtype}[{shape}]"
        if self.scale is not None:
            text += f" (scale {self.scale:g}, zero point {self.zero_point})"
        return f"{self.name}: {text}" if self.name else text


@dataclass(frozen=True)
class Signature:
    arguments: tuple[Port, ...]
    results: tuple[Port, ...]

    def __str__(self) -> str:
        arguments = ", ".join(map(str, self.arguments))
        return f"({arguments}) -> ({', '.join(map(str, self.results))})"


def in_order(
    ports: Sequence[Port], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> list[Any]:
    """A value for each port, from those given by position and by name."""
    if not kwargs and len(args) == len(ports):
        return list(args)

    def refuse(fault: str) -> BadInputError:
        return BadInputError(f"{fault}; the model takes ({', '.join(map(str, ports))})")

    if len(args) > len(ports):
        raise refuse(f"too many arguments: {len(args)}")
    names = [port.name for port in ports]
    for name in kwargs:
        if name not in names:
            raise refuse(f"there is no argument {name!r}")
        if name not in names[len(args) :]:
            raise refuse(f"argument {name!r} is given twice")
    values = list(args)
    for index, name in enumerate(names[len(args) :], len(args)):
        if name not in kwargs:
            raise refuse(f"argument {name or index!r} is missing")
        values.append(kwargs[name])
    return values


def one_or_tuple(results: Sequence[Any]) -> Any:
    return results[0] if len(results) == 1 else tuple(results)

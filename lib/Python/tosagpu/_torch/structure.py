"""Takes the tensors out of nested Python values, and puts others in their places.

Any object that can be copied will do, such as a transformers cache.
"""

import copy
import enum
import types
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from .._errors import BadInputError

ATOMS = (
    int | float | complex | str | bytes | None | type | range | enum.Enum
    | types.FunctionType | types.BuiltinFunctionType | types.EllipsisType
    | torch.dtype | torch.device | torch.Size | torch.nn.Module | np.generic
)  # fmt: skip


class Branch(NamedTuple):
    """A container, an object as `__reduce_ex__` describes it, or an atom."""

    kind: type
    keys: Any
    children: tuple[Any, ...] | None


# A tensor's position among the tensors, or a Branch.
Structure = Hashable


def dtype_of(array: np.ndarray) -> torch.dtype:
    dtype = getattr(torch, array.dtype.name, None)
    if not isinstance(dtype, torch.dtype):
        raise BadInputError(f"PyTorch has no tensors of {array.dtype}")
    return dtype


def as_torch(tensor: Any) -> torch.Tensor:
    if isinstance(tensor, torch.Tensor):
        return tensor
    if not isinstance(tensor, np.ndarray):
        return torch.from_dlpack(tensor)
    # By its bits, since DLPack does not know the types of ml_dtypes.
    bits = tensor.astype(tensor.dtype.newbyteorder("=")).view(f"i{tensor.itemsize}")
    return torch.from_numpy(bits).view(dtype_of(tensor))


def flatten(
    value: Any, tensors: list[Any], seen: dict[int, int] | None = None
) -> Structure:
    """Appends to `tensors`. An object may show a tensor twice, which `seen` finds."""
    kind = type(value)
    if kind is tuple or kind is list:
        return Branch(kind, None, tuple([flatten(x, tensors, seen) for x in value]))
    if kind is dict:
        children = [flatten(x, tensors, seen) for x in value.values()]
        return Branch(dict, tuple(value), tuple(children))
    if hasattr(kind, "__dlpack__"):
        index = len(tensors)
        if seen is not None:
            index = seen.setdefault(id(value), index)
        if index == len(tensors):
            tensors.append(value)
        return index
    if kind is float:
        # As floats, the two zeros would be one key, and each NaN another.
        return Branch(float, value.hex(), None)
    if isinstance(value, ATOMS):
        return Branch(kind, value, None)
    if isinstance(value, tuple) and (fields := getattr(kind, "__match_args__", None)):
        return Branch(kind, fields, tuple([flatten(x, tensors, seen) for x in value]))
    try:
        reduced = value.__reduce_ex__(4)
    except TypeError as error:
        raise BadInputError(
            f"cannot look for tensors in a {kind.__name__}, which a model takes or "
            f"gives: {error}"
        ) from None
    if isinstance(reduced, str):
        return Branch(kind, value, None)
    make, args, state, elements, entries = (*reduced, None, None, None)[:5]
    # What has names goes first, and so names the tensors.
    parts = dict(entries or ()), state, list(elements or ()), args
    seen = {} if seen is None else seen
    return Branch(object, make, tuple([flatten(x, tensors, seen) for x in parts]))


def unflatten(structure: Any, tensors: Sequence[Any]) -> Any:
    if type(structure) is int:
        return tensors[structure]
    kind, keys, children = structure
    if children is None:
        return float.fromhex(keys) if kind is float else keys
    parts = [unflatten(child, tensors) for child in children]
    if kind is dict:
        return dict(zip(keys, parts, strict=True))
    if kind is not object:
        return getattr(kind, "_make", kind)(parts)
    entries, state, elements, args = parts
    return copy._reconstruct(  # type: ignore[attr-defined]
        None, None, keys, args, state, elements, entries.items()
    )


def paths(structure: Any) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each tensor's position, with the keys and indices that lead to it."""
    if type(structure) is int:
        yield structure, ()
        return
    kind, keys, children = structure
    for i, child in enumerate(children or ()):
        step = () if kind is object else (str(keys[i] if keys else i),)
        for index, path in paths(child):
            yield index, (*step, *path)


def assign(target: Any, value: Any) -> None:
    """Makes the caller's argument what the model made of its copy."""
    if target is value:
        return
    if isinstance(target, torch.Tensor):
        with torch.no_grad():
            target.copy_(as_torch(value))
    elif hasattr(target, "__dlpack__"):
        target[...] = value
    elif isinstance(target, tuple):
        for part, new in zip(target, value, strict=True):
            assign(part, new)
    elif isinstance(target, list):
        target[:] = value
    elif type(target) is dict:
        target.clear()
        target.update(value)
    elif not isinstance(target, ATOMS):
        vars(target).update(vars(value))

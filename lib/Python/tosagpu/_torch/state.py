"""The tensors that a module holds, and what a call changes about it."""

import copy
import pickle
import random
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

# Where a tensor is kept: a dictionary or a list, and its key.
Slot = tuple[Any, Any]


def items(container: Any) -> list[tuple[Any, Any]]:
    return list(
        container.items() if isinstance(container, dict) else enumerate(container)
    )


def named_slots(module: torch.nn.Module) -> Iterator[tuple[str, Slot]]:
    """Parameters and buffers as `state_dict` names them, then other attributes."""
    layers = [
        (f"{name}." if name else "", vars(layer))
        for name, layer in module.named_modules(remove_duplicate=False)
    ]
    registries = "_parameters", "_buffers"
    holders = [(prefix, held[key]) for key in registries for prefix, held in layers]
    holders += layers
    holders += [
        (f"{prefix}{key}.", value)
        for prefix, held in layers
        for key, value in held.items()
        if isinstance(value, list | dict) and value and key not in registries
    ]
    for prefix, holder in holders:
        for key, value in items(holder):
            if isinstance(value, torch.Tensor):
                yield f"{prefix}{key}", (holder, key)


def same(old: Any, new: Any) -> bool:
    return old is new or (
        type(old) is type(new) and isinstance(old, int | float | str) and old == new
    )


def containers(roots: list[Any]) -> list[Any]:
    """The lists, dictionaries and queues among these, and within them."""
    found: dict[int, Any] = {}
    pending = list(roots)
    while pending:
        value = pending.pop()
        if isinstance(value, (list, dict, deque, tuple)) and id(value) not in found:
            found[id(value)] = value
            pending += value.values() if isinstance(value, dict) else value
    return [x for x in found.values() if not isinstance(x, tuple)]


def generators() -> bytes:
    """The states of Python's and NumPy's random numbers."""
    return pickle.dumps((random.getstate(), np.random.get_state(False)))  # noqa: NPY002


class Snapshot:
    """The attributes of every layer, and the contents of those that are containers."""

    def __init__(self, module: torch.nn.Module) -> None:
        attributes = [vars(layer) for layer in module.modules()]
        self.generators = generators()
        self.saved = [(x, items(x)) for x in containers(attributes)]
        # transformers keeps state in plain objects too, such as a configuration.
        self.saved += [
            (vars(value), items(vars(value)))
            for value in {
                id(value): value for held in attributes for value in held.values()
            }.values()
            if type(value).__module__ != "builtins"
            and isinstance(getattr(value, "__dict__", None), dict)
            and not isinstance(value, torch.Tensor | type)
        ]

    def _changed(self) -> Iterator[tuple[Any, list[tuple[Any, Any]]]]:
        for container, saved in self.saved:
            if len(container) != len(saved) or not all(
                old[0] == new[0] and same(old[1], new[1])
                for old, new in zip(saved, items(container), strict=True)
            ):
                yield container, saved

    def changed(self) -> bool:
        return self.generators != generators() or any(True for _ in self._changed())

    def restore(self) -> None:
        for container, saved in list(self._changed()):
            container.clear()
            if isinstance(container, dict):
                container.update(saved)
            else:
                container.extend(value for _, value in saved)


def computed_buffer(module: torch.nn.Module, name: str) -> torch.Tensor | None:
    """The value of a buffer that checkpoints leave out, such as rotary frequencies.

    transformers and timm each have a method that fills those in.
    """
    *path, key = name.split(".")
    layers = [module]
    for step in path:
        child = layers[-1]._modules.get(step)
        if child is None:
            return None
        layers.append(child)
    if key not in layers[-1]._non_persistent_buffers_set:
        return None

    def filled(filler: int) -> Any:
        layer = copy.copy(layers[-1])
        layer._buffers = {
            key: x if x is None else torch.full_like(x, filler, device="cpu")
            for key, x in layer._buffers.items()
        }
        owners = [x for x in layers if hasattr(x, "base_model_prefix")]
        with torch.no_grad(), torch.device("cpu"):
            if hasattr(layer, "init_non_persistent_buffers"):
                layer.init_non_persistent_buffers()
            elif owners:
                owners[-1]._init_weights(layer)
        return layer._buffers[key]

    # A buffer that the method passes over keeps its filler.
    first, second = filled(0), filled(1)
    return first if not first.is_meta and torch.equal(first, second) else None

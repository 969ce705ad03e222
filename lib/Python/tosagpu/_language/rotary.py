"""Rotary embeddings as tables, which a step reads with one gather each."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class RotaryTables(nn.Module):  # type: ignore[misc]
    """Holds what a model's rotary layer gives for every position in the cache.

    Frequencies that depend on the length of the text are those for a full cache, so
    that cached keys never go stale.
    """

    def __init__(self, tables: dict[str | None, list[Tensor]]) -> None:
        super().__init__()
        self.counts = {kind: len(parts) for kind, parts in tables.items()}
        for kind, parts in tables.items():
            for index, part in enumerate(parts):
                self.register_buffer(self._name(kind, index), part[0].contiguous())

    @staticmethod
    def _name(layer_type: str | None, index: int) -> str:
        return f"{layer_type or 'table'}{index}"

    def forward(
        self, x: Tensor, position_ids: Tensor, layer_type: str | None = None
    ) -> tuple[Tensor, ...]:
        names = (self._name(layer_type, i) for i in range(self.counts[layer_type]))
        return tuple(
            functional.embedding(position_ids, self.get_buffer(name)).to(x.dtype)
            for name in names
        )


@torch.no_grad()  # type: ignore[untyped-decorator]
def tabulate(model: Any, capacity: int, dtype: torch.dtype) -> None:
    """Layers that give anything but real tensors [batch, tokens, width] stay."""
    decoder = model.get_decoder()
    x, positions = torch.empty(0, dtype=dtype), torch.arange(capacity)[None]
    for name, layer in list(decoder.named_children()):
        kinds = getattr(layer, "rope_type", None)
        if kinds is None or hasattr(layer, "mrope_section"):
            continue
        tables = {
            kind: layer(x, positions, *[kind] * bool(kind))
            for kind in (kinds if isinstance(kinds, dict) else [None])
        }
        if all(
            isinstance(parts, tuple)
            and all(x.is_floating_point() and x.dim() == 3 for x in parts)
            for parts in tables.values()
        ):
            decoder.set_submodule(name, RotaryTables(tables))

"""What transformers' layers call while they are traced: a cache, masks and attention.

Every sequence starts at slot 0 of its cache and has a position of its own. So the keys
that a query sees are one interval, whatever the lengths of the other sequences.
"""

import sys
from collections.abc import Callable
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn import functional

from .._errors import UnsupportedError

IMPLEMENTATION = "tosagpu"
# Layers of other types keep state that is no key or value of a token.
_LAYER_TYPES = {"full_attention", "sliding_attention", "chunked_attention"}
# Arguments of transformers' attention for which PyTorch's has no place.
_BEYOND_SDPA = "softcap", "s_aux", "position_bias"

Store = Callable[[str, Tensor], Tensor]


class Cache(transformers.Cache):  # type: ignore[misc]
    """One run's view of the cache. `positions` is [batch, tokens]."""

    def __init__(self, positions: Tensor, capacity: int, store: Store) -> None:
        """`store` takes a table's name and its new rows, and gives the whole table."""
        super().__init__(layers=[])
        self.positions, self.capacity, self.store = positions, capacity, store

    def update(
        self, keys: Tensor, values: Tensor, layer_idx: int, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        return (
            self.store(f"keys{layer_idx}", keys),
            self.store(f"values{layer_idx}", values),
        )

    def get_mask_sizes(self, *_: Any, **__: Any) -> tuple[int, int]:
        return self.capacity, 0

    def get_query_offset(self, *_: Any, **__: Any) -> Tensor:
        """transformers only passes this on to `_mask`."""
        return self.positions

    def get_seq_length(self, *_: Any, **__: Any) -> Tensor:
        return self.positions[:, :1]


def _mask(
    kv_length: int, q_offset: Tensor, mask_function: Callable[..., Tensor], **_: Any
) -> Tensor:
    """`mask_function` is the model's rule, such as causal or a sliding window."""
    if not isinstance(q_offset, Tensor):
        raise UnsupportedError("this model's attention is not causal")
    batch, queries = q_offset.shape
    rows = torch.arange(batch).view(-1, 1, 1, 1)
    slots = torch.arange(kv_length, dtype=q_offset.dtype).view(1, 1, 1, -1)
    visible = mask_function(rows, rows[:1], q_offset[:, None, :, None], slots)
    return visible.expand(batch, 1, queries, kv_length)


def _attention(
    layer: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor,
    **options: Any,
) -> Any:
    if attention_mask is None or not getattr(layer, "is_causal", True):
        raise UnsupportedError(f"{type(layer).__name__} is not causal")
    if any(options.get(name) is not None for name in _BEYOND_SDPA):
        eager = sys.modules[type(layer).__module__].eager_attention_forward
        additive = torch.where(attention_mask, 0, -torch.inf).to(query.dtype)
        return eager(layer, query, key, value, additive, **options)
    result = functional.scaled_dot_product_attention(
        query,
        key,
        value,
        attention_mask,
        scale=options.get("scaling"),
        enable_gqa=query.shape[1] != key.shape[1],
    )
    return result.transpose(1, 2).contiguous(), None


transformers.AttentionInterface.register(IMPLEMENTATION, _attention)
transformers.AttentionMaskInterface.register(IMPLEMENTATION, _mask)


def install(model: Any) -> None:
    config = model.config.get_text_config(decoder=True)
    name = type(model).__name__
    if others := set(getattr(config, "layer_types", None) or ()) - _LAYER_TYPES:
        raise UnsupportedError(
            f"{name} has layers of the type {min(others)}, but only keys and values "
            "can be cached"
        )
    if getattr(model, "_is_stateful", False):
        raise UnsupportedError(
            f"{name} has recurrent state, but only keys and values can be cached"
        )
    model.set_attn_implementation(IMPLEMENTATION)
    if config._attn_implementation != IMPLEMENTATION:
        raise UnsupportedError(
            f"{name} does not use transformers' AttentionInterface, which the cache "
            "needs. tosagpu.compile may take it"
        )

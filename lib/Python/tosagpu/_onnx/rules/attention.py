"""ONNX Runtime's attention operators. ONNX's own are defined by functions."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from .. import layout
from ..graph import Value
from ..layout import concat, moveaxis, reshape
from .contrib import contrib, plus
from .indexing import gather, scatter
from .reductions import softmax
from .table import rule


def _by_heads(x: Value, heads: int) -> Value:
    """From [batch, tokens, heads * size] to [batch, heads, tokens, size]."""
    if x.rank > 4:
        raise UnsupportedError("its operands are packed")
    return x if x.rank == 4 else moveaxis(reshape(x, (*x.shape[:2], heads, -1)), 1, 2)


def _by_tokens(x: Value) -> Value:
    return reshape(moveaxis(x, 1, 2), (x.shape[0], x.shape[2], -1))


def _scores(q: Value, k: Value, scale: float) -> Value:
    return a.mul(a.matmul(q, moveaxis(k, 2, 3)), scale or 1 / math.sqrt(q.shape[3]))


def _attend(
    qkv: Sequence[Value],
    mask: Value | None,
    bias: Value | None,
    past: Sequence[Value],
    *,
    num_heads: int,
    mask_filter_value: float = -10000,
    scale: float = 0,
    unidirectional: int = 0,
) -> tuple[Value, Value, Value]:
    """Also gives all the keys and values."""
    q, k, v = (_by_heads(x, num_heads) for x in qkv)
    if past:
        k, v = concat([past[0], k], 2), concat([past[1], v], 2)
    batch, _, queries, _ = q.shape
    keys = k.shape[2]
    scores = plus(_scores(q, k, scale), bias)
    if mask:
        if mask.shape == (batch,):
            seen = a.greater(reshape(mask, (batch, 1)), np.arange(keys))
        elif mask.rank in (2, 3):
            seen = a.greater(mask, 0)
        else:
            raise UnsupportedError(f"it has a mask of {list(mask.shape)}")
        seen = reshape(seen, (mask.shape[0], 1, -1, keys))
        scores = a.where(seen, scores, a.add(scores, mask_filter_value))
    if unidirectional:
        causal = np.tri(queries, keys, keys - qkv[1].shape[1], bool)
        scores = a.where(q.graph.constant(causal), scores, -math.inf)
    return _by_tokens(a.matmul(softmax(scores), v)), k, v


@contrib("Attention")
def attention(
    x: Value,
    w: Value,
    bias: Value | None = None,
    mask: Value | None = None,
    past: Value | None = None,
    scores_bias: Value | None = None,
    *,
    qkv_hidden_sizes: list[int] | None = None,
    **attributes: Any,
) -> tuple[Value, Value | None]:
    qkv = layout.split(plus(a.matmul(x, w), bias), 2, qkv_hidden_sizes or 3)
    earlier = layout.unstack(past, 0) if past else []
    y, k, v = _attend(qkv, mask, scores_bias, earlier, **attributes)
    return y, layout.stack([k, v], 0) if k.shape == v.shape else None


@contrib("MultiHeadAttention")
def multi_head_attention(
    q: Value,
    k: Value,
    v: Value,
    bias: Value | None = None,
    mask: Value | None = None,
    scores_bias: Value | None = None,
    past_k: Value | None = None,
    past_v: Value | None = None,
    **attributes: Any,
) -> tuple[Value, Value, Value]:
    qkv = [q, k, v]
    if bias:
        qkv = list(map(a.add, qkv, layout.split(bias, 0, [x.shape[-1] for x in qkv])))
    past = [past_k, past_v] if past_k and past_v else []
    return _attend(qkv, mask, scores_bias, past, **attributes)


def _rotate(
    x: Value, positions: Value, cosines: Value, sines: Value, interleaved: int
) -> Value:
    """x is by heads, and the positions are [batch, tokens]."""
    half = cosines.shape[1]
    turned, rest = layout.split(x, 3, [2 * half, x.shape[3] - 2 * half])
    rows = reshape(positions, (positions.shape[0], 1, -1))
    cos, sin = gather(cosines, rows), gather(sines, rows)
    axis, pairs = (4, (half, 2)) if interleaved else (3, (2, half))
    real, imaginary = layout.unstack(reshape(turned, (*x.shape[:3], *pairs)), axis)
    parts = [
        a.sub(a.mul(real, cos), a.mul(imaginary, sin)),
        a.add(a.mul(real, sin), a.mul(imaginary, cos)),
    ]
    return concat([reshape(layout.stack(parts, axis), turned.shape), rest], 3)


@contrib("RotaryEmbedding")
def rotary_embedding(
    x: Value,
    positions: Value,
    cosines: Value,
    sines: Value,
    *,
    interleaved: int = 0,
    num_heads: int = 0,
    rotary_embedding_dim: int = 0,
    scale: float = 1,
) -> Value:
    heads = _by_heads(x, num_heads or x.shape[-1] // (2 * cosines.shape[1]))
    if positions.size == 1:
        positions = a.add(reshape(positions, (1, 1)), np.arange(heads.shape[2]))
    y = _rotate(heads, positions, cosines, sines, interleaved)
    return y if x.rank == 4 else _by_tokens(y)


@rule("com.microsoft.GroupQueryAttention", static=[6])
def group_query_attention(
    q: Value,
    k: Value | None,
    v: Value | None,
    past_k: Value | None,
    past_v: Value | None,
    last: Value,
    total: np.ndarray,
    cosines: Value | None = None,
    sines: Value | None = None,
    *,
    num_heads: int,
    kv_num_heads: int,
    do_rotary: int = 0,
    local_window_size: int = -1,
    rotary_interleaved: int = 0,
    scale: float = 0,
    softcap: float = 0,
) -> tuple[Value, Value, Value]:
    """`last` is the position of each sequence's last token."""
    if k and v:
        q, k, v = _by_heads(q, num_heads), *(_by_heads(x, kv_num_heads) for x in (k, v))
    else:
        counts = [num_heads, kv_num_heads, kv_num_heads]
        q, k, v = layout.split(_by_heads(q, sum(counts)), 1, counts)
    batch, _, queries, size = q.shape
    earlier = past_k.shape[2] if past_k else 0
    keys = max(earlier, total.item())
    # A prompt starts at 0, and is padded on the right.
    first = a.sub(reshape(last, (batch, 1)), queries - 1)
    if total.item() == queries:
        first = q.graph.constant(np.zeros((batch, 1), np.int32))
    positions = a.add(first, np.arange(queries))
    if do_rotary and cosines and sines:
        q, k = (
            _rotate(x, positions, cosines, sines, rotary_interleaved) for x in (q, k)
        )

    def extended(past: Value | None, new: Value) -> Value:
        cache = past or q.graph.constant(np.zeros((*new.shape[:2], 0, size)), new.dtype)
        cache = layout.pad(cache, [(0, keys - earlier), (0, 0)])
        rows = layout.broadcast_to(reshape(positions, (batch, 1, -1)), new.shape[:3])
        table, updates = (reshape(x, (-1, *x.shape[2:])) for x in (cache, new))
        return reshape(
            scatter(table, reshape(rows, (-1, queries)), updates), cache.shape
        )

    k, v = extended(past_k, k), extended(past_v, v)
    # The query heads that share a key head are rows of one product.
    scores = _scores(reshape(q, (batch, kv_num_heads, -1, size)), k, scale)
    scores = reshape(scores, (batch, num_heads, queries, keys))
    if softcap:
        scores = a.mul(a.unary("Tanh", a.mul(scores, 1 / softcap)), softcap)
    age = a.sub(reshape(positions, (batch, 1, queries, 1)), np.arange(keys))
    seen = a.at_least(age, 0)
    if local_window_size >= 0:
        seen = a.logical("and", seen, a.greater(local_window_size, age))
    weights = softmax(a.where(seen, scores, -math.inf))
    y = a.matmul(reshape(weights, (batch, kv_num_heads, -1, keys)), v)
    return _by_tokens(reshape(y, q.shape)), k, v

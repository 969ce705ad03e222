"""Draws a token from logits, as a graph. Nothing is sorted.

Top-k and top-p each keep the tokens above some logit, which a radix search finds. The
Gumbel-max trick then draws among them, with random numbers from a hash.
"""

import torch
from torch import Tensor

# The search tells RADIX ** DIGITS levels of logits apart, all exact in f32.
RADIX, DIGITS = 64, 4
# Tokens that are e ** SPAN times less likely than the best share the last level.
SPAN = 32


def cutoff(levels: Tensor, weights: Tensor, least: Tensor) -> Tensor:
    """The first level up to which a row's `weights` sum to at least `least`."""
    found = torch.zeros(len(levels), 1)
    for digit in reversed(range(DIGITS)):
        step = RADIX**digit
        ends = found + torch.arange(1.0, RADIX) * step
        sums = torch.where(levels[:, None] < ends[..., None], weights[:, None], 0).sum(
            2
        )
        found = found + torch.where(sums < least, float(step), 0).sum(1, keepdim=True)
    return found


def _mix(x: Tensor) -> Tensor:
    """The finalizer of MurmurHash3, on int32, whose own shifts would keep the sign."""
    x = (x ^ (x >> 16) & 0xFFFF) * (0x85EBCA6B - (1 << 32))
    x = (x ^ (x >> 13) & 0x7FFFF) * (0xC2B2AE35 - (1 << 32))
    return x ^ (x >> 16) & 0xFFFF


def gumbel(seeds: Tensor, positions: Tensor, count: int) -> Tensor:
    """[batch, count], from each row's seed and position alone."""
    key = _mix(seeds + _mix(positions))
    bits = _mix(key ^ _mix(torch.arange(count, dtype=torch.int32)))
    # The draws that win are those near zero, where f32 is finest.
    uniform = ((bits & 0x7FFFFFFF).float() + 0.5) * (2.0**-31 - 2.0**-55)
    return -(-(-uniform).log1p()).log()


def sample(
    logits: Tensor,
    noise: Tensor,
    temperature: Tensor,
    top_k: Tensor | None,
    top_p: Tensor | None,
) -> Tensor:
    """Applies the temperature, then top-k, then top-p, as transformers does."""
    logits = logits.float()
    scores = (logits - logits.amax(1, keepdim=True)) / temperature
    if top_k is not None or top_p is not None:
        span = (-scores.amin(1, keepdim=True)).clamp(1e-30, SPAN)
        levels = ((-scores / span).clamp(max=1) * (RADIX**DIGITS - 1)).ceil()
    if top_k is not None:
        last = cutoff(levels, torch.ones_like(levels), top_k)
        scores = torch.where(levels <= last, scores, -torch.inf)
    if top_p is not None:
        weights = scores.exp()
        last = cutoff(levels, weights, top_p * weights.sum(1, keepdim=True))
        scores = torch.where(levels <= last, scores, -torch.inf)
    return (scores + noise).argmax(1, keepdim=True).int()

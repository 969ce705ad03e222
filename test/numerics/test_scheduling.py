"""Fusing, sharing the arena and leaving out barriers must not change a bit."""

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import F16, F32, I8, I32
from .verdict import bit_mismatch

# Few extents, so that operands fit one another and kernels share pipelines.
EXTENTS = (33, 160)


class RandomGraph:
    """Operators drawn at random on matrices of integers that f16 holds exactly."""

    def __init__(self, seed, steps):
        self._rng = np.random.default_rng(seed)
        self._unused = []
        self._pool = [
            leaf(samples.small_integers(self._rng, (1, rows, columns), F32))
            for leaf in (tosa.argument, tosa.const)
            for rows in EXTENTS
            for columns in EXTENTS
        ]
        kinds = [self._add, self._select, self._sum, self._matmul, self._max_pool]
        kinds += [self._transpose, self._roll, self._gather, self._view]
        kinds += [self._convolve, self._quantize, self._shift, self._zoom]
        for kind in self._rng.permutation(np.resize(kinds, steps)):
            # Recent operands make long chains; old ones make long lives.
            among = self._pool[-3:] if self._rng.random() < 0.6 else self._pool
            result = kind(self._take(among))
            self._pool.append(result)
            self._unused.append(result)

    def results(self):
        # As integers, since TOSA leaves the sign of many a zero open.
        return [tosa.cast(x, I32) for x in self._unused]

    def _take(self, candidates):
        x = candidates[self._rng.integers(len(candidates))]
        self._unused = [other for other in self._unused if other is not x]
        return x

    def _partner(self, x, shape):
        return self._take([y for y in self._pool if y.shape == shape and y is not x])

    def _axis(self):
        return int(self._rng.integers(1, 3))

    @staticmethod
    def _wrap(x):
        """Keeps values small without hiding a change, as a clamp would."""
        return tosa.cast(tosa.cast(tosa.cast(x, I32), I8), F32)

    def _add(self, x):
        return self._wrap(tosa.add(x, self._partner(x, x.shape)))

    def _select(self, x):
        y = self._partner(x, x.shape)
        return tosa.select(tosa.greater(x, y), tosa.negate(y), x)

    def _sum(self, x):
        return self._wrap(tosa.sub(x, tosa.reduce_sum(x, self._axis())))

    def _matmul(self, x):
        y = self._partner(x, (1, x.shape[2], self._rng.choice(EXTENTS)))
        return self._wrap(tosa.matmul(tosa.cast(x, F16), tosa.cast(y, F16), F32))

    def _max_pool(self, x):
        image = tosa.reshape(x, (1, 1, *x.shape[1:]))
        return tosa.reshape(tosa.max_pool2d(image, (1, 2), pad=(0, 0, 1, 0)), x.shape)

    def _transpose(self, x):
        return tosa.reverse(tosa.transpose(x, (0, 2, 1)), self._axis())

    def _roll(self, x):
        axis = self._axis()
        both = tosa.concat([x, self._partner(x, x.shape)], axis)
        return tosa.slice(both, [7 * (i == axis) for i in range(3)], x.shape)

    def _gather(self, x):
        return tosa.gather(x, self._rng.permutation(x.shape[1]).astype(I32)[None])

    def _convolve(self, x):
        """As exporters write it: channels first, and transposed for the operator."""
        channels = x.shape[1]
        image = tosa.transpose(
            tosa.reshape(x, (1, channels, 1, x.shape[2])), (0, 2, 3, 1)
        )
        weights = samples.small_integers(self._rng, (channels, channels, 1, 2), F32)
        weights = tosa.transpose(tosa.const(weights), (0, 2, 3, 1))
        padded = tosa.pad(image, (0, 0, 0, 0, 1, 0, 0, 0))
        y = tosa.conv2d(padded, weights, tosa.splat(1, (1,), F32))
        shifts = samples.small_integers(self._rng, (1, channels, 1, 1), F32)
        y = tosa.add(tosa.transpose(y, (0, 3, 1, 2)), tosa.const(shifts))
        return tosa.reshape(self._wrap(y), x.shape)

    def _quantize(self, x):
        multipliers = self._rng.integers(2**30, 2**31, x.shape[2], I32)
        shifts = self._rng.integers(30, 33, x.shape[2], I8)
        y = tosa.rescale(tosa.cast(x, I32), multipliers, shifts, I8)
        return tosa.cast(tosa.table(y, samples.random_bits(self._rng, 256, I8)), F32)

    def _shift(self, x):
        return tosa.slice(tosa.pad(x, (0, 0, 2, 0, 0, 1), 5), (0, 0, 1), x.shape)

    def _zoom(self, x):
        y = tosa.double_pixels(tosa.reshape(x, (*x.shape, 1)))
        return tosa.reshape(tosa.slice(y, (0, 3, 4, 0), (*x.shape, 1)), x.shape)

    def _view(self, x):
        return tosa.reshape(tosa.identity(tosa.reshape(x, x.shape[::-1])), x.shape)


def require_same_bits(cases, run, first):
    run.require(map(bit_mismatch, cases, run.results, first.results))


@pytest.mark.parametrize("seed", range(3))
def test_random_graphs(device, seed):
    cases = RandomGraph(seed, steps=39).results()
    planned = device.check(cases, guards=False)
    fenced = device.run(cases, guards=False, flags=["--full-barriers"])
    guarded = device.run(cases)
    unfused = device.run(cases, flags=["--no-fusion"])
    assert len(planned.families) < len(unfused.families)
    for run in (fenced, guarded, unfused):
        require_same_bits(cases, run, planned)
    # Unless the arena was reused, the comparison says nothing about reuse.
    moved = sum(dispatch["bytes"] for dispatch in planned.report["dispatches"])
    assert planned.report["arena_bytes"] < moved / 3


def test_rounded_results_repeat(device, rng):
    # Here the order of additions shows, as it cannot in sums of integers.
    x = samples.uniform(rng, (1, 4, 20_000), F32)
    weights = samples.uniform(rng, (1, 20_000, 64), F32)
    hidden = tosa.tanh(tosa.matmul(x, weights))
    cases = [
        tosa.matmul(tosa.transpose(hidden, (0, 2, 1)), hidden),
        tosa.reduce_sum(tosa.exp(weights), 1),
        tosa.reduce_sum(tosa.reshape(weights, (weights.size,)), 0),
    ]
    first = device.run(cases, guards=False)
    # A benchmark replays the commands over what the run before left in the arena.
    for flags in (["--runs=100"], ["--full-barriers"], ["--benchmark"]):
        require_same_bits(cases, device.run(cases, guards=False, flags=flags), first)
    require_same_bits(cases, device.run(cases), first)


def test_long_chain(device, rng):
    x = samples.small_integers(rng, (1, 32, 32), F32)
    rotation = np.roll(np.eye(32, dtype=F32), 1, axis=0)[None]
    for _ in range(200):
        x = tosa.matmul(x, rotation)
    device.check([x], exact=True, guards=False)

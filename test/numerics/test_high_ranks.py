"""Tensors of more axes than kernels take. NumPy is the oracle."""

import numpy as np

from . import tosa
from .dtypes import F32, I8, I32


def drawn(rng, low=7, high=11):
    shape = rng.choice([1, 2, 2, 3], rng.integers(low, high))
    return rng.permutation(shape.prod()).reshape(shape).astype(F32)


def some_axes(rng, x):
    """Few enough to leave six axes, whichever they are."""
    return rng.choice(x.ndim, rng.integers(1, 5), replace=False)


def test_transposes_of_any_rank(device, rng):
    arrays = [drawn(rng) for _ in range(25)]
    orders = [rng.permutation(x.ndim) for x in arrays]
    arrays += [np.arange(2**13, dtype=F32).reshape((2,) * 13), np.ones((1,) * 8, F32)]
    orders += [np.arange(13)[::-1], np.arange(8)[::-1]]
    device.expect(
        (tosa.transpose(x, order), x.transpose(order))
        for x, order in zip(arrays, orders, strict=True)
    )


def test_a_window_partition_is_one_move(device, rng):
    x = rng.normal(size=(2, 4, 6, 8, 16)).astype(F32)
    split, order = (2, 2, 2, 3, 2, 2, 4, 16), (0, 1, 3, 5, 2, 4, 6, 7)
    windows = tosa.reshape(tosa.transpose(tosa.reshape(x, split), order), (24, 16, 16))
    wanted = x.reshape(split).transpose(order).reshape(24, 16, 16)
    assert device.expect([(windows, wanted)]).families == ["move"]


def test_slices_pads_and_tiles(device, rng):
    cases = []
    for _ in range(12):
        x = drawn(rng, high=9)
        start, size = np.zeros(x.ndim, int), np.array(x.shape)
        padding, multiples = np.zeros((x.ndim, 2), int), np.ones(x.ndim, int)
        for axis in some_axes(rng, x):
            start[axis] = rng.integers(x.shape[axis])
            size[axis] = rng.integers(1, x.shape[axis] - start[axis] + 1)
            padding[axis] = rng.integers(0, 3, 2)
            multiples[axis] = rng.integers(1, 4)
        cases += [
            (tosa.slice(x, start, size), x[tuple(map(slice, start, start + size))]),
            (tosa.pad(x, tuple(padding.ravel().tolist())), np.pad(x, padding)),
            (tosa.tile(x, multiples), np.tile(x, multiples)),
        ]
    device.expect(cases)


def test_repeating_every_axis(device, rng):
    """torch-mlir spells `repeat` and nearest upsampling with twice the rank."""
    x = rng.normal(size=(2, 3, 2, 3, 2)).astype(F32)
    cases = []
    for axes in range(0, 10, 2), range(1, 10, 2):
        spread = np.expand_dims(x, tuple(axes))
        multiples = [2 if axis in axes else 1 for axis in range(10)]
        cases.append((tosa.tile(spread, multiples), np.tile(spread, multiples)))
    device.expect(cases)


def test_operators_along_an_axis(device, rng):
    x, cases = drawn(rng, 7, 8), []
    for axis in range(x.ndim):
        cases += [
            (tosa.reduce_sum(x, axis), x.sum(axis, keepdims=True)),
            (tosa.argmax(x, axis), x.argmax(axis)),
            (tosa.reverse(x, axis), np.flip(x, axis)),
            (tosa.concat([x, -x], axis), np.concatenate([x, -x], axis)),
        ]
    device.expect(cases)


def test_broadcasting(device, rng):
    cases = []
    for _ in range(12):
        x = drawn(rng)
        a, b = (x.take([0], axis) for axis in rng.choice(x.ndim, 2))
        cases.append(
            (
                tosa.select(a > 5, tosa.add(a, b), tosa.argument(x)),
                np.where(a > 5, a + b, x),
            )
        )

    x = rng.integers(-30, 30, (2, 1, 2, 2, 1, 2, 2, 3)).astype(I32)
    multipliers, shifts = np.full(3, 2**30, I32), np.array([30, 29, 28], I8)
    cases.append((tosa.rescale(x, multipliers, shifts, I8), x * [1, 2, 4]))
    device.expect(cases)

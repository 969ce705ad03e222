"""Transposes and widening casts move through a graph, and change no result."""

import math

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import F16, F32, I8, I32


def stored(rng, *shape, dtype=F16):
    """The result of a kernel, which is what transposes sink away from."""
    return tosa.abs(samples.small_integers(rng, shape, dtype))


def pointwise(rng, x):
    """A convolution of an image that has its channels first."""
    channels = x.shape[1]
    weights = tosa.const(
        rng.permutation(np.eye(channels, dtype=x.dtype))[:, None, None]
    )
    bias = tosa.splat(0, (channels,), x.dtype)
    y = tosa.conv2d(tosa.transpose(x, (0, 2, 3, 1)), weights, bias)
    return tosa.transpose(y, (0, 3, 1, 2))


def image(rng, *shape):
    """Is stored with its channels last."""
    x = samples.small_integers(rng, shape, F16)
    return pointwise(rng, tosa.transpose(x, (0, 3, 1, 2)))


def regrouped(rng, x):
    """A reshape that splits an axis, joins two, or adds one of a single element."""
    shape, axis = list(x.shape), int(rng.integers(len(x.shape)))
    factors = [f for f in (1, 2, 3, 4) if shape[axis] % f == 0]
    if len(shape) < 6 and (axis == 0 or rng.random() < 0.5):
        factor = int(rng.choice(factors))
        shape[axis : axis + 1] = rng.permutation([factor, shape[axis] // factor])
    elif axis:
        shape[axis - 1 : axis + 1] = [shape[axis - 1] * shape[axis]]
    return tosa.reshape(x, shape)


def random_step(rng, x):
    """Keeps the elements small integers, so that results are exact."""
    axis = int(rng.integers(len(x.shape)))
    along = np.arange(len(x.shape)) == axis
    peak = tosa.reduce_max(x, axis)
    match rng.integers(12):
        case 0 | 1:
            return tosa.transpose(x, rng.permutation(len(x.shape)))
        case 2 | 3 | 4:
            return regrouped(rng, x)
        case 5:
            return tosa.cast(x, {F16: F32, F32: F16, I8: I32, I32: I8}[x.dtype])
        case 6:
            return tosa.minimum(tosa.negate(x), peak)
        case 7:
            shape = np.where(rng.random(len(x.shape)) < 0.5, x.shape, 1)
            return tosa.maximum(x, samples.small_integers(rng, shape, x.dtype))
        case 8:
            spread = tosa.tile(peak, np.where(along, x.shape, 1))
            return tosa.maximum(x, tosa.clamp(spread, -2, 1))
        case 9:
            return tosa.minimum(x, tosa.reverse(x, axis))
        case 10:
            start = along * (x.shape[axis] // 2)
            return tosa.slice(x, start, x.shape - start)
    return tosa.clamp(x, -3, 2)


@pytest.mark.parametrize("seed", range(4))
def test_random_graphs(device, seed):
    rng = np.random.default_rng(seed)

    def graph():
        x = tosa.clamp(samples.small_integers(rng, (2, 3, 4, 16), F16), -4, 4)
        values = [tosa.transpose(x, rng.permutation(4))]
        for _ in range(rng.integers(3, 12)):
            values.append(random_step(rng, values[-1]))
        # A second reader keeps a value where it is.
        return [values[-1], values[rng.integers(len(values))]][: rng.integers(1, 3)]

    device.check([x for _ in range(8) for x in graph()], exact=True)


def test_pixels_become_tokens_without_a_move(device, rng):
    tokens = tosa.transpose(
        tosa.reshape(image(rng, 2, 5, 6, 16), (2, 16, 30)), (0, 2, 1)
    )
    wide = tosa.cast(tokens, F32)
    normal = tosa.cast(tosa.sub(wide, tosa.reduce_max(wide, 2)), F16)
    x = pointwise(rng, tosa.reshape(tosa.transpose(normal, (0, 2, 1)), (2, 16, 5, 6)))
    x = tosa.abs(tosa.transpose(tosa.reshape(x, (2, 16, 30)), (0, 2, 1)))
    assert device.check([x], exact=True).families == ["matmul", "row", "matmul"]


def test_windows_are_joined_where_their_producer_stores(device, rng):
    windows = tosa.transpose(stored(rng, 2, 2, 3, 4, 5, 16), (0, 5, 1, 3, 2, 4))
    x = pointwise(rng, tosa.negate(tosa.reshape(windows, (2, 16, 8, 15))))
    run = device.check([tosa.transpose(x, (0, 2, 3, 1))], exact=True)
    assert "move" not in run.families


def test_split_channels_are_weighted_without_a_move(device, rng):
    splits = tosa.reshape(image(rng, 2, 5, 6, 32), (2, 2, 16, 5, 6))
    weights = samples.small_integers(rng, (2, 2, 16, 1, 1), F16)
    x = tosa.reshape(tosa.reduce_sum(tosa.mul(splits, weights), 1), (2, 16, 5, 6))
    run = device.check([tosa.transpose(x, (0, 2, 3, 1))], exact=True)
    assert run.families == ["matmul", "reduce"]


def test_a_widened_tensor_is_not_stored_for_its_views(device, rng):
    x = samples.small_integers(rng, (6, 4, 64), F16)
    wide = tosa.transpose(tosa.cast(x, F32), (1, 0, 2))
    low, high = (tosa.slice(wide, (0, 0, start), (4, 6, 32)) for start in (0, 32))
    assert device.check([tosa.mul(low, high)], exact=True).families == ["elementwise"]


def test_a_spelled_out_broadcast_stays_in_its_row(device, rng):
    x = tosa.argument(samples.small_integers(rng, (9, 40), F16))
    spread = tosa.tile(tosa.reduce_max(x, 1), (1, 40))
    case = tosa.mul(tosa.cast(x, F32), tosa.negate(tosa.cast(spread, F32)))
    assert device.check([case], exact=True).families == ["row"]


def test_a_norm_of_several_dispatches_stores_nothing_wide(device, rng):
    x = tosa.cast(samples.small_integers(rng, (1, 2**18 + 8), F16), F32)
    centred = tosa.sub(x, tosa.reduce_max(x, 1))
    case = tosa.cast(tosa.mul(centred, tosa.reduce_max(tosa.abs(centred), 1)), F16)
    run = device.check([case], exact=True, flags=device.with_compute_units(32))
    assert run.families == ["reduce"] * 4 + ["elementwise"]


def test_close_elements_are_gathered_and_far_ones_moved(device, rng):
    shape = (130, 130, 2)
    x = tosa.argument(samples.small_integers(rng, shape, F16))
    even, odd = (tosa.slice(x, (0, 0, i), (130, 130, 1)) for i in (0, 1))
    assert device.check([tosa.mul(even, odd)], exact=True).families == ["elementwise"]

    flat = tosa.reshape(x, (130, math.prod(shape[1:])))
    other = samples.small_integers(rng, flat.shape[::-1], F16)
    case = tosa.mul(tosa.transpose(flat, (1, 0)), other)
    assert device.check([case], exact=True).families == ["move", "elementwise"]


def test_a_transpose_does_not_follow_a_table(device, rng):
    x, keys = (samples.random_bits(rng, shape, I8) for shape in [(6, 256), (3, 4, 5)])
    rows = tosa.transpose(tosa.clamp(x, -99, 99), (1, 0))
    peaks = tosa.reduce_max(rows, 1)
    found = tosa.reshape(tosa.table(keys, tosa.reshape(peaks, (256,))), (12, 5))
    entries = x.clip(-99, 99).max(0)
    device.expect(
        [
            (
                tosa.transpose(tosa.maximum(rows, peaks), (1, 0)),
                np.tile(entries, (6, 1)),
            ),
            (found, entries[keys.astype(I32) + 128].reshape(12, 5)),
        ]
    )


def test_readers_share_the_move_of_a_transpose(device, rng):
    x = tosa.transpose(stored(rng, 2, 40, 24), (0, 2, 1))
    cases = [x, tosa.reshape(x, (2, 24, 5, 8)), tosa.reshape(x, (2, 4, 6, 40))]
    assert device.check(cases, exact=True).families.count("move") == 1


def test_slices_that_are_broadcast_share_their_cast(device, rng):
    wide = tosa.cast(samples.small_integers(rng, (4, 1, 96), F16), F32)
    x = samples.small_integers(rng, (4, 9, 32), F32)
    for start in 0, 32, 64:
        x = tosa.add(x, tosa.slice(wide, (0, 0, start), (4, 1, 32)))
    assert device.check([x], exact=True).families == ["cast", "elementwise"]


def test_a_tile_stays_where_no_row_kernel_follows(device, rng):
    def tiled():
        return tosa.tile(samples.small_integers(rng, (1, 16, 32), F16), (3, 1, 1))

    case = tosa.add(tosa.negate(tiled()), samples.small_integers(rng, (3, 16, 32), F16))
    assert device.check([case], exact=True).families == ["elementwise"]

"""AVG_POOL2D and RESIZE."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from . import samples, tosa
from .dtypes import (
    BF16,
    E4M3,
    E5M2,
    F16,
    F32,
    FLOATS,
    I8,
    I16,
    I32,
    I64,
    epsilon,
    widen,
)

# The input's shape, the kernel, the stride and the padding.
WINDOWS = [
    ((2, 9, 9, 16), (3, 3), (2, 2), (1, 1, 1, 1)),
    ((2, 7, 10, 5), (6, 5), (1, 3), (5, 2, 4, 3)),
    ((3, 19, 23, 6), (19, 23), (1, 1), (0, 0, 0, 0)),
]


def divide_as_tosa(total, count):
    k = (count - 1).bit_length()
    return (total * (((2**30 + 1) << k) // count) + (1 << (29 + k))) >> (30 + k)


def avg_pool(x, kernel, stride, pad, zero_points=(0, 0)):
    def sums(values):
        padded = np.pad(values, [(0, 0), pad[:2], pad[2:], (0, 0)])
        windows = sliding_window_view(padded, kernel, axis=(1, 2))
        return windows[:, :: stride[0], :: stride[1]].sum((4, 5))

    total, count = sums(widen(x) - zero_points[0]), sums(np.ones(x.shape, I64))
    if x.dtype in FLOATS:
        zeros = [tosa.splat(0, (1,), x.dtype)] * 2
        accumulator = F16 if x.dtype.itemsize == 1 else F32
        # Sums of f32, and then one rounding, which may give a subnormal.
        allowed = sums(np.abs(widen(x))) * epsilon(F32)
        allowed += np.maximum(np.abs(total / count), 2.0**-6) * epsilon(x.dtype) / 2
        expected = total / count, allowed
    else:
        zeros = [np.array([z], x.dtype) for z in zero_points]
        accumulator, limits = I32, np.iinfo(x.dtype)
        mean = np.frompyfunc(divide_as_tosa, 2, 1)(total, count) + zero_points[1]
        expected = (np.clip(mean, limits.min, limits.max),)
    window = {"kernel": kernel, "stride": stride, "pad": pad, "acc_type": accumulator}
    return tosa.operation("avg_pool2d", [x, *zeros], total.shape, **window), *expected


def test_average_pools(device, rng):
    cases = []
    for shape, *window in WINDOWS:
        x = samples.random_bits(rng, shape, I8)
        cases += [avg_pool(x, *window, z) for z in [(0, 0), (-100, 11), (127, -9)]]
        cases.append(avg_pool(samples.random_bits(rng, shape, I16), *window))
        cases.append(avg_pool(samples.ordinary(rng, shape, F32), *window))
    for dtype, (shape, *window) in zip(
        (F16, BF16, E4M3, E5M2), WINDOWS * 2, strict=False
    ):
        cases.append(avg_pool(samples.ordinary(rng, shape, dtype), *window))
    assert "reduce" in device.expect(cases).families


def padded_avg_pool(x, filler, pad=(0, 0, 0, 0)):
    """With a PAD as wide as its windows, and a last row that they do not reach."""
    amounts = [(0, 0), (3, 1), (1, 2), (0, 0)]
    padded = np.pad(x, amounts, constant_values=filler)[:, :-1]
    pool, *expected = avg_pool(padded, (3, 2), (2, 1), pad)
    number = tosa.cast(tosa.splat(filler, (1,), F32), x.dtype)
    whole = tosa.pad(x, tuple(np.ravel(amounts).tolist()))
    whole.parameters = (whole.parameters[0], number)
    pool.operands = (tosa.slice(whole, (0,) * 4, padded.shape), *pool.operands[1:])
    return pool, *expected


def test_an_average_pool_counts_the_zeros_of_a_pad(device, rng):
    x = samples.ordinary(rng, (2, 6, 7, 12), F16)
    assert device.expect([padded_avg_pool(x, 0)]).families == ["avg_pool"]
    for case in padded_avg_pool(x, 1), padded_avg_pool(x, 0, (0, 0, 1, 0)):
        assert "pad" in device.expect([case]).families


def test_a_trimmed_image_is_still_averaged_by_a_reduction(device, rng):
    x = samples.ordinary(rng, (2, 12, 12, 8), F32)
    pool, *expected = avg_pool(x[:, :11, :11], (11, 11), (1, 1), (0,) * 4)
    pool.operands = (tosa.slice(x, (0,) * 4, (2, 11, 11, 8)), *pool.operands[1:])
    assert "reduce" in device.expect([(pool, *expected)]).families


def test_a_max_pool_reads_past_a_trimmed_margin(device, rng):
    x = tosa.slice(samples.ordinary(rng, (2, 8, 9, 8), F16), (0,) * 4, (2, 7, 8, 8))
    run = device.check([tosa.max_pool2d(x, (3, 2), (2, 2))], exact=True)
    assert run.families == ["max_pool"]


def resize(x, mode, dtype, *axes):
    """Each axis is a numerator, a denominator, an offset and a border."""
    wanted = x if mode == "NEAREST_NEIGHBOR" else widen(x)
    for axis, (n, d, offset, border) in enumerate(axes, 1):
        extent = x.shape[axis]
        cell, rest = np.divmod(np.arange(offset, (extent - 1) * n + border + 1, d), n)
        if mode == "NEAREST_NEIGHBOR":
            wanted = wanted.take(cell + (2 * rest >= n), axis, mode="clip")
            continue
        rest = rest.reshape(-1, *[1] * (3 - axis))
        first, second = (wanted.take(cell + i, axis, mode="clip") for i in (0, 1))
        wanted = first * (n - rest) + second * rest
        wanted = wanted / n if dtype in FLOATS else wanted

    (*scale_y, offset_y, border_y), (*scale_x, offset_x, border_x) = axes
    shapes = (*scale_y, *scale_x), (offset_y, offset_x), (border_y, border_x)
    tensor = tosa.operation("resize", [x], wanted.shape, dtype, shapes, mode=mode)
    if mode == "BILINEAR" and dtype in FLOATS:
        return tensor, wanted, 4 * epsilon(dtype) * np.abs(widen(x)).max()
    return tensor, wanted


def test_resize(device, rng):
    grids = [
        # Half-pixel centres begin before the input. Halves are ties.
        ((2, 5, 6, 8), (4, 2, -1, 1), (2, 1, -2, 1)),
        ((1, 4, 31, 3), (2048, 683, 3, 6), (3, 7, 4, -2)),
    ]
    cases = []
    for shape, *axes in grids:
        for dtype, result in [(I8, I32), (I16, I64)]:
            x = samples.random_bits(rng, shape, dtype)
            cases.append(resize(x, "BILINEAR", result, *axes))
        for dtype in (F16, F32):
            cases.append(
                resize(samples.ordinary(rng, shape, dtype), "BILINEAR", dtype, *axes)
            )
        for dtype in (I8, BF16, F32):
            x = samples.random_bits(rng, shape, dtype)
            cases.append(resize(x, "NEAREST_NEIGHBOR", dtype, *axes))
    device.expect(cases)


def test_bilinear_resizes_write_into_a_concatenation(device, rng):
    axes = (4, 2, -1, 1), (2, 1, -2, 1)
    parts = [
        resize(samples.random_bits(rng, (2, 5, 6, n), I8), "BILINEAR", I32, *axes)
        for n in (8, 12)
    ]
    tensors, wanted = zip(*parts, strict=True)
    run = device.expect([(tosa.concat(tensors, 3), np.concatenate(wanted, 3))])
    assert run.families == ["resize"] * 2

"""Slices, convolutions and a concat are one dispatch. The sums are all exact."""

import numpy as np
import pytest

from . import tosa
from .dtypes import BF16, F16, F32, I8, I32, narrow, widen
from .test_convolution import accumulator, sample, windows

STEPS = {"stride": (1, 2), "pad": (1, 1, 1, 1), "dilation": (1, 1)}


def cut(x, axis, count, order=None):
    size = list(x.shape)
    size[axis] //= count
    return [
        tosa.slice(x, [i * size[axis] * (a == axis) for a in range(len(size))], size)
        for i in order or range(count)
    ]


def grouped(rng, dtype, groups, channels, filters, spelling="last", order=None):
    """`spelling` cuts with the channels first or last, or has its weights apart."""
    result, zero_point = (I32, 3) if dtype == I8 else (dtype, 0)
    x = sample(rng, (2, 6, 7, groups * channels), dtype)
    w = sample(rng, (groups * filters, 3, 3, channels), dtype)
    bias = sample(rng, (groups * filters,), result)
    inputs = np.split(widen(x) - zero_point, groups, 3)
    sums = [
        sum(part @ own[:, *tap].T for tap, part in windows(inputs[at], (3, 3), **STEPS))
        for at, own in zip(
            order or range(groups), np.split(widen(w), groups), strict=True
        )
    ]
    wanted = narrow(np.concatenate(sums, 3) + widen(bias), result)

    def last(data, form, axis):
        return cut(form(data), axis, groups, order if axis else None)

    def first(data, form, axis):
        turned = form(data.transpose(0, 3, 1, 2).copy())
        return [tosa.transpose(y, (0, 2, 3, 1)) for y in cut(turned, axis // 3, groups)]

    slices = first if spelling == "first" else last
    images, weights = slices(x, tosa.argument, 3), slices(w, tosa.const, 0)
    biases = cut(tosa.const(bias), 0, groups)
    if spelling == "apart":
        weights, biases = (map(tosa.const, np.split(y, groups)) for y in (w, bias))
    points = [tosa.splat(point, (1,), dtype) for point in (zero_point, 0)]
    attributes = STEPS | {"acc_type": accumulator(dtype)}
    parts = [
        tosa.operation("conv2d", [*own, *points], sums[0].shape, result, **attributes)
        for own in zip(images, weights, biases, strict=True)
    ]
    return tosa.concat(parts, 3), wanted


@pytest.mark.parametrize(
    ("dtype", "groups", "channels", "filters", "spelling"),
    [
        (F16, 5, 8, 8, "last"),
        (F16, 3, 3, 5, "first"),
        (BF16, 2, 2, 37, "apart"),
        (F32, 256, 2, 1, "last"),
        (I8, 4, 16, 6, "apart"),
    ],
)
def test_one_dispatch(device, rng, dtype, groups, channels, filters, spelling):
    device.prefer("^conv<")
    run = device.expect([grouped(rng, dtype, groups, channels, filters, spelling)])
    assert run.count("grouped") == run.families.count("conv") == 1
    # An argument with its channels first must be transposed, once.
    assert run.families.count("move") == (spelling == "first")


@pytest.mark.parametrize("dtype", [F16, F32, I8])
def test_small_groups_are_multiplied_directly(device, rng, dtype):
    """Lines of channels hold several groups, one, or a part of one."""
    device.prefer("^depthwise<")
    sizes = [
        (8, 4, 4),
        (3, 4, 4),
        (6, 2, 1),
        (5, 2, 16),
        (7, 1, 2),
        (12, 4, 2),
        (3, 2, 2),
    ]
    sizes += [(3, 8, 8)] * (dtype != F32)
    run = device.expect([grouped(rng, dtype, *size) for size in sizes])
    assert run.families.count("depthwise") == len(sizes)


@pytest.mark.parametrize(
    ("dtype", "prefer"),
    [(F32, "^reduce<"), (F16, "last_arrival"), (I8, "split_k = atomic")],
)
def test_split_k(device, rng, dtype, prefer):
    device.prefer(prefer)
    run = device.expect(
        [grouped(rng, dtype, 2, 40, 3)], flags=device.with_compute_units(32)
    )
    assert run.count("grouped") == 1
    assert run.count(prefer.lstrip("^"))


def test_groups_out_of_order_stay_apart(device, rng):
    run = device.expect([grouped(rng, F32, 3, 4, 4, order=[0, 2, 1])])
    assert run.families.count("conv") == 3

"""Norms over groups of channels, between layers that store their channels last."""

import numpy as np
import pytest

from . import reference, samples, tosa
from .dtypes import F16, F32, epsilon, widen
from .test_fusion import number


def first(x):
    return tosa.transpose(x, (0, 3, 1, 2))


def last(x):
    return tosa.transpose(x, (0, 2, 3, 1))


def image(rng, shape, dtype):
    """Each channel has a mean of its own, so that a wrong group shows."""
    means = samples.uniform(rng, (shape[0], 1, 1, shape[3]), dtype, -4, 4)
    x = samples.uniform(rng, shape, dtype, -1, 1) + means
    return first(tosa.max_pool2d(x, (1, 2)))


def mean(rows):
    total = tosa.reduce_sum(rows, 2)
    return tosa.mul(total, number(1 / rows.shape[2], total))


def centred(x, groups):
    rows = tosa.reshape(x, (x.shape[0], groups, np.prod(x.shape[1:]) // groups))
    rows = rows if rows.dtype == F32 else tosa.cast(rows, F32)
    return tosa.sub(rows, mean(rows))


def normalized(rows, shape):
    variance = mean(tosa.mul(rows, rows))
    scale = tosa.rsqrt(tosa.add(variance, number(1e-5, variance)))
    return tosa.reshape(tosa.mul(rows, scale), shape)


def group_norm(rng, x, groups):
    """With a shift for each image, as a diffusion model has, and a SiLU."""
    y = normalized(centred(x, groups), x.shape)
    y = tosa.mul(y, samples.uniform(rng, (1, x.shape[1], 1, 1), F32, -2, 2))
    y = tosa.add(y, samples.uniform(rng, (*x.shape[:2], 1, 1), F32, -2, 2))
    y = y if x.dtype == F32 else tosa.cast(y, x.dtype)
    return tosa.mul(y, tosa.sigmoid(y))


def check(device, cases, **options):
    run = device.run(cases, **options)
    for case, got in zip(cases, run.results, strict=True):
        wanted = widen(reference.value(case))
        # Sums of f32 in another order are off by more than one rounding.
        limit = max(4 * epsilon(case.dtype), 1e-5) * np.abs(wanted).max()
        np.testing.assert_allclose(widen(got), wanted, rtol=0, atol=limit)
    return run.families


@pytest.mark.parametrize("dtype", [F16, F32])
@pytest.mark.parametrize(
    ("shape", "groups"),
    [
        ((2, 7, 10, 64), 32),
        ((1, 5, 8, 40), 4),
        ((3, 6, 6, 96), 3),
        ((2, 9, 4, 7), 1),
        ((1, 60, 51, 32), 4),
    ],
    ids=str,
)
def test_a_norm_is_one_row_kernel(device, rng, shape, groups, dtype):
    case = last(group_norm(rng, image(rng, shape, dtype), groups))
    assert check(device, [case]) == ["max_pool", "row"]


@pytest.mark.parametrize(
    ("shape", "groups"),
    [((1, 150, 151, 6), 2), ((1, 130, 131, 8), 2), ((2, 90, 101, 8), 1)],
    ids=["odd", "long", "whole"],
)
def test_a_norm_of_several_dispatches_has_no_move(device, rng, shape, groups):
    case = last(group_norm(rng, image(rng, shape, F16), groups))
    families = check(device, [case], flags=device.with_compute_units(32))
    assert "reduce" in families
    assert not {"move", "cast"} & set(families)


def test_rows_that_do_not_become_an_image_stay_one_kernel(device, rng):
    def rows(groups):
        return centred(image(rng, (2, 4, 7, 12), F32), groups)

    squared, scaled = rows(3), rows(1)
    peak = tosa.reduce_max(tosa.abs(scaled), 2)
    for case in (
        mean(tosa.mul(squared, squared)),
        tosa.mul(scaled, tosa.reciprocal(peak)),
    ):
        assert check(device, [case]).count("row") == 1


def test_what_depends_on_the_order_of_a_row_sees_the_exporters(device, rng):
    def cases(finish):
        x = image(rng, (2, 4, 7, 12), F32)
        rows = centred(x, 3)
        return finish(x, rows, normalized(rows, x.shape))

    def data(*shape):
        return samples.uniform(rng, shape, F32, -2, 2)

    finishes = [
        lambda x, rows, y: [last(y), rows],
        lambda x, rows, y: [last(tosa.add(y, x))],
        lambda x, rows, y: [last(tosa.mul(y, data(1, 1, 4, 1)))],
        lambda x, rows, y: [last(tosa.mul(y, data(1, 12, 4, 6)))],
        lambda x, rows, y: [tosa.reduce_sum(y, 3), tosa.reshape(y, (2, 12, 24))],
        lambda x, rows, y: [tosa.mul(tosa.reshape(y, (2, 8, 36)), data(1, 8, 1))],
    ]
    check(device, [case for finish in finishes for case in cases(finish)])

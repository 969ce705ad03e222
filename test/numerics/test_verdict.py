"""The checks must reject results that are only slightly wrong. No device is used."""

import numpy as np
import pytest

from . import dot_product_sets, reference, samples, tosa
from .dtypes import BF16, BOOL, E4M3, F16, F32, I32, bits, narrow
from .verdict import mismatch, statistical_mismatch


def f32(*values):
    return np.array(values, F32)


def stepped(case, steps):
    """The correct result, that many patterns further from zero."""
    right = reference.value(case)
    return (bits(right) + steps).view(right.dtype)


# The steps are worked out from the specification's formulas, not from bounds.py.
@pytest.mark.parametrize(
    ("case", "steps"),
    [
        (tosa.add(f32(1), f32(0.25)), 0),
        (tosa.reciprocal(f32(0.5)), 1),
        (tosa.rsqrt(f32(0.25)), 2),
        (tosa.erf(f32(20)), 5),
        (tosa.exp(f32(1)), 7),
        (tosa.exp(np.ones(1, F16)), 3),
        (tosa.log(f32(4)), 6),
        (tosa.sigmoid(f32(20)), 41),
        (tosa.tanh(f32(20)), 172),
        (tosa.sin(narrow([1.5703125], F16)), 100),
        (tosa.cos(narrow([2.0**-10], F16)), 32),
        (tosa.pow(f32(2), f32(3)), 18),
        (tosa.reduce_product(np.ones(9, F32), 0), 4),
        (tosa.reduce_sum(np.ones(8, F32), 0), 8),
        (tosa.reduce_sum(np.ones(512, BF16), 0), 2),
        (tosa.matmul(np.ones((1, 1, 4), F16), np.ones((1, 4, 1), F16), F32), 4),
        (tosa.maximum(f32(1), f32(2)), 0),
        (tosa.add(np.full(1, 2**30, I32), np.ones(1, I32)), 0),
    ],
    ids=repr,
)
def test_bounds_end_where_tosa_says(case, steps):
    assert mismatch(case, stepped(case, steps)) is None
    assert mismatch(case, stepped(case, steps + 1))


@pytest.mark.parametrize(
    ("case", "right", "wrong"),
    [
        (tosa.log(f32(-1)), np.nan, -np.inf),
        (tosa.log(f32(1e-40)), -np.inf, -88.02),
        (tosa.log(f32(1e-40)), -92.1034, -88.02),
        (tosa.tanh(f32(93.4)), 1, np.nan),
        (tosa.tanh(f32(-0.0)), -0.0, 0.0),
        (tosa.exp(f32(0)), 1, 1 + 2.0**-23),
        (tosa.exp(f32(1000)), np.inf, 3e38),
        (tosa.negate(f32(0)), -0.0, 0.0),
        (tosa.pow(f32(-2), f32(3)), -8, 8),
        (tosa.mul(f32(2.0**-100), f32(2.0**-30)), 0, 2.0**-129),
        (tosa.mul(f32(2.0**-100), f32(2.0**-25)), 2.0**-125, 0),
        (tosa.cast(f32(70000), F16), np.inf, 65504),
        (tosa.cast(f32(2049), F16), 2048, 2050),
        (tosa.cast(f32(2.0**-20), F16), 2.0**-20, 0),
        (tosa.cast(f32(464), E4M3), 448, np.nan),
        (tosa.cast(f32(465), E4M3), np.nan, 448),
        (tosa.cast(f32(2.5), I32), 2, 3),
        (tosa.cast(f32(3e9), I32), 2**31 - 1, -(2**31)),
        (tosa.cast(np.array([2**30 + 2**22 + 1], I32), BF16), 2**30 + 2**23, 2**30),
        (tosa.clamp(f32(np.nan), 1, 2, tosa.IGNORE), 1, np.nan),
        (tosa.reduce_max(f32(-np.inf), 0), -np.inf, np.finfo(F32).min),
        (tosa.reduce_max(f32(np.nan), 0, nan_mode=tosa.IGNORE), np.nan, -np.inf),
        (tosa.argmax(f32(np.nan, -np.inf), 0, tosa.IGNORE), 1, 0),
        (tosa.argmax(f32(np.inf, np.nan, np.nan), 0), 1, 2),
    ],
    ids=repr,
)
def test_special_values(case, right, wrong):
    assert mismatch(case, narrow(np.full(case.shape, right), case.dtype)) is None
    assert mismatch(case, narrow(np.full(case.shape, wrong), case.dtype))


def test_moves_keep_nan_payloads():
    case = tosa.reverse(f32(np.nan), 0)
    assert mismatch(case, stepped(case, 0)) is None
    assert mismatch(case, stepped(case, 1))


def test_true_is_one():
    case = tosa.logical_not(np.zeros(1, BOOL))
    assert mismatch(case, np.full(1, 0xFF, np.uint8).view(BOOL))


def test_exactness_sees_one_element_in_a_million():
    case = tosa.reduce_sum(np.ones(1_000_000, F32), 0)
    assert mismatch(case, f32(999_999)) is None
    assert mismatch(case, f32(999_999), exact=True)


def test_statistics_see_errors_that_each_element_may_have():
    case = tosa.matmul(np.ones((1, 32, 64), F32), np.ones((1, 64, 32), F32))
    # A step is two of TOSA's units. Each element may be off by 128 of those.
    assert mismatch(case, stepped(case, 6)) is None
    assert "mean square" in statistical_mismatch(case, stepped(case, 6), False)
    assert statistical_mismatch(case, stepped(case, 5), False) is None
    assert "biased" in statistical_mismatch(case, stepped(case, 1), True)
    assert statistical_mismatch(case, stepped(case, 0), True) is None


def test_f32_matmuls_may_not_use_f16_operands(rng):
    a, b = samples.uniform(rng, (2, 1, 64, 64), F32)
    rounded = [x.astype(F16).astype(F32) for x in (a, b)]
    assert mismatch(tosa.matmul(a, b), a @ b) is None
    assert mismatch(tosa.matmul(a, b), np.matmul(*rounded))


def test_a_complaint_names_the_case():
    case = tosa.add(f32(1, 2, 3), f32(1))
    assert mismatch(case, f32(2, 5, 5)) == (
        "add(3xf32, 1xf32) -> 3xf32: 2 of 3 wrong, first at [1]:"
        " got 5.0, wanted 3.0 within 1.19e-07, from 2.0, 1.0"
    )


def test_data_sets_follow_tosas_recurrence():
    multiplier = 41 * 0x705A5E75 % 2**32
    state = multiplier + 1
    for value in dot_product_sets.sequence(5, 100):
        sign = -1 if state >> 31 else 1
        assert value == pytest.approx(sign * (state % 2**31) / 2**31, rel=1e-6)
        state = (state * multiplier + 1) % 2**32

"""Element types that torch-mlir writes, although TOSA's profiles lack them."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from . import tosa
from .dtypes import BOOL, F16, F32, F64, I8, I16, I32, I64
from .printer import Verbatim


def any_integers(rng, shape, dtype):
    limits = np.iinfo(dtype)
    drawn = rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    drawn.flat[:2] = limits.min, limits.max
    return drawn


def test_booleans_as_numbers(device, rng):
    a, b = rng.random((9, 3)) < 0.5, rng.random((1, 3)) < 0.5
    a[:2] = [[False], [True]]
    b[0, :2] = False, True
    device.expect(
        [
            (tosa.add(a, b), a | b),
            (tosa.mul(a, b), a & b),
            (tosa.maximum(a, b), a | b),
            (tosa.minimum(a, b), a & b),
            (tosa.greater(a, b), a > b),
            (tosa.greater_equal(a, b), a >= b),
            (tosa.reduce_sum(a, 1), a.any(1, keepdims=True)),
            (tosa.reduce_product(a, 1), a.all(1, keepdims=True)),
            (tosa.argmax(tosa.cast(tosa.negate(a), I8), 1), a.argmin(1)),
        ]
    )


@pytest.mark.parametrize(
    ("operands", "result"),
    [(I8, I8), (I8, I16), (I8, I64), (I16, I16), (I16, I64), (I32, I64), (I64, I64)],
)
def test_integer_matmuls_wrap(device, rng, operands, result):
    cases = []
    for m, k, n in (1, 7, 5), (37, 130, 21):
        a = any_integers(rng, (2, m, k), operands)
        b = any_integers(rng, (2, k, n), operands)
        wanted = a.astype(I64) @ b.astype(I64)
        cases.append((tosa.matmul(a, b, result), wanted))
        cases.append(
            (tosa.cast(tosa.matmul(a, b, result), BOOL), wanted.astype(result) != 0)
        )
    device.expect(cases)


def test_a_wide_matmul_that_is_cast_back_is_one_gemm(device, rng):
    a, b = any_integers(rng, (1, 40, 50), I32), any_integers(rng, (1, 50, 60), I32)
    wide = tosa.reshape(tosa.matmul(a, b, I64), (40, 60))
    run = device.expect([(tosa.cast(wide, I32), (a @ b)[0])])
    assert run.families.count("matmul") == 1


@pytest.mark.parametrize("result", [I16, I32])
def test_i16_convolutions_wrap(device, rng, result):
    x, w = any_integers(rng, (2, 7, 6, 5), I16), any_integers(rng, (4, 3, 3, 5), I16)
    bias = any_integers(rng, 4, result)
    conv = tosa.conv2d(x, w, bias)
    conv.attributes["acc_type"] = Verbatim("i48")
    windows = sliding_window_view(x.astype(I64), (3, 3), (1, 2))
    device.expect(
        [(conv, np.einsum("nhwcyx,oyxc->nhwo", windows, w.astype(I64)) + bias)]
    )


@pytest.mark.parametrize("form", ["dense", "resource"])
def test_doubles(device, rng, form):
    x, w = rng.normal(size=(1, 5, 7)), rng.normal(size=(1, 7, 3))
    y = tosa.tanh(tosa.matmul(x, tosa.const(w, form)))
    bounds = {"min_val": Verbatim("-0.3 : f64"), "max_val": Verbatim("1.0e300 : f64")}
    clamped = tosa.operation("clamp", [y], y.shape, **bounds)
    wanted = np.tanh(x @ w).clip(-0.3)
    run = device.run([clamped, tosa.cast(clamped, F16)])
    np.testing.assert_allclose(run.results[0], wanted, atol=1e-5)
    np.testing.assert_allclose(run.results[1], wanted, atol=1e-3)


def test_a_threshold_in_f64_is_that_of_pytorch(device):
    """PyTorch rounds the scalar to f32, so 0.1 is not greater than 0.1."""
    x = np.array([0.1, np.nextafter(F32.type(0.1), 1), -1, np.nan], F32)
    above = tosa.greater(tosa.cast(x, F64), tosa.const(np.array([0.1])))
    assert len(device.expect([(above, [False, True, False, False])]).keys) == 1


def test_a_double_that_the_graph_narrows_may_overflow(device):
    narrowed = tosa.cast(tosa.const(np.array([1e-60, -1e300, 0.1])), F32)
    device.expect([(narrowed, [0, -np.inf, 0.1])])


def test_extreme_doubles_stay_finite_and_nonzero(device):
    x = np.array([0.0, 1.0])
    masked = tosa.mul(x, tosa.const(np.array([np.finfo(F64).min])))
    inverse = tosa.reciprocal(tosa.add(x, tosa.const(np.array([1e-300]))))
    run = device.run([masked, tosa.mul(x, inverse)])
    assert run.results[0].tolist() == [0, np.finfo(F32).min]
    np.testing.assert_allclose(run.results[1], [0, 1], rtol=1e-6)

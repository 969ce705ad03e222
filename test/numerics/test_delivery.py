"""Tiles that reach shared memory by asynchronous copies. All sums are exact."""

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import BF16, F16, F32, I8, I32
from .test_attention import attention, check_close
from .test_convolution import SAME, SKEWED, check, conv, matmul, transposed
from .test_matmul import exact_matmuls, operands


@pytest.fixture(autouse=True)
def only_for_sm_80(device, target):
    if target != "sm_80":
        pytest.skip("only --target=sm_80 is sure to offer asynchronous copies")
    device.prefer("delivery = async_copy")


def require_copies(run, count):
    assert run.count("delivery = async_copy") == count, run.keys


@pytest.mark.parametrize(("dtype", "result"), [(F16, F16), (BF16, F32), (F32, F32)])
def test_matmuls(device, rng, dtype, result):
    shapes = [
        # Fewer steps than stages, and the last one ragged.
        (2, 37, 40, 8),
        (1, 65, 72, 72),
        # A flat tile, a split k, and then each larger tile.
        (1, 13, 264, 200),
        (1, 24, 24, 4104),
        (1, 600, 584, 264),
        (1, 1000, 712, 40),
        (1, 1200, 1224, 520),
    ]
    run = device.check(exact_matmuls(rng, shapes, dtype, result), exact=True)
    require_copies(run, len(shapes))


def test_what_lies_past_k_is_not_multiplied(device, rng):
    a, b = operands(rng, (2, 37, 40, 24), F16)
    a[0, 1, 0] = a[1, 0, 0] = b[1, 0, :3] = np.inf
    require_copies(device.check([tosa.matmul(a, b, F32)], exact=True), 1)


def test_integer_matmuls(device, rng):
    cases = [
        matmul(rng, I8, (2, 520, 45, 80), zero_points)
        for zero_points in [(0, 0), (-128, 0), (0, 5), (127, -128)]
    ]
    cases.append(matmul(rng, I8, (1, 1200, 1224, 400)))
    require_copies(check(device, cases), len(cases))


@pytest.mark.parametrize(
    ("mode", "points"),
    [
        ((F16, F16), (0, 0)),
        ((BF16, BF16), (0, 0)),
        ((F32, F32), (0, 0)),
        ((I8, I32), (0, 0)),
        ((I8, I32), (-128, 7)),
    ],
)
def test_padding_stands_for_zero(device, rng, mode, points):
    cases = [
        conv(rng, mode, (2, 9, 11, 16), (21, 3, 2), SKEWED, points),
        conv(rng, mode, (1, 3, 3, 256), (8, 3, 3), SAME, points),
        conv(rng, mode, (4, 57, 56, 48), (136, 3, 3), SAME, points),
        transposed(rng, mode, (2, 4, 3, 16), (7, 3, 4), (2, 3), (-1, 2, 1, -3), points),
    ]
    require_copies(check(device, cases), len(cases))


@pytest.mark.parametrize("dtype", [F16, BF16])
@pytest.mark.parametrize(
    ("batch", "m", "n", "k", "width"),
    [(3, 37, 45, 24, 40), (24, 197, 197, 64, 64), (2, 70, 1100, 128, 128)],
)
def test_attention(device, rng, dtype, batch, m, n, k, width):
    query, keys = (samples.uniform(rng, (batch, rows, k), dtype) for rows in (m, n))
    values = samples.uniform(rng, (batch, n, width), dtype)
    require_copies(check_close(device, attention(query, keys, values)), 1)

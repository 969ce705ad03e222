"""GEMMs whose rhs is packed as fragments. Unless said, the sums are exact."""

import re

import numpy as np
import pytest

from . import samples, tosa, verdict
from .dtypes import BF16, F16, F32
from .test_convolution import SAME, SKEWED, check, conv, steps
from .test_matmul import operands


@pytest.fixture(autouse=True)
def _only_with_known_fragments(device):
    if not device.knows_fragments():
        pytest.skip("needs matrix units whose fragments are known, as NVIDIA's are")
    device.prefer("rhs_fragments")


def as_weights(b):
    """A constant that is stored as [n, k]."""
    return tosa.transpose(tosa.const(np.ascontiguousarray(b.swapaxes(1, 2))), (0, 2, 1))


@pytest.mark.parametrize(
    "tiling",
    [
        "tile_m = 96",
        "tile_m = 80",
        "tile_m = 48",
        "tile_n = 96",
        "tile_m = 16",
        "tile_n = 16",
    ],
)
@pytest.mark.parametrize(("dtype", "result"), [(F16, F16), (BF16, F32)])
def test_ragged_tiles(device, rng, dtype, result, tiling):
    device.prefer(f"{tiling},.*rhs_fragments")
    cases = []
    for shape in [(1, 1203, 776, 120), (3, 397, 717, 77), (2, 960, 768, 16)]:
        a, b = operands(rng, shape, dtype)
        addend = samples.small_integers(rng, (1, *shape[1:3]), result)
        cases.append(tosa.matmul(a, b, result))
        cases.append(tosa.add(tosa.matmul(a, as_weights(b), result), addend))
    run = device.check(cases, exact=True)
    assert sum(tiling in key and "rhs_fragments" in key for key in run.keys) == len(
        cases
    )


@pytest.mark.parametrize("m", [128, 112, 64, 48])
def test_the_widest_tiles(device, rng, m):
    if device.has_warpgroups():
        pytest.skip("warpgroup MMA takes their place")
    tile = f"tile_m = {m}, tile_n = 256, tile_k = 64, workers_m = 1,"
    device.prefer(tile)
    a, b = operands(rng, (2, 1531, 1021, 200), F16)
    addend = samples.small_integers(rng, (1, 1531, 1021), F16)
    case = tosa.add(tosa.matmul(a, as_weights(b), F16), addend)
    assert device.check([case], exact=True).count(tile)
    pair = conv(rng, (F16, F16), (3, 41, 37, 24), (504, 3, 3), SAME)
    assert check(device, [pair]).count(tile)


@pytest.mark.parametrize("n", [1031, 1030])
def test_long_rows_that_are_not_aligned(device, rng, n):
    device.prefer("tile_n = 128,.*rhs_fragments")
    a, b = operands(rng, (2, 397, n, 40), F16)
    bias = samples.small_integers(rng, (1, 1, n), F32)
    case = tosa.cast(tosa.add(tosa.matmul(a, as_weights(b), F32), bias), F16)
    assert device.check([case], exact=True).count("alignment_n = 1")
    pair = conv(rng, (F16, F16), (3, 19, 17, 8), (n, 3, 3), SAME)
    assert check(device, [pair]).count("alignment_n = 1")


@pytest.mark.parametrize(
    "tile", ["192, tile_n = 64", "128, tile_n = 32", "64, tile_n = 16"]
)
def test_a_lhs_of_fragments(device, rng, tile):
    """Ragged in every direction, with lines that are aligned or not."""
    device.prefer(f"tile_m = {tile},.*lhs_fragments")
    n = int(tile.split()[-1])
    cases = []
    for shape in [(1, 9901, n - 2, 77), (2, 5003, n, 96), (1, 9500, 2 * n - 5, 20)]:
        a, b = operands(rng, shape, F16)
        a[0, 3, -1] = np.inf
        cases.append(tosa.matmul(a, as_weights(np.abs(b) + 1), F16))
    assert device.check(cases, exact=True).count("lhs_fragments") == len(cases)
    pairs = [
        conv(rng, (F16, F16), (3, 61, 59, 3), (n, 3, 3), SAME),
        conv(rng, (F16, F16), (3, 61, 59, 24), (n - 1, 3, 3), SAME),
        conv(rng, (F16, F16), (3, 121, 123, 3), (n, 7, 7), steps((2, 2), (3, 3, 3, 3))),
    ]
    assert check(device, pairs).count("lhs_fragments") == len(pairs)


def test_weights_are_packed_on_loading(device, rng):
    a, b = operands(rng, (1, 300, 200, 328), F16)
    run = device.check([tosa.matmul(a, as_weights(b), F16)], exact=True)
    assert run.count("rhs_fragments") == 1
    assert "pack_fragments" not in run.families


def test_a_rhs_inside_another_tensor(device, rng):
    a = samples.small_integers(rng, (6, 260, 64), F16)
    b = tosa.slice(
        samples.small_integers(rng, (6, 80, 128), F16), (0, 8, 16), (6, 64, 96)
    )
    run = device.check([tosa.matmul(a, b)], exact=True)
    assert "pack_fragments" in run.families
    assert "move" not in run.families


@pytest.mark.parametrize(
    "in_kernel", [True, False], ids=["last_arrival", "second_pass"]
)
def test_split_k(device, rng, in_kernel):
    a, b = operands(rng, (2, 20, 72, 9001), F16)
    case = tosa.abs(tosa.matmul(a, as_weights(b), F32))
    # The first pass of two has no epilogue.
    key = next(
        key
        for keys in device.candidates([case])
        for key in keys
        if "rhs_fragments" in key
        and ("last_arrival" in key if in_kernel else "epilogue" not in key)
    )
    device.prefer(f"^{re.escape(key)}$")
    assert key in device.check([case], exact=True, flags=["--runs=2"]).keys


def test_padding_meets_no_infinity(device):
    a, b = np.ones((1, 32, 40), F16), np.ones((1, 40, 24), F16)
    a[0, 5, 39] = b[0, 39, 23] = np.inf
    run = device.check([tosa.matmul(a, as_weights(b), F16)], exact=True)
    assert run.count("rhs_fragments")


@pytest.mark.parametrize("dtype", [F16, BF16])
def test_convolutions(device, rng, dtype):
    mode = (dtype, dtype)
    pairs = [
        conv(rng, mode, (3, 19, 17, 64), (136, 3, 3), SAME),
        conv(rng, mode, (8, 21, 23, 20), (37, 3, 2), SKEWED, biases=1),
        conv(rng, mode, (2, 31, 31, 3), (24, 7, 7), steps((2, 2), (3, 3, 3, 3))),
    ]
    assert check(device, pairs).count("rhs_fragments") == len(pairs)


def test_positive_sums_do_not_drift(device, rng):
    a, b = (
        samples.uniform(rng, (1, *s), F16, 0.5, 1.5)
        for s in [(2048, 2048), (2048, 512)]
    )
    device.prefer("tile_m = 48, tile_n = 128.*rhs_fragments")
    case = tosa.matmul(a, b, F32)
    run = device.check([case])
    assert run.count("rhs_fragments")
    run.require([verdict.statistical_mismatch(case, run.results[0], unbiased=False)])

"""A matmul dequantises its weights as it reads them, rounding as the graph does."""

import pytest

from . import samples, tosa
from .dtypes import BF16, E4M3, E5M2, F16, F32, I8, I32

# Few rows are a GEMV, and many are tiles.
ROWS = [1, 5, 70]


def dequantized(rng, stored, dtype, group, zero_point=None, form=tosa.const):
    """[1, k, n] from `stored`, which is [n, k]. `zero_point` is its own type."""
    n, k = stored.shape
    shape = (n, k // group, 1)
    weights = tosa.reshape(form(stored), (n, k // group, group))
    if zero_point == I32:
        zeros = tosa.cast(form(rng.integers(-3, 4, shape, I8)), I32)
        weights = tosa.sub(tosa.cast(weights, I32), zeros)
    weights = tosa.cast(weights, dtype)
    if zero_point == I8:
        weights = tosa.sub(
            weights, tosa.cast(form(rng.integers(-3, 4, shape, I8)), dtype)
        )
    weights = tosa.mul(weights, form(samples.uniform(rng, shape, dtype, 0.01, 0.1)))
    return tosa.transpose(tosa.reshape(weights, (1, n, k)), (0, 2, 1))


def check(device, rng, rows, *all_weights):
    cases = [
        tosa.matmul(samples.uniform(rng, (1, rows, w.shape[1]), w.dtype), w, F32)
        for w in all_weights
    ]
    run = device.check(cases)
    assert run.count("dequantize") == len(cases)
    assert not {"elementwise", "cast", "move"} & {*run.families}
    return run


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize(
    ("low", "high", "dtype", "group", "zero_point"),
    [
        (-8, 7, F16, 32, None),
        (0, 15, F16, 16, I8),
        (-8, 7, BF16, 96, I32),
        (-128, 127, F16, 288, I8),
        (-128, 127, F32, 9, None),
    ],
)
def test_integers(device, rng, rows, low, high, dtype, group, zero_point):
    stored = rng.integers(low, high, (45, 288), I8, endpoint=True)
    run = check(device, rng, rows, dequantized(rng, stored, dtype, group, zero_point))
    assert run.count("nibbles") == (high < 16)


@pytest.mark.parametrize("rows", ROWS)
def test_fp8(device, rng, rows):
    def weights(stored, dtype):
        return dequantized(
            rng, samples.uniform(rng, (40, 128), stored, -9, 9), dtype, 64
        )

    check(device, rng, rows, weights(E4M3, F16), weights(E5M2, BF16))


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("form", [tosa.const, tosa.argument])
def test_weights_stored_by_row(device, rng, rows, form):
    """[k, n], with a scale for each column, or for each group of k as well."""

    def weights(k, n, group):
        stored = form(rng.integers(-8, 8, (k // group, group, n), I8))
        scales = form(samples.uniform(rng, (k // group, 1, n), F16, 0.01, 0.1))
        return tosa.reshape(tosa.mul(tosa.cast(stored, F16), scales), (1, k, n))

    check(device, rng, rows, weights(128, 48, 32), weights(77, 35, 77))


def test_scales_in_f32_and_an_offset(device, rng):
    stored = tosa.const(rng.integers(0, 16, (1, 64, 24), I8))
    scales, offsets = map(tosa.const, samples.uniform(rng, (2, 1, 1, 24), F32))
    wide = tosa.add(tosa.mul(tosa.cast(stored, F32), scales), offsets)
    check(device, rng, 2, tosa.cast(wide, F16))


def test_widened_floats(device, rng):
    check(device, rng, 2, tosa.cast(samples.uniform(rng, (1, 70, 33), F16), F32))


def test_one_value_past_four_bits_is_kept(device, rng):
    stored = rng.integers(-8, 8, (64, 128), I8)
    stored[-1, -1] = 8
    assert not check(device, rng, 1, dequantized(rng, stored, F16, 32)).count("nibbles")


@pytest.mark.parametrize("rows", [1, 300])
def test_four_bits_stay_packed_on_the_device(device, rng, rows):
    def held(low, high):
        stored = rng.integers(low, high, (512, 1024), I8)
        weights = dequantized(rng, stored, F16, 128)
        x = samples.uniform(rng, (1, rows, 1024), F16)
        product = tosa.matmul(x, weights, F16)
        device.check([product])
        # The device may not hold the arena's room for a result, so that is small.
        report = device.run([tosa.reduce_max(product, 2)]).report
        return report["device_bytes"] - report["arena_bytes"]

    weights = 512 * 1024
    assert held(-8, 8) < 0.6 * weights
    assert weights < held(-128, 128) < 1.1 * weights


@pytest.mark.parametrize(
    "tiling", ["256, tile_n = 128", "128, tile_n = 256", "64, tile_n = 64"]
)
def test_warpgroups_decode(device, rng, tiling):
    if not device.has_warpgroups():
        pytest.skip("the target has no warpgroup MMA")
    device.prefer(f"^matmul_warpgroup<.*tile_m = {tiling},")
    cases = [
        tosa.matmul(
            samples.uniform(rng, (1, 700, k), dtype),
            dequantized(rng, rng.integers(-high, high, (300, k), I8), dtype, group),
            dtype,
        )
        for k, high, dtype, group in [
            (1056, 8, F16, 32),
            (520, 100, F16, 520),
            (256, 8, BF16, 16),
        ]
    ]
    assert device.check(cases).count("decodes") == 3

"""The kernels that only sm_90a has. Unless said, the sums are exact in any order."""

import re

import numpy as np
import pytest

from . import dot_product_sets, samples, tosa, verdict
from .dtypes import BF16, E4M3, E5M2, F16, F32, I8, I32, narrow
from .test_attention import attention, check_close, softmax
from .test_convolution import SAME, SKEWED, check, conv, steps
from .test_matmul import exact_matmuls, operands


@pytest.fixture(autouse=True)
def _only_on_hopper(device):
    if not device.has_warpgroups():
        pytest.skip("needs --device=cuda on an sm_90a card")
    device.prefer("_warpgroup<")


def stored_transposed(x):
    """The same matrices, stored with their axes swapped."""
    return tosa.transpose(np.ascontiguousarray(x.swapaxes(1, 2)), (0, 2, 1))


# With few SMs, a workgroup takes many tiles, and they are large.
@pytest.mark.parametrize("sms", [2, 14, 132])
@pytest.mark.parametrize(("dtype", "result"), [(F16, F16), (F16, F32), (BF16, F32)])
def test_ragged_tiles(device, rng, dtype, result, sms):
    cases = []
    for shape in [(1, 650, 776, 328), (3, 197, 200, 72), (1, 9, 1048, 520)]:
        a, b = operands(rng, shape, dtype)
        addend = samples.small_integers(rng, (1, 1, shape[2]), result)
        cases.append(tosa.matmul(a, b, result))
        cases.append(tosa.add(tosa.matmul(a, stored_transposed(b), result), addend))
    a, b = operands(rng, (2, 131, 333, 64), dtype)
    cases.append(tosa.matmul(a, stored_transposed(b), result))
    run = device.check(cases, exact=True, flags=device.with_compute_units(sms))
    assert run.count("matmul_warpgroup") == len(cases)


@pytest.mark.parametrize(("dtype", "result"), [(I8, I32), (E4M3, F16), (E5M2, F16)])
def test_bytes(device, rng, dtype, result):
    a, b = operands(rng, (2, 520, 1000, 400), dtype)
    cases = [tosa.matmul(a, b, result), tosa.matmul(a, stored_transposed(b), result)]
    run = device.check(cases, exact=True)
    assert (run.count("matmul_warpgroup"), run.count("move")) == (2, 1)


@pytest.mark.parametrize("sms", [6, 12])
def test_a_small_rhs_stays_in_shared_memory(device, rng, sms):
    device.prefer("stationary_rhs")
    point = steps((1, 1))
    pairs = [
        conv(rng, (F16, F16), (3, 41, 39, 24), (184, 1, 1), point),
        conv(rng, (F16, F16), (3, 41, 39, 136), (40, 1, 1), point),
        conv(rng, (F16, F16), (3, 41, 39, 32), (64, 2, 2), point),
    ]
    run = check(device, pairs, flags=device.with_compute_units(sms))
    assert run.count("stationary_rhs") == len(pairs)


def test_rows_that_are_not_aligned(device, rng):
    large, small = exact_matmuls(rng, [(2, 301, 333, 203), (1, 99, 101, 103)], F16, F16)
    assert device.check([large, small], exact=True).count("matmul_warpgroup") == 2


@pytest.mark.parametrize("result", [F16, F32])
@pytest.mark.parametrize(
    "tiling",
    ["144,.*destination = tma", "160,.*destination = tma", "160,.*transposed, [^d]"],
)
def test_tiles_narrowed_to_fill_a_wave(device, rng, tiling, result):
    """The epilogue fetches its operands ahead, by column and by element."""
    device.prefer(f"^matmul_warpgroup<.*tile_n = {tiling}")
    a, b = operands(rng, (1, 380, 568, 72), F16)
    bias = samples.small_integers(rng, (1, 1, 568), F32)
    y = tosa.add(tosa.matmul(a, stored_transposed(b), F32), bias)
    y = y if result == F32 else tosa.cast(y, result)
    y = tosa.add(y, samples.small_integers(rng, (1, 380, 568), result))
    run = device.check([y], exact=True, flags=device.with_compute_units(12))
    assert run.count(f"tile_n = {tiling[:3]}") == run.count("per_column") == 1


@pytest.mark.parametrize("n", [1031, 1030])
@pytest.mark.parametrize("sms", [4, 132])
def test_long_rows_that_are_not_aligned(device, rng, n, sms):
    flags = device.with_compute_units(sms)
    a, b = operands(rng, (2, 397, n, 72), F16)
    bias = samples.small_integers(rng, (1, 1, n), F32)
    case = tosa.cast(tosa.add(tosa.matmul(a, stored_transposed(b), F32), bias), F16)
    assert device.check([case], exact=True, flags=flags).count(" alignment = 1,")
    pair = conv(rng, (F16, F16), (3, 19, 17, 64), (n, 3, 3), SAME)
    assert check(device, [pair], flags=flags).count(" alignment = 1,")


def test_operands_inside_other_tensors(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F16)

    heads = tosa.transpose(data(2, 70, 3, 64), (0, 2, 1, 3))
    window = tosa.slice(data(6, 80, 128), (0, 8, 16), (6, 64, 96))
    shared = tosa.tile(data(1, 64, 96), (6, 1, 1))
    cases = [tosa.matmul(tosa.reshape(heads, (6, 70, 64)), b) for b in (window, shared)]
    assert device.check(cases, exact=True).count("matmul_warpgroup")

    backwards = [tosa.reverse(data(6, 96, 64), 1), tosa.reverse(data(6, 64, 96), 1)]
    run = device.check([tosa.matmul(*backwards)], exact=True)
    assert (run.count("matmul_warpgroup"), run.count("move")) == (1, 2)


@pytest.mark.parametrize(("dtype", "result"), [(F16, F32), (I8, I32)])
def test_split_k(device, rng, dtype, result):
    cases = []
    shapes = [(1, 500, 1000, k) for k in (4104, 9008)]
    for shape in [*shapes, (1, 60, 72, 20_016), (2, 300, 520, 16_400)]:
        a, b = operands(rng, shape, dtype)
        cases.append(tosa.abs(tosa.matmul(a, stored_transposed(b), result)))
    # The second run must not find the semaphores of the first.
    device.prefer("split_k = relay")
    flags = ["--runs=2", *device.with_compute_units(132)]
    run = device.check(cases, exact=True, guards=False, flags=flags)
    assert run.count("relay")
    device.prefer("^reduce<|split_k = relay")
    run = device.check(cases, exact=True, flags=["--target=sm_90a"])
    assert not run.count("relay")
    assert run.count("matmul_warpgroup")
    assert "reduce" in run.families


# The tiles fill less than one wave, between one and two, and many.
@pytest.mark.parametrize("sms", [132, 46, 10])
@pytest.mark.parametrize(
    "cluster",
    ["stages = [0-9]+, transposed", "cluster = 2"],
    ids=["alone", "clustered"],
)
@pytest.mark.parametrize(("dtype", "result"), [(F16, F16), (BF16, F32), (I8, I32)])
def test_stream_k(device, rng, dtype, result, cluster, sms):
    a, b = operands(rng, (1, 1130, 1048, 4112), dtype)
    product = tosa.matmul(a, stored_transposed(b), result)
    device.prefer(f"{cluster}.*stream_k")
    # The second run must not find the semaphores of the first.
    flags = ["--runs=2", *device.with_compute_units(sms)]
    run = device.check([tosa.abs(product)], exact=True, guards=False, flags=flags)
    assert any(re.search(f"{cluster}.*stream_k", key) for key in run.keys)


@pytest.mark.parametrize("sms", [4, 132])
def test_tma_stores_an_epilogues_results(device, rng, sms):
    device.prefer("destination = tma")
    flags = device.with_compute_units(sms)
    a, b = operands(rng, (2, 333, 200, 72), F16)
    bias = samples.small_integers(rng, (1, 1, 200), F32)
    residual = samples.small_integers(rng, (2, 333, 200), F16)
    cases = [
        tosa.add(tosa.cast(tosa.add(tosa.matmul(a, b, F32), bias), F16), residual),
        tosa.cast(tosa.abs(tosa.matmul(a.copy(), b, F16)), F32),
    ]
    run = device.check(cases, exact=True, flags=flags)
    assert run.count("destination = tma") == len(run.keys) == len(cases)
    pair = conv(rng, (F16, F16), (3, 19, 17, 64), (136, 3, 3), SAME)
    assert check(device, [pair], flags=flags).count("destination = tma")


@pytest.mark.parametrize("mode", [(F16, F16), (BF16, BF16), (I8, I32)], ids=str)
@pytest.mark.parametrize("sms", [4, 132])
def test_convolutions(device, rng, mode, sms):
    volume = steps((1, 2, 1), (1, 0, 0, 1, 2, 2), (2, 1, 1))
    pairs = [
        conv(rng, mode, (3, 19, 17, 64), (136, 3, 3), SAME),
        conv(rng, mode, (2, 21, 23, 144), (37, 3, 2), SKEWED, biases=1),
        conv(rng, mode, (5, 13, 13, 48), (64, 1, 1), steps((2, 2))),
        conv(rng, mode, (2, 6, 5, 9, 80), (40, 2, 2, 3), volume),
        conv(rng, mode, (1, 7, 7, 528), (64, 3, 3), SAME),
        conv(rng, mode, (2, 12, 12, 67), (72, 3, 3), SAME),
    ]
    run = check(device, pairs, flags=device.with_compute_units(sms))
    assert run.count("conv_warpgroup") == len(pairs)


@pytest.mark.parametrize(("dtype", "result"), [(F32, F32), (E4M3, F16), (E5M2, F16)])
@pytest.mark.parametrize("shape", [(1, 1024, 1024, 256), (1, 257, 259, 4101)], ids=str)
def test_tosas_data_sets(device, dtype, result, shape):
    batch, m, n, k = shape
    cases = [
        tosa.matmul(
            dot_product_sets.operand(s, 0, (batch, m, k), 2, dtype, result),
            dot_product_sets.operand(s, 1, (batch, k, n), 1, dtype, result),
            result,
        )
        for s in dot_product_sets.SETS
    ]
    run = device.check(cases)
    assert run.count("matmul_warpgroup") == len(cases)
    run.require(
        verdict.statistical_mismatch(case, got, s in dot_product_sets.UNBIASED_SETS)
        for s, (case, got) in enumerate(zip(cases, run.results, strict=True))
    )


@pytest.mark.parametrize(("dtype", "result"), [(F32, F32), (F16, F32), (E4M3, F16)])
def test_positive_sums_do_not_drift(device, rng, dtype, result):
    def positive(rng, shape, dtype):
        return samples.uniform(rng, shape, dtype, 0.5, 1.5)

    cases = [
        tosa.matmul(*operands(rng, shape, dtype, positive), result)
        for shape in [(1, 1024, 1024, 256), (1, 256, 256, 8192)]
    ]
    run = device.check(cases)
    assert run.count("matmul_warpgroup") == len(cases)
    run.require(
        verdict.statistical_mismatch(case, got, unbiased=False)
        for case, got in zip(cases, run.results, strict=True)
    )


def test_fp8_to_f32_keeps_more_bits_than_warpgroups_do(device, rng):
    a, b = operands(rng, (1, 1024, 1024, 256), E4M3, samples.uniform)
    assert not device.check([tosa.matmul(a, b, F32)]).count("matmul_warpgroup")


@pytest.mark.parametrize("exponent", [-120, -149])
def test_bf16x3_keeps_the_bits_of_tiny_numbers(device, rng, exponent):
    a = narrow(rng.uniform(1, 2, (1, 1024, 256)) * 2.0**exponent, F32)
    b = narrow(rng.uniform(1, 2, (1, 256, 1024)) * 2.0**100, F32)
    case = tosa.matmul(a, b)
    run = device.check([case], reaches="bf16x3_split")
    if exponent > -126:  # Subnormals are held to the bound alone.
        got = run.results[0]
        run.require([verdict.statistical_mismatch(case, got, unbiased=False)])


def test_bf16x3_treats_infinities_as_f32_does(device):
    largest = np.finfo(F32).max
    values = [0, 1, 1 + 2**-10, 1 + 2**-20, 2**-126, 2**-140, largest, np.inf]
    values = narrow([*values, *np.negative(values), np.nan], F32)
    # Every pair meets, in a sum with no other product.
    a, b = np.zeros((1, 1024, 256), F32), np.zeros((1, 256, 1024), F32)
    a[0, : values.size, 7] = b[0, 7, : values.size] = values
    run = device.run([tosa.matmul(a, b)])
    assert "bf16x3_split" in run.families
    wanted = a[0, :, 7, None] * b[0, 7]
    special = ~np.isfinite(a[0, :, 7, None]) | ~np.isfinite(b[0, 7])
    got = run.results[0][0]
    np.testing.assert_array_equal(got[special], wanted[special])
    assert not np.isnan(got[~special]).any()
    assert (got[6, 6], got[6, 14], got[6, 1]) == (np.inf, -np.inf, largest)


def test_f32_convolution(device, rng):
    pair = conv(rng, (F32, F32), (4, 24, 24, 100), (136, 3, 3), SAME)
    run = check(device, [pair])
    assert (run.count("bf16x3_split"), run.count("conv_warpgroup")) == (2, 1)


@pytest.mark.parametrize("dtype", [F16, BF16])
@pytest.mark.parametrize("biased", [False, True])
@pytest.mark.parametrize(
    ("sms", "batch", "m", "n", "k", "width"),
    [
        (2, 5, 197, 197, 64, 64),
        (132, 2, 70, 256, 80, 128),
        (2, 3, 130, 240, 128, 104),
        (132, 2, 65, 700, 40, 64),
        (2, 2, 200, 512, 128, 128),
    ],
)
def test_attention(device, rng, dtype, biased, sms, batch, m, n, k, width):
    query = samples.uniform(rng, (batch, m, k), dtype)
    keys = samples.uniform(rng, (batch, n, k), dtype)
    values = samples.uniform(rng, (batch, n, width), dtype)
    bias = samples.uniform(rng, (1, m, n), F32, -4, 4)
    case = attention(
        query, keys, values, lambda x: softmax(tosa.add(x, bias) if biased else x)
    )
    run = check_close(device, case, flags=device.with_compute_units(sms))
    assert run.count("attention_warpgroup") == 1
    assert {*run.families} <= {"attention", "attention_combine", "mask_summary"}

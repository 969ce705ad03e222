"""TOSA 1.1's operators on microscaled tensors."""

import numpy as np
import pytest

from . import blocks, tosa
from .blocks import BLOCK, ELEMENTS
from .dtypes import BF16, E2M1, E4M3, E5M2, E8M0, F32, MXINT8, bits, narrow, normal_max

each_height = pytest.mark.parametrize("many_rows", [False, True], ids=["few", "many"])


def ladder(dtype):
    """The format's finite magnitudes, by their codes."""
    half = blocks.from_codes(np.arange(blocks.code_count(dtype) // 2), dtype)
    magnitudes = blocks.values(half)
    return magnitudes[np.isfinite(magnitudes)]


def quantize(x, dtype):
    """The specification's scale for each block, and the nearest elements."""
    steps = ladder(dtype)
    limit = steps[-1] + (steps[-1] - steps[-2]) / 2
    x = x.astype(np.float64)
    largest = np.abs(x).reshape(*x.shape[:-1], -1, BLOCK).max(-1)
    ratio = np.log2(largest / limit)
    exponent = np.ceil(ratio) if dtype == E4M3 else np.floor(ratio) + 1
    scale = np.where(np.isfinite(largest), 2.0 ** exponent.clip(-127, 127), np.nan)
    scaled = np.nan_to_num(x / scale.repeat(BLOCK, -1))
    # Halfway between two codes, the even one wins.
    code = np.rint(np.interp(np.abs(scaled), steps, np.arange(len(steps))))
    return np.copysign(steps[code.astype(int)], scaled), scale


def operand(rng, shape, dtype, exponents=(-6, 6)):
    data = blocks.from_codes(rng.integers(0, blocks.code_count(dtype), shape), dtype)
    bits(data)[~np.isfinite(blocks.values(data))] = 1
    scales = 127 + rng.integers(*exponents, (*shape[:-1], shape[-1] // BLOCK))
    return data, blocks.from_codes(scales, E8M0)


def gemm(a, b, constant=False):
    wanted, size = blocks.dot(blocks.dequantize(*a), blocks.dequantize(*b))
    weights = map(tosa.const, b) if constant else b
    return blocks.matmul(*a, *weights), wanted, 2.0**-11 * size


def test_cast_from_every_code_and_scale(device):
    cases = []
    for dtype in ELEMENTS:
        codes = np.arange(256) % blocks.code_count(dtype)
        data = blocks.from_codes(np.tile(codes, (256, 1)), dtype)
        scales = blocks.from_codes(np.arange(256)[:, None].repeat(8, 1), E8M0)
        for plain in F32, BF16:
            wanted = narrow(blocks.dequantize(data, scales), plain).astype(np.float64)
            cases.append((blocks.cast_from(data, scales, plain), wanted, 0))
    blocks.check(device, cases)


@pytest.mark.parametrize("plain", [F32, BF16])
def test_cast_to(device, rng, plain):
    results, wanted = [], []
    for dtype in ELEMENTS:
        steps = ladder(dtype)
        x = rng.standard_normal((3, 97, BLOCK))
        x[0] *= 2.0 ** rng.integers(-145, 125, (97, 1))
        # Ties between elements, and blocks around the edge between two scales.
        x[1] = rng.choice((steps[:-1] + steps[1:]) / 2, (97, BLOCK)) * np.sign(x[1])
        x[1, :3, 7] = steps[-1] + (steps[-1] - steps[-2]) * np.array([0.25, 0.5, 0.75])
        x[2, 0] = 0
        x[2, 4, 0] = normal_max(plain)
        x[2, 1:4, 30] = np.nan, -np.inf, 3e38
        x = narrow(x.reshape(3, -1), plain)
        results += blocks.cast_to(x, dtype)
        wanted += quantize(x, dtype)

    run = device.run(results)
    run.require(
        blocks.complaint(tensor, blocks.values(got), expected, 0)
        for tensor, got, expected in zip(results, run.results, wanted, strict=True)
    )


@each_height
def test_matmul_of_each_type(device, target, rng, many_rows):
    m = 19 if many_rows else 2
    variant = blocks.variant_for(device, target, many_rows)
    cases = [
        gemm(operand(rng, (1, m, 96), dtype), operand(rng, (1, 7, 96), dtype))
        for dtype in ELEMENTS
    ]
    assert blocks.variants(blocks.check(device, cases)) == {variant}


def test_matmul_batches_and_broadcasts(device, rng):
    a = operand(rng, (3, 2, 64), E4M3)
    cases = [gemm(a, operand(rng, (batch, 5, 64), E4M3)) for batch in (3, 1)]
    blocks.check(device, cases)


@each_height
@pytest.mark.parametrize("dtype", [E2M1, E5M2])
def test_matmul_with_extreme_scales(device, rng, many_rows, dtype):
    m = 19 if many_rows else 4
    a, a_scale = operand(rng, (1, m, 96), dtype, (-40, 30))
    b, b_scale = operand(rng, (1, 6, 96), dtype, (-40, 30))
    # Only the blocks with small scales count in the first row and column.
    a[0, 0, :32] = 0
    a_scale[0, 0] = b_scale[0, 0] = 2.0**40, 2.0**-40, 2.0**-38
    a_scale[0, 1, 1] = b_scale[0, 5, 2] = np.nan
    if dtype == E5M2:
        # An infinity meets a weight that f16 cannot hold beside the row's others.
        a[0, 2] = 0
        a[0, 2, 40], b[0, 0, 40] = np.inf, 1
    # Neither of these operands would fit f32.
    huge = a, np.full_like(a_scale, 2.0**127)
    tiny = b, np.full_like(b_scale, 2.0**-127)
    cases = [gemm((a, a_scale), (b, b_scale), True), gemm(huge, tiny, True)]
    run = blocks.check(device, cases)
    packed = run.count("packed") > 0
    assert packed == (dtype == E2M1)


def test_quantized_activations_times_constant_weights(device, rng):
    x = rng.standard_normal((1, 3, 64)).astype(F32)
    b = operand(rng, (1, 5, 64), MXINT8)
    node = blocks.matmul(*blocks.cast_to(x, MXINT8), *map(tosa.const, b))
    a, scale = quantize(x, MXINT8)
    wanted, size = blocks.dot(a * scale.repeat(BLOCK, -1), blocks.dequantize(*b))
    blocks.check(device, [(node, wanted, 2.0**-20 * size)])


def test_elements_and_scales_can_be_moved(device, rng):
    arrays = [*operand(rng, (2, 3, 64), E2M1), operand(rng, (2, 3, 64), MXINT8)[0]]
    run = device.run([tosa.transpose(array, (2, 0, 1)) for array in arrays])
    for got, array in zip(run.results, arrays, strict=True):
        assert np.array_equal(bits(got), bits(array).transpose(2, 0, 1))

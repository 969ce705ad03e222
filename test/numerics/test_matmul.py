import numpy as np
import pytest

from . import dot_product_sets, samples, tosa, verdict
from .dtypes import E4M3, E5M2, F16, F32, FP8, I8, I32, narrow

MODES = [(F32, F32), (F16, F16), (F16, F32), (E4M3, F16), (E5M2, F16)]

# Shapes are batch, m, n, k. Tests share them where they can, since every new one
# costs a pipeline.
RAGGED = (3, 37, 45, 19)
ALIGNED = (2, 72, 40, 56)
STREAMED = (2, 4, 256, 96)
STREAMED_RAGGED = (3, 7, 33, 21)
SPLIT = (1, 8, 128, 4099)

TILED_SHAPES = [
    RAGGED,
    ALIGNED,
    (1, 128, 128, 64),
    (1, 9, 1, 1),
    (2, 66, 130, 34),
    (1, 132, 68, 100),
    (1, 257, 64, 32),
    (1, 64, 131, 32),
    (1, 64, 64, 301),
    (1, 300, 2, 8),
]

STREAMED_SHAPES = [
    STREAMED,
    STREAMED_RAGGED,
    (1, 1, 1, 1),
    SPLIT,
    (1, 2, 130, 66),
    (1, 1, 1024, 2048),
    (1, 3, 1028, 8),
    (2, 5, 7, 3000),
    (1, 6, 24, 257),
]

each_mode = pytest.mark.parametrize(("dtype", "result"), MODES)


def operands(rng, shape, dtype, sample=samples.small_integers):
    batch, m, n, k = shape
    return sample(rng, (batch, m, k), dtype), sample(rng, (batch, k, n), dtype)


def exact_matmuls(rng, shapes, dtype, result):
    return [tosa.matmul(*operands(rng, shape, dtype), result) for shape in shapes]


def share(shapes, dtype):
    """The fp8 formats differ only in decoding, so each takes half of the shapes."""
    return shapes[FP8.index(dtype) :: 2] if dtype in FP8 else shapes


@each_mode
def test_tiled_shapes(device, rng, dtype, result):
    cases = exact_matmuls(rng, share(TILED_SHAPES, dtype), dtype, result)
    device.check(cases, exact=True, reaches="matmul")


@each_mode
def test_few_rows(device, rng, dtype, result):
    cases = exact_matmuls(rng, share(STREAMED_SHAPES, dtype), dtype, result)
    device.check(cases, exact=True, reaches="matmul_stream")


def linear_layer(x, w, result):
    """The weights are stored as [n, k]."""
    stored = np.ascontiguousarray(w.transpose(0, 2, 1))
    return tosa.matmul(x, tosa.transpose(stored, (0, 2, 1)), result)


@each_mode
def test_few_rows_read_weights_as_stored(device, rng, dtype, result):
    shapes = share(STREAMED_SHAPES[:2] + STREAMED_SHAPES[3:], dtype)
    cases = [linear_layer(*operands(rng, s, dtype), result) for s in shapes]
    run = device.check(cases, exact=True, reaches="matmul_stream")
    assert run.families == ["matmul_stream"] * len(cases) or device.has_few_registers()


def test_a_row_of_weights_does_not_see_the_next(device, rng):
    x, w = operands(rng, (1, 2, 5, 13), F16)
    x[:, 1, :3] = w[:, :3, 3] = np.nan
    device.check([linear_layer(x, w, F16)], exact=True, reaches="matmul_stream")


@pytest.mark.parametrize(
    ("shape", "dtype", "result"),
    [
        ((1, 1100, 1101, 19), F32, F32),
        ((1, 1096, 1112, 136), F16, F32),
        ((1, 1101, 1099, 133), F16, F16),
        ((1, 1104, 1120, 48), E4M3, F16),
        ((1, 2048, 2048, 64), F32, F32),
        ((1, 1280, 1280, 160), F16, F16),
    ],
)
def test_enough_tiles_to_fill_a_gpu(device, rng, shape, dtype, result):
    cases = exact_matmuls(rng, [shape], dtype, result)
    device.check(cases, exact=True, reaches="matmul")


@pytest.mark.parametrize("dtype", [F32, F16])
def test_long_axes(device, rng, dtype):
    shapes = [(1, 9, 10, 66_001), (1, 2, 16, 70_000), (66_000, 2, 3, 2)]
    shapes += [(1, 70_001, 3, 2), (1, 1, 70_004, 3)]
    device.check(exact_matmuls(rng, shapes, dtype, F32), exact=True)


@pytest.mark.parametrize("dtype", [F16, E4M3])
def test_few_rows_of_a_large_matmul(device, rng, dtype):
    shapes = [(1, 8, 1024, 1024), (1, 5, 257, 4101), (1, 1, 1025, 1027)]
    device.check(exact_matmuls(rng, shapes, dtype, F16), exact=True)


@pytest.mark.parametrize(
    ("dtype", "result", "ways"),
    [(F16, F32, ["last_arrival"]), (I8, I32, ["atomic", "last_arrival"])],
)
def test_split_k_within_a_dispatch(device, rng, dtype, result, ways):
    cases = exact_matmuls(rng, [(2, 13, 11, 3001), (1, 20, 12, 4096)], dtype, result)
    cases[1] = tosa.abs(cases[1])
    # The second run must not find the first one's partial results or counters.
    device.prefer("split_k = ")
    flags = ["--runs=2", *device.with_compute_units(32)]
    run = device.check(cases, exact=True, guards=False, flags=flags)
    assert all(run.count(f"split_k = {way}") for way in ways)


def test_long_batch_of_tiles(device, rng):
    cases = exact_matmuls(rng, [(65_540, 9, 2, 2)], F32, F32)
    device.check(cases, exact=True, reaches="matmul")


@pytest.mark.parametrize("dtype", FP8)
def test_every_fp8_pattern(device, dtype):
    # One product per result, so that a NaN or a large value hides no other.
    patterns = samples.every_pattern(dtype)
    rows = np.zeros((1, 256, 32), dtype)
    rows[0, np.arange(256), np.arange(256) % 32] = patterns
    columns = np.broadcast_to(patterns, (1, 32, 256))
    factors = narrow([1, -0.125, 256], dtype)
    pairs = [
        (patterns.reshape(1, 256, 1), patterns.reshape(1, 1, 256)),
        (rows, columns),
        (factors.reshape(1, 3, 1), patterns.reshape(1, 1, 256)),
        (patterns.reshape(32, 8, 1), np.broadcast_to(factors, (32, 1, 3))),
    ]
    device.check([tosa.matmul(a, b, F16) for a, b in pairs], exact=True)


@each_mode
def test_nan_and_infinity_stay_in_their_row_and_column(device, rng, dtype, result):
    # A ragged edge that is multiplied by zero, not replaced, lets them through.
    cases = []
    for shape in share([RAGGED, ALIGNED, STREAMED, STREAMED_RAGGED], dtype):
        for value in (np.nan, np.inf):
            a, b = operands(rng, shape, dtype)
            bad_a, bad_b = a.copy(), b.copy()
            bad_a[1, 0, 0] = bad_a[0, 2, 0] = bad_a[0, -1, -1] = value
            bad_b[1, 0, :3] = bad_b[0, 2, 0] = bad_b[0, -1, -1] = value
            cases += [tosa.matmul(bad_a, b, result), tosa.matmul(a, bad_b, result)]
    device.check(cases, exact=True)


@each_mode
def test_tosas_data_sets(device, dtype, result):
    sets, cases = [], []
    for batch, m, n, k in [*share([RAGGED, ALIGNED], dtype), (1, 32, 32, 1024), SPLIT]:
        for s in dot_product_sets.SETS:
            a = dot_product_sets.operand(s, 0, (batch, m, k), 2, dtype, result)
            b = dot_product_sets.operand(s, 1, (batch, k, n), 1, dtype, result)
            sets.append(s)
            cases.append(tosa.matmul(a, b, result))
    run = device.check(cases)
    run.require(
        verdict.statistical_mismatch(case, got, s in dot_product_sets.UNBIASED_SETS)
        for s, case, got in zip(sets, cases, run.results, strict=True)
    )


def test_long_positive_sums_do_not_drift(device, rng):
    # Tensor cores truncate, so one accumulator throughout falls ever further behind.
    def positive(rng, shape, dtype):
        return samples.uniform(rng, shape, dtype, 0.5, 1.5)

    cases = [
        tosa.matmul(*operands(rng, shape, F16, positive), F32)
        for shape in [(1, 128, 128, 4096), (1, 33, 35, 4097), SPLIT]
    ]
    run = device.check(cases, reaches="matmul")
    run.require(
        verdict.statistical_mismatch(case, got, unbiased=False)
        for case, got in zip(cases, run.results, strict=True)
    )


def test_f16_results_accumulate_in_f32(device, rng):
    # TOSA would allow f16, in which 4,000 ones add up to 2,048.
    def ones_and_twos(rng, shape, dtype):
        return narrow(rng.integers(1, 3, shape), dtype)

    cases = [
        tosa.matmul(*operands(rng, shape, dtype, ones_and_twos), F16)
        for dtype in (F16, E4M3)
        for shape in [(1, 32, 32, 1024), SPLIT]
    ]
    device.check(cases, exact=True)


def test_wide_integers(device, rng):
    a, b = rng.integers(-(2**40), 2**40, (2, 3, 5)), rng.integers(-999, 999, (2, 5, 4))
    device.check([tosa.matmul(a, b)])


@pytest.mark.parametrize("dtype", FP8)
def test_fp8_subnormals_count(device, dtype):
    """Each meets a large number, on the matrix units if they take the type.

    Only a device with `half_subnormals` rescales the operands, so lavapipe does not.
    """
    small = samples.every_pattern(dtype)[np.arange(32 * 32) % 8].reshape(1, 32, 32)
    large = (np.eye(32)[None] * 256).astype(dtype)
    device.prefer("unit_m")
    cases = [tosa.matmul(small, large, F16), tosa.matmul(large, small, F16)]
    device.check(cases, exact=True)

"""The custom operator nvfp4_matmul, against ml_dtypes' decoding and float64."""

import numpy as np
import pytest
from scipy import special

from . import blocks, tosa
from .dtypes import BF16, E2M1, E4M3, F32

# Of the sum of the products' magnitudes.
BOUND = 2.0**-10
ACTIVATIONS = {
    "none": lambda y: y,
    "silu": lambda y: y * special.expit(y),
    "sigmoid": special.expit,
}

each_height = pytest.mark.parametrize("many_rows", [False, True], ids=["few", "many"])


def weights(rng, shape):
    """Any code, and any scale but NaN."""
    scales = rng.integers(0, 0x7F, (*shape[:-1], shape[-1] // 16))
    scales |= rng.integers(0, 2, scales.shape) << 7
    codes = rng.integers(0, 16, shape)
    return blocks.from_codes(codes, E2M1), blocks.from_codes(scales, E4M3)


def case(x, data, scales, tensor_scale, activation="none", bound=BOUND):
    tensor_scale = np.asarray(tensor_scale, F32)
    factor = tensor_scale.reshape(*x.shape[:-2], 1, 1).astype(np.float64)
    y, size = blocks.dot(x.astype(np.float64), blocks.dequantize(data, scales) * factor)
    node = blocks.nvfp4_matmul(x, blocks.pack(data), scales, tensor_scale, activation)
    wanted = ACTIVATIONS[activation](y)
    if activation == "none":
        return node, wanted, bound * size
    # No activation is steeper than 1.1.
    return node, wanted, 1.1 * bound * size + 2.0**-20 * np.abs(wanted) + 2.0**-100


def random_case(rng, m, n, k, batch=(), **options):
    x = rng.standard_normal((*batch, m, k)).astype(F32)
    tensor_scale = rng.uniform(1e-3, 4e-3, batch or 1)
    return case(x, *weights(rng, (*batch, n, k)), tensor_scale, **options)


@each_height
def test_every_code_times_every_scale(device, target, many_rows):
    """Rows of an identity pick out each code, at each place in a word."""
    shift, scale, place = np.meshgrid(*map(np.arange, (16, 256, 32)), indexing="ij")
    data = blocks.from_codes((shift + place) % 16, E2M1).reshape(-1, 32)
    scales = blocks.from_codes(scale[..., :2] ^ [0, 0x80], E4M3).reshape(-1, 2)
    identity = np.eye(32, dtype=F32)
    rows = np.split(identity, 2 if many_rows else 4)
    # Narrow layers take small tiles, which lavapipe compiles quickly.
    layers = list(zip(np.split(data, 4), np.split(scales, 4), strict=True))
    if many_rows and target == "baseline":
        # Only a large GEMM reaches the portable variant's tiles.
        rows, layers = [np.vstack([identity, -identity])], [(data, scales)]
    variant = blocks.variant_for(device, target, many_rows)
    cases = [case(x, *layer, [1], bound=0) for x in rows for layer in layers]
    prefer = "kernel = tiled" if target == "baseline" else "variant = cooperative"
    run = blocks.check(device, cases, prefer)
    assert blocks.variants(run) == {variant}
    assert bool(run.count("kernel = gemv")) != many_rows


@each_height
def test_ragged_shapes(device, target, rng, many_rows):
    shapes = [(1, 1, 16), (3, 5, 64), (8, 37, 208), (2, 130, 4112)]
    if many_rows:
        shapes = [(16, 1, 16), (17, 70, 208), (33, 12, 1552)]
    variant = blocks.variant_for(device, target, many_rows)
    run = blocks.check(device, [random_case(rng, *shape) for shape in shapes])
    assert blocks.variants(run) == {variant}


def test_ragged_tiles_with_an_activation(device, target, rng):
    run = blocks.check(
        device, [random_case(rng, 61, 1601, 688, (2,), activation="silu")]
    )
    assert run.families == ["nvfp4_matmul"]
    assert blocks.variants(run) == {blocks.variant_for(device, target, many_rows=True)}


def test_without_matrix_units_sums_are_as_good_as_f32(device, rng):
    blocks.check(device, [random_case(rng, 8, 37, 208, bound=2.0**-20)])


@each_height
def test_activations(device, rng, many_rows):
    m = 17 if many_rows else 3
    cases = [random_case(rng, m, 6, 64, activation=name) for name in ACTIVATIONS]
    blocks.check(device, cases)


@pytest.mark.parametrize(
    ("batch", "m", "n", "k"),
    [((), 8, 38, 96), ((), 17, 38, 96), ((3,), 9, 2390, 2096)],
    ids=["few", "many", "experts"],
)
def test_extremes(device, rng, batch, m, n, k):
    all_data, all_scales = weights(rng, (*batch, n, k))
    all_x = rng.standard_normal((*batch, m, k))
    last = (-1,) * len(batch)
    x, data, scales = all_x[last], all_data[last], all_scales[last]
    x[0] *= 1e30
    x[1] *= 1e-28
    x[2] *= 1e5
    x[3] = 0
    # Most columns ignore the first input, so what is tiny beside it must survive.
    x[4] *= 1e-20
    x[4:6, 0] = 1e20, 1e9
    data[4:, 0] = 0
    x[6, 5] = np.inf
    x[7, 70] = np.nan
    scales[9, 2] = np.nan
    scales[n - 1, -1] = np.nan
    scales[11] = 0
    tensor_scale = rng.uniform(0.1, 0.4, batch or 1)
    node, wanted, allowed = case(all_x.astype(F32), all_data, all_scales, tensor_scale)
    assert np.isnan(wanted[last][:, 9]).all()
    assert np.isfinite(wanted[last][:6, :9]).all()
    run = blocks.check(device, [(node, wanted, allowed)])
    assert not batch or run.families == ["nvfp4_matmul"]


@each_height
def test_the_tensor_scale_keeps_accumulators_in_range(device, rng, many_rows):
    data, scales = weights(rng, (38, 96))
    x = rng.uniform(1, 2, (17 if many_rows else 8, 96))
    huge = case((x * 2e35).astype(F32), data, np.full_like(scales, 448), [1e-5])
    tiny = case((x * 1e-30).astype(F32), data, np.full_like(scales, 2**-9), [1e6])
    blocks.check(device, [huge, tiny])


@each_height
def test_epilogues_are_fused(device, rng, many_rows):
    m = 17 if many_rows else 3
    node, y, allowed = random_case(rng, m, 6, 64, activation="silu")
    bias = rng.standard_normal((1, 6)).astype(F32)
    fused = tosa.cast(tosa.add(node, bias), BF16)
    rounding = 2.0**-7 * np.abs(y + bias)
    run = blocks.check(device, [(fused, y + bias, allowed + rounding)])
    assert not {"elementwise", "cast"} & {*run.families}


def experts(array, make=tosa.argument):
    parts = [make(part) for part in np.split(array, len(array))]
    return tosa.operation("concat", parts, array.shape, axis=0)


@pytest.mark.parametrize("make", [None, tosa.argument, tosa.const])
def test_experts_take_one_dispatch(device, rng, make):
    """More of them than a kernel has buffers, and each of an odd size."""
    node, *expected = random_case(rng, 2, 5, 48, (19,), activation="sigmoid")
    if make:
        x, *rest = node.operands
        node.operands = (x, *(experts(operand.data, make) for operand in rest))
    run = blocks.check(device, [(node, *expected)])
    assert run.families == ["nvfp4_matmul"]


def test_experts_in_nested_lists_take_one_dispatch(device, rng):
    def nested(array):
        halves = [experts(half) for half in np.split(array, 2)]
        return tosa.operation("concat", halves, array.shape, axis=0)

    node, *expected = random_case(rng, 2, 5, 48, (6,))
    x, *rest = node.operands
    node.operands = (x, *(nested(operand.data) for operand in rest))
    assert blocks.check(device, [(node, *expected)]).families == ["nvfp4_matmul"]


def test_an_expert_with_another_use_is_copied(device, rng):
    node, *expected = random_case(rng, 2, 5, 48, (3,))
    x, packed, scales, tensor_scale = node.operands
    joined = experts(packed.data)
    node.operands = (x, joined, scales, tensor_scale)
    second = joined.operands[1]
    mirrored = tosa.operation("reverse", [second], second.shape, axis=2)
    blocks.check(device, [(node, *expected), (mirrored, second.data[..., ::-1], 0)])


def test_large_experts_with_few_rows_take_one_dispatch(device, rng):
    run = blocks.check(device, [random_case(rng, 8, 1030, 4112, (4,))])
    assert run.families == ["nvfp4_matmul"]


def test_few_rows_of_a_large_layer(device, target, rng):
    variant = blocks.variant_for(device, target, many_rows=True)
    run = blocks.check(device, [random_case(rng, 8, 8100, 2080)])
    assert blocks.variants(run) == {variant}


def test_warpgroups(device, rng):
    if not device.has_warpgroups():
        pytest.skip("the target has no warpgroup MMA")
    shapes = [(300, 520, 1056), (130, 77, 208), (1024, 1024, 512)]
    cases = [random_case(rng, *shape, activation="silu") for shape in shapes]
    run = blocks.check(device, cases, prefer="^nvfp4_matmul_warpgroup<")
    assert run.count("nvfp4_matmul_warpgroup") == len(shapes)

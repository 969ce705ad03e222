"""Rewrites that move roundings stay within the error bound of the unfused graph."""

import numpy as np
import pytest

from . import samples, tosa, verdict
from .dtypes import BF16, F16, F32, epsilon, narrow, normal_min, widen
from .propagation import enclose
from .test_attention import attention
from .test_convolution import SAME, conv, depthwise, steps, transposed


def check_enclosed(device, cases, slack=0):
    """The unfused run shows that the bound is fair. Returns the fused one.

    Only the fused run has the `slack`.
    """
    bounds = [enclose(case) for case in cases]
    for flags in (["--no-fusion"], []):
        run = device.run(cases, flags=flags)
        run.require(
            verdict.deviation(
                f"result {i}, {case}", got, wanted, allowed + slack * (not flags)
            )
            for i, (case, got, (wanted, allowed)) in enumerate(
                zip(cases, run.results, bounds, strict=True)
            )
        )
    return run


def spread(rng, shape, dtype, low, high):
    """Magnitudes from two to the `low` to two to the `high`, of either sign."""
    signs = rng.choice([-1, 1], shape)
    return narrow(signs * 2 ** rng.uniform(low, high, shape), dtype)


def per_channel(values, dtype):
    return tosa.const(narrow(np.reshape(values, (1, 1, 1, -1)), dtype))


def normalized(y, before, scale, after, dtype=None):
    """Computed in `dtype`, with the casts that torch-mlir writes for f32."""
    result, dtype = y.dtype, dtype or y.dtype
    y = y if dtype == result else tosa.cast(y, dtype)
    y = tosa.add(y, per_channel(before, dtype))
    y = tosa.add(tosa.mul(y, per_channel(scale, dtype)), per_channel(after, dtype))
    return y if dtype == result else tosa.cast(y, result)


@pytest.mark.parametrize(
    ("dtype", "inner"), [(F16, F16), (F16, F32), (BF16, BF16), (BF16, F32), (F32, F32)]
)
def test_batch_norm(device, rng, dtype, inner):
    """Each channel has its own magnitudes: some shifts dwarf the sum, or cancel it."""
    n = 256

    def case(taps, channels, least):
        x = spread(rng, (1, 5, 5, channels), dtype, -3, 1)
        weights = widen(spread(rng, (n, taps, taps, channels), dtype, -2, 0))
        weights = narrow(weights * 2.0 ** rng.integers(least, 3, (n, 1, 1, 1)), dtype)
        bias = spread(rng, n, dtype, -10, 2)
        y = tosa.conv2d(x, tosa.const(weights), tosa.const(bias))
        before, scale = spread(rng, n, inner, -8, 8), spread(rng, n, inner, least, 3)
        after = widen(spread(rng, n, inner, -8, 12))
        after[::3] = -(widen(before) * widen(scale))[::3]
        return normalized(y, before, scale, after, inner)

    run = check_enclosed(device, [case(1, 1, least=0), case(2, 8, least=-11)])
    assert len(run.keys) == 2
    assert run.count("bias = scaled") == (0 if dtype == F32 else 2)
    assert run.count("epilogue") == (2 if dtype == F32 else 0)


def pointwise(x, weights, dtype):
    """A 1x1 convolution of one pixel."""
    x, weights = narrow(x, dtype), narrow(weights, dtype)
    return tosa.conv2d(
        x.reshape(1, 1, 1, -1),
        tosa.const(weights.reshape(len(weights), 1, 1, -1)),
        tosa.const(np.zeros(len(weights), dtype)),
    )


@pytest.mark.parametrize("dtype", [F16, BF16, F32])
def test_a_large_shift_does_not_swallow_a_small_one(device, dtype):
    # The spacing is one from here on.
    large = 1 / epsilon(dtype)
    y = normalized(pointwise([0.75], [[1]], dtype), 0.75, 0.5, large)
    cancelled = normalized(pointwise([-2 * large], [[1]], dtype), 2 * large, 1, 0.75)
    device.expect(
        [(y, np.full(y.shape, large + 1)), (cancelled, np.full(y.shape, 0.75))]
    )


@pytest.mark.parametrize("dtype", [F16, BF16])
def test_scales_that_would_take_weights_out_of_range(device, dtype):
    tiny, huge = normal_min(dtype), 1 / normal_min(dtype)

    def case(x, weights, scale, wanted):
        y = normalized(pointwise(x, [weights], dtype), 0, scale, 0, F32)
        return y, np.full(y.shape, wanted)

    run = device.expect(
        [
            case([0, huge], [1, 3 * tiny], 2.0**-12, 3 * 2.0**-12),
            case([0, np.inf], [1, tiny], -(2.0**-12), -np.inf),
            case([0, tiny], [1, huge / 4], 2.0**12, 2.0**10),
            case([1, 2], [3, 4], 0, 0),
        ]
    )
    assert run.count("bias = scaled") == 4


def test_statistics_that_f32_cannot_hold_are_not_folded(device):
    def case(x, before, scale, after):
        return normalized(pointwise([x], [[1]], BF16), before, scale, after)

    cases = [
        case(2, -1, np.inf, 0),
        case(1, -1, np.inf, 0),
        case(1, 0, np.nan, 0),
        case(1, np.inf, 2, -np.inf),
        case(-(2.0**100), 2.0**100, 2.0**100, 3),
    ]
    assert device.check(cases, exact=True).count("bias = scaled") == 0


def test_every_kind_of_convolution_takes_a_batch_norm(device, rng):
    mode = (F16, F16)

    def case(pair):
        y, wanted = pair
        x, weights, bias, *rest = y.operands
        y.operands = (x, weights, tosa.const(bias.data), *rest)
        before, scale, after = (
            widen(samples.small_integers(rng, y.shape[3], F32)) for _ in range(3)
        )
        wanted = (widen(wanted) + before) * scale / 4 + after
        return normalized(y, before, scale / 4, after, F32), narrow(wanted, F16)

    run = device.expect(
        case(pair)
        for pair in [
            conv(rng, mode, (2, 6, 5, 16), (21, 3, 3), SAME, biases=1),
            conv(rng, mode, (3, 7, 5, 22), (10, 1, 1), steps()),
            transposed(rng, mode, (2, 4, 3, 6), (7, 3, 4), (2, 3), (-1, 2, 1, -3)),
            depthwise(rng, mode, (2, 9, 11, 3), (3, 2), 3, SAME),
            depthwise(rng, mode, (1, 8, 8, 16), (3, 3), 1, SAME),
        ]
    )
    assert run.count("bias = scaled") == 5


@pytest.mark.parametrize("reduction", ["split_k = last_arrival", "^reduce<"])
def test_split_k_keeps_its_partial_results_wide(device, rng, reduction):
    """The halves of k all but cancel, and each alone would overflow f16."""
    half = rng.integers(5, 16, (1, 1, 1, 2048))
    x = np.concatenate([half, -half], 3).repeat(9, 2)
    x[..., 0] = rng.integers(-99, 99, 9)
    weights = np.tile(rng.integers(5, 16, (24, 1, 1, 2048)), 2)
    before, after = rng.integers(-9, 9, (2, 24))
    y = tosa.conv2d(x.astype(F16), weights.astype(F16), tosa.splat(1, (24,), F16))
    wanted = (x @ weights[:, 0, 0].T + 1 + before) * 0.75 + after
    device.prefer(reduction)
    run = device.expect(
        [(normalized(y, before, 0.75, after, F32), narrow(wanted, F16))]
    )
    assert run.count(reduction.removeprefix("^")) == run.count("bias = scaled") == 1


@pytest.mark.parametrize("dtype", [F16, BF16, F32])
def test_joined_sums(device, rng, dtype):
    def case(shape, first, second):
        x = spread(rng, shape, dtype, -6, 6)
        return tosa.reduce_sum(tosa.reduce_sum(x, first), second)

    # Equal terms round the same way each time, so their errors add up.
    equal = np.full((2, 150, 150, 8), 0.1).astype(dtype)
    cases = [
        case((40, 9, 7), 2, 1),
        case((5, 30, 20, 12), 1, 2),
        case((3, 50, 8), 1, 0),
    ]
    cases.append(tosa.reduce_sum(tosa.reduce_sum(equal, 1), 2))
    check_enclosed(device, cases)


@pytest.mark.parametrize("dtype", [BF16, F32])
def test_products_are_not_joined(device, dtype):
    """Each pair gives one, but any two large factors would overflow."""
    x = np.tile(narrow([2.0**100, 2.0**-100], dtype), (3, 64, 1))
    pairs = tosa.reduce_product(x, 2), tosa.reduce_product(x.transpose(0, 2, 1), 1)
    cases = [tosa.reduce_product(pairs[0], 1), tosa.reduce_product(pairs[1], 2)]
    device.check(cases, exact=True)


def test_matmuls_that_read_through_casts(device, rng):
    def case(m, n, k, result):
        a, b = (spread(rng, shape, F16, -13, 3) for shape in ((2, m, k), (1, k, n)))
        y = tosa.matmul(tosa.cast(a, F32), tosa.tile(tosa.cast(b, F32), (2, 1, 1)))
        y = tosa.add(y, spread(rng, (1, 1, n), F32, -4, 12))
        return y if result == F32 else tosa.cast(y, result)

    check_enclosed(device, [case(20, 24, 8, F32), case(2, 33, 300, F16)])


@pytest.mark.parametrize(("dtype", "n"), [(F16, 45), (BF16, 45), (F32, 601)])
def test_attention(device, rng, dtype, n):
    """Scores of tens, so that the running maximum moves far."""
    query, keys = (spread(rng, (1, rows, 8), dtype, -3, 2) for rows in (17, n))
    values = spread(rng, (1, n, 8), dtype, -6, 6)
    device.prefer("^attention")
    # Matrix units take the weights rounded before they are divided by their sum, where
    # the graph rounds them after. Each of the two moves a weight by half an epsilon.
    wide = [widen(x) for x in (query, keys, np.abs(values))]
    powers = np.exp(
        (scores := wide[0] @ wide[1].transpose(0, 2, 1)) - scores.max(2)[..., None]
    )
    slack = (
        (dtype != F32) * epsilon(dtype) * (powers / powers.sum(2)[..., None] @ wide[2])
    )
    run = check_enclosed(device, [attention(query, keys, values)], slack)
    assert run.families[0] == "attention"


def test_transposes_move_without_changing_a_bit(device, rng):
    def case(dtype):
        a, b = (spread(rng, (3, 5, 8), dtype, -10, 6) for _ in range(2))
        turn = tosa.transpose
        y = tosa.add(
            turn(a, (2, 0, 1)), tosa.const(spread(rng, (8, 1, 1), dtype, 0, 9))
        )
        y = tosa.cast(tosa.mul(y, turn(b, (2, 0, 1))), BF16 if dtype == F32 else F32)
        return turn(tosa.reduce_max(y, 1), (1, 2, 0))

    device.check([case(dtype) for dtype in (F16, BF16, F32)], exact=True)

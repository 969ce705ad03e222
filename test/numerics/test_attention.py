"""Two matmuls and the softmax between them are one operation."""

import numpy as np
import pytest

from . import reference, samples, tosa
from .dtypes import BF16, BOOL, F16, F32, I32, epsilon, normal_max, widen

ATTENTION = {"attention", "attention_combine", "mask_summary"}


def number(value, like):
    return tosa.splat(value, (1,) * len(like.shape), like.dtype)


def softmax(x):
    axis = len(x.shape) - 1
    powers = tosa.exp(tosa.sub(x, tosa.reduce_max(x, axis)))
    return tosa.mul(powers, tosa.reciprocal(tosa.reduce_sum(powers, axis)))


def attention(query, keys, values, weigh=softmax):
    """As torch-mlir writes it: GEMMs and the softmax give f32."""
    scores = tosa.matmul(query, tosa.transpose(keys, (0, 2, 1)), F32)
    return tosa.matmul(tosa.cast(weigh(scores), query.dtype), values, F32)


def hiding(visible, value=-np.inf):
    return lambda x: softmax(tosa.select(visible, x, number(value, x)))


def heads(rng, dtype, batch, m, n, k, width=None):
    return (
        samples.uniform(rng, (batch, m, k), dtype, -2, 2),
        samples.uniform(rng, (batch, n, k), dtype),
        samples.uniform(rng, (batch, n, width or k), dtype),
    )


def check_close(device, *cases, slack=1, **options):
    """Against float64. The values lie within one, so errors are absolute."""
    run = device.run(cases, **options)
    for i, (case, got) in enumerate(zip(cases, run.results, strict=True)):
        operand = case
        while operand.op != "matmul":
            operand = operand.operands[0]
        limit = max(2 * epsilon(operand.operands[0].dtype), 32 * epsilon(F32))
        np.testing.assert_allclose(
            widen(got),
            widen(reference.value(case)),
            rtol=0,
            atol=slack * limit,
            err_msg=f"result {i} of {run.command}",
        )
    return run


def check_fused(device, *cases, **options):
    run = check_close(device, *cases, **options)
    assert run.families.count("attention") == len(cases)
    assert not {"matmul", "matmul_stream", "row"} & {*run.families}
    return run


@pytest.mark.parametrize(
    ("dtype", "batch", "m", "n", "k", "width"),
    [
        (F16, 3, 37, 45, 16, 24),
        (F16, 1, 131, 259, 64, 64),
        (BF16, 2, 70, 33, 40, 8),
        (F32, 2, 33, 70, 12, 8),
        (F32, 1, 5, 19, 256, 136),
        # No line divides these heads.
        (F16, 2, 9, 21, 7, 3),
        (F32, 1, 2, 2, 1, 1),
    ],
)
def test_ragged_sizes(device, rng, dtype, batch, m, n, k, width):
    case = attention(*heads(rng, dtype, batch, m, n, k, width), scaled(k**-0.5))
    check_fused(device, case)


def scaled(factor, then=softmax):
    return lambda x: then(tosa.mul(x, number(factor, x)))


@pytest.mark.parametrize("size", [80, 128, 256])
def test_wide_heads_on_matrix_units(device, rng, size):
    if device.is_cpu():
        pytest.skip("a CPU takes minutes to compile so many emulated fragments")
    visible = np.tri(200, 333, 133, BOOL)[None]
    weigh = scaled(size**-0.5, hiding(visible))
    check_fused(device, attention(*heads(rng, F16, 3, 200, 333, size), weigh))


def masks(rng, m, n):
    """The same shape for each, so that they share a kernel."""
    behind = np.arange(m)[:, None] + (n - m) - np.arange(n)
    padding = np.arange(n) >= np.array([0, n // 2])[:, None, None]
    kinds = {
        "causal": behind >= 0,
        "window": (behind >= 0) & (behind < 9),
        "padding": padding,
        "sinks": (behind >= 0) & ((behind < 9) | (np.arange(n) < 2)),
        "scattered": (rng.random((m, n)) < 0.1) | (behind == 0),
        "unused cache": np.arange(n) < 3,
    }
    return [np.broadcast_to(mask, (2, m, n)).copy() for mask in kinds.values()]


@pytest.mark.parametrize(("dtype", "m"), [(F16, 70), (F32, 70), (F16, 1)])
def test_masks(device, rng, dtype, m):
    operands = heads(rng, dtype, 2, m, 301, 16)
    cases = [attention(*operands, hiding(mask)) for mask in masks(rng, m, 301)]
    check_fused(device, *cases)


@pytest.mark.parametrize("added", [F16, F32])
def test_added_masks_and_wholly_masked_rows(device, rng, added):
    """The least finite number leaves such a row the mean of V, and infinity NaN."""
    operands = heads(rng, F16, 2, 40, 150, 16)
    visible = masks(rng, 40, 150)[1]
    visible[:, [0, 17]] = False

    def adding(hidden):
        mask = np.where(visible, 0, hidden).astype(added)
        return scaled(
            0.25, lambda x: softmax(tosa.cast(tosa.add(tosa.cast(x, added), mask), F32))
        )

    least, infinite = (
        attention(*operands, adding(-hidden)) for hidden in (normal_max(added), np.inf)
    )
    finite, undefined = check_fused(device, least, infinite, slack=2).results
    np.testing.assert_allclose(finite[:, 17], widen(operands[2]).mean(1), atol=1e-3)
    assert np.isnan(undefined[:, 17]).all()


def guard_by_maximum(x):
    peak = tosa.reduce_max(x, 2)
    return tosa.select(tosa.equal(peak, number(-np.inf, x)), number(0, x), softmax(x))


def guard_by_scores(x):
    shown = tosa.reduce_any(tosa.logical_not(tosa.equal(x, number(-np.inf, x))), 2)
    return tosa.select(tosa.logical_not(shown), number(0, x), softmax(x))


def guard_by_weights(x):
    weights = softmax(x)
    return tosa.select(tosa.equal(weights, weights), weights, number(0, x))


def test_wholly_masked_rows_that_exporters_zero(device, rng):
    operands = heads(rng, F32, 2, 3, 500, 8)
    visible = masks(rng, 3, 500)[0]
    visible[1, 1] = False
    cases = [
        attention(
            *operands, lambda x, g=g: g(tosa.select(visible, x, number(-np.inf, x)))
        )
        for g in (guard_by_maximum, guard_by_scores, guard_by_weights)
    ]
    for result in check_fused(device, *cases).results:
        assert not result[1, 1].any()


@pytest.mark.parametrize("dtype", [F16, F32])
def test_large_scores(device, rng, dtype):
    """They are exact, and keep growing from tile to tile, up to 2^31."""
    query = samples.small_integers(rng, (2, 20, 8), dtype)
    keys = samples.small_integers(rng, (2, 300, 8), dtype)
    keys = (keys * (1 + np.arange(300) // 40)[:, None]).astype(dtype)
    values = samples.uniform(rng, (2, 300, 8), dtype)
    cases = [attention(query, keys, values, scaled(s)) for s in (1, 64, 2**22)]
    check_fused(device, *cases, slack=16)


def test_nan_stays_in_its_row(device, rng):
    query, keys, values = heads(rng, F16, 1, 20, 70, 16)
    query[0, 3, 5] = np.nan
    (result,) = check_fused(device, attention(query, keys, values)).results
    assert np.isnan(result).any(-1).tolist() == [[i == 3 for i in range(20)]]


def test_a_mask_may_read_one_tensor_many_times(device, rng):
    """As that of shifted windows does: pixels see those of their own region."""
    n = 21
    regions = tosa.argument(rng.integers(3, size=(2, n, 1)).astype(F32))
    apart = tosa.sub(regions, tosa.transpose(regions, (0, 2, 1)))
    square = tosa.mul(apart, apart)
    mask = tosa.mul(tosa.mul(square, square), number(-9, apart))
    case = attention(
        *heads(rng, F16, 2, n, n, 16), lambda x: softmax(tosa.add(x, mask))
    )
    assert {*check_fused(device, case).families} <= ATTENTION


def test_soft_cap_bias_and_two_masks(device, rng):
    batch, count, m, n = 2, 3, 19, 45
    bias = samples.uniform(rng, (1, count, m, n), F32)
    padding = np.arange(n) < np.array([n, 30]).reshape(batch, 1, 1, 1)
    # Only these positions are stored, and no mask of m by n.
    position = np.arange(n, dtype=I32).reshape(1, 1, 1, n)
    causal = tosa.greater_equal(position[..., n - m :].reshape(1, 1, m, 1), position)

    def weigh(x):
        x = tosa.reshape(x, (batch, count, m, n))
        x = tosa.mul(tosa.tanh(tosa.mul(x, number(0.25, x))), number(4, x))
        x = tosa.select(causal, tosa.add(x, bias), number(-np.inf, x))
        return tosa.reshape(hiding(padding, -1e9)(x), (batch * count, m, n))

    case = attention(*heads(rng, F16, batch * count, m, n, 16), weigh)
    assert {*check_fused(device, case).families} <= ATTENTION


@pytest.mark.parametrize(("m", "n"), [(1, 2100), (3, 70), (130, 130)])
def test_grouped_heads_stay_where_they_are(device, rng, m, n):
    batch, groups, each, size = 2, 2, 3, 16
    cache = tosa.argument(samples.uniform(rng, (2, batch, n + 5, groups, size), F16))

    def repeated(i):
        x = tosa.slice(cache, (i, 0, 0, 0, 0), (1, batch, n, groups, size))
        x = tosa.tile(tosa.transpose(x, (1, 3, 0, 2, 4)), (1, 1, each, 1, 1))
        return tosa.reshape(x, (batch * groups * each, n, size))

    query = samples.uniform(rng, (batch, m, groups * each, size), F16)
    query = tosa.reshape(tosa.transpose(query, (0, 2, 1, 3)), (12, m, size))
    query = tosa.mul(query, number(0.25, query))
    visible = np.tri(m, n, n - m, BOOL)[None]
    y = tosa.cast(attention(query, repeated(0), repeated(1), hiding(visible)), F16)
    y = tosa.transpose(tosa.reshape(y, (batch, groups * each, m, size)), (0, 2, 1, 3))
    run = check_fused(device, y)
    assert {*run.families} <= ATTENTION
    assert n < 2000 or "attention_combine" in run.families


def test_hidden_tiles_are_never_read(device, rng):
    """A NaN there would reach the result if they were multiplied by zero."""
    query, keys, values = heads(rng, F16, 2, 4, 2000, 16)
    visible = ((np.arange(2000) >= 700) & (np.arange(2000) < 900))[None, None]
    wanted = reference.value(attention(query, keys, values, hiding(visible)))
    values[:, :400] = values[:, 1400:] = np.nan
    run = device.run([attention(query, keys, values, hiding(visible))])
    np.testing.assert_allclose(run.results[0], wanted, atol=2 * epsilon(F16))


def test_layers_share_the_summary_of_a_mask(device, rng):
    visible = masks(rng, 20, 50)[0]
    query, keys, values = heads(rng, F32, 2, 20, 50, 8)
    for mask, summaries in ((tosa.argument(visible), 1), (tosa.const(visible), 0)):
        first = attention(query, keys, values, hiding(mask))
        run = check_close(device, attention(first, keys, values, hiding(mask)))
        assert run.families.count("attention") == 2
        assert run.families.count("mask_summary") == summaries


def test_keys_stored_by_column(device, rng):
    query, keys, values = heads(rng, F32, 2, 9, 35, 8)
    scores = tosa.matmul(query, keys.transpose(0, 2, 1).copy())
    powers = tosa.exp(scores)
    weights = tosa.mul(tosa.reciprocal(tosa.reduce_sum(powers, 2)), powers)
    check_fused(device, tosa.matmul(weights, values))


def test_what_is_no_attention_stays_apart(device, rng):
    def weights_and_result(weigh):
        query, keys, values = heads(rng, F32, 1, 12, 12, 8)
        weights = weigh(tosa.matmul(query, tosa.transpose(keys, (0, 2, 1))))
        return weights, tosa.matmul(weights, values)

    def down_columns(x):
        powers = tosa.exp(x)
        return tosa.mul(powers, tosa.reciprocal(tosa.reduce_sum(powers, 1)))

    def by_other_rows(x):
        powers = tosa.exp(tosa.tanh(x))
        sums = tosa.reshape(tosa.reduce_sum(powers, 2), (1, 1, 12))
        return tosa.mul(powers, tosa.reciprocal(sums))

    cases = [
        *weights_and_result(softmax),
        weights_and_result(down_columns)[1],
        weights_and_result(by_other_rows)[1],
    ]
    assert "attention" not in check_close(device, *cases, slack=4).families


def test_no_fusion_keeps_the_operators(device, rng):
    case = attention(*heads(rng, F32, 1, 12, 12, 8))
    assert "attention" not in check_close(device, case, flags=["--no-fusion"]).families


def test_a_large_bias_is_no_mask(device, rng):
    """Soft k-means of colours: the products outweigh a bias of over -65,504."""
    points, centres = (rng.integers(100, 256, (1, n, 4)).astype(F32) for n in (9, 12))
    bias = -(centres**2).sum(2)[:, None]
    case = attention(
        2 * points, centres, centres / 256, lambda x: softmax(tosa.add(x, bias))
    )
    assert (bias < -65504).any()
    check_fused(device, case)


def test_a_factor_that_repeats_the_queries(device, rng):
    query, keys, values = heads(rng, F32, 2, 5, 9, 8)
    twice = tosa.mul(query[:1], tosa.const(np.full(query.shape, 0.5, F32)))
    check_fused(device, attention(twice, keys, values))


def test_scores_from_widened_operands(device, rng):
    query, keys, values = heads(rng, F16, 2, 20, 30, 16)
    keys = tosa.transpose(tosa.cast(keys, F32), (0, 2, 1))
    weights = softmax(tosa.matmul(tosa.cast(query, F32), keys))
    check_fused(device, tosa.matmul(tosa.cast(weights, F16), values, F32))


def test_a_softmax_with_neutral_operands(device, rng):
    def spelled_out(x):
        peak = tosa.maximum(tosa.reduce_max(x, 2), number(-np.inf, x))
        powers = tosa.exp(tosa.sub(x, peak))
        inverse = tosa.mul(number(1, x), tosa.reciprocal(tosa.reduce_sum(powers, 2)))
        return tosa.mul(powers, inverse)

    check_fused(device, attention(*heads(rng, F32, 2, 5, 9, 8), spelled_out))


def test_queries_that_are_scaled_in_f32(device, rng):
    query, keys, values = heads(rng, F16, 2, 37, 45, 16)
    wide = tosa.cast(query, F32)
    query = tosa.cast(tosa.mul(wide, number(0.3, wide)), F16)
    assert {*check_fused(device, attention(query, keys, values)).families} <= ATTENTION


@pytest.mark.parametrize("rows", [3, 70])
@pytest.mark.parametrize("crossed", [False, True], ids=["self", "cross"])
def test_projections_of_one_tensor_merge(device, rng, rows, crossed):
    def project(x, biased):
        weights = tosa.const(samples.uniform(rng, (1, 32, 24), F16, -0.1, 0.1))
        y = tosa.matmul(x, tosa.transpose(weights, (0, 2, 1)), F32)
        if biased:
            bias = samples.uniform(rng, (1, 1, 32), F32, -0.2, 0.2)
            y = tosa.add(y, tosa.const(bias))
        return tosa.transpose(tosa.reshape(tosa.cast(y, F16), (rows, 2, 16)), (1, 0, 2))

    x, other = (samples.uniform(rng, (1, rows, 24), F16) for _ in range(2))
    query = project(other if crossed else x, True)
    run = check_close(device, attention(query, project(x, False), project(x, True)))
    assert len([name for name in run.families if name not in ATTENTION]) == 1 + crossed

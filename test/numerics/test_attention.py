"""Two matmuls, and the work on rows between them, are one dispatch."""

import numpy as np
import pytest

from . import reference, samples, tosa
from .dtypes import F16, F32, epsilon, widen


def softmax(x):
    powers = tosa.exp(tosa.sub(x, tosa.reduce_max(x, 2)))
    return tosa.mul(powers, tosa.reciprocal(tosa.reduce_sum(powers, 2)))


def attention(query, keys, values, weigh=softmax):
    """As torch-mlir writes it: GEMMs and the softmax give f32."""
    scores = tosa.matmul(query, tosa.transpose(keys, (0, 2, 1)), F32)
    return tosa.matmul(tosa.cast(weigh(scores), query.dtype), values, F32)


def check_close(device, case, **options):
    """The values lie within one, so errors are absolute."""
    run = device.run([case], **options)
    wanted, got = widen(reference.value(case)), widen(run.results[0])
    operand = case
    while operand.op != "matmul":
        operand = operand.operands[0]
    limit = max(2 * epsilon(operand.operands[0].dtype), 32 * epsilon(F32))
    np.testing.assert_allclose(got, wanted, rtol=0, atol=limit)
    return run


@pytest.mark.parametrize(
    ("dtype", "batch", "m", "n", "k", "width"),
    [
        (F16, 3, 37, 45, 16, 24),
        (F32, 2, 33, 70, 12, 8),
        # Too many keys for the registers.
        (F16, 1, 17, 601, 8, 8),
    ],
)
def test_masked_softmax(device, rng, dtype, batch, m, n, k, width):
    query = samples.uniform(rng, (batch, m, k), dtype, -2, 2)
    keys = samples.uniform(rng, (batch, n, k), dtype, -2, 2)
    values = samples.uniform(rng, (batch, n, width), dtype)
    # Each query sees a band, so for some the first keys are all hidden.
    distance = np.arange(n) - np.arange(m)[:, None] * n // m
    visible = (np.abs(distance) < n // 2)[None]
    hidden = tosa.splat(-np.inf, (1, 1, 1), F32)
    case = attention(
        query, keys, values, lambda x: softmax(tosa.select(visible, x, hidden))
    )
    assert check_close(device, case).families == ["attention"]


def test_long_rows_of_other_weights(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    scores = tosa.matmul(data(1, 9, 4), tosa.transpose(data(1, 530, 4), (0, 2, 1)))
    lifted = tosa.sub(scores, tosa.reduce_min(scores, 2))
    case = tosa.matmul(tosa.sub(lifted, tosa.reduce_max(lifted, 2)), data(1, 530, 4))
    assert device.check([case], exact=True).families == ["attention"]


@pytest.mark.parametrize("m", [31, 32])
def test_very_many_keys_need_queries_for_each_compute_unit(device, target, rng, m):
    def data(*shape):
        return rng.integers(-2, 3, shape).astype(F32)

    scores = tosa.matmul(data(1, m, 4), tosa.transpose(data(1, 8201, 4), (0, 2, 1)))
    case = tosa.matmul(tosa.sub(scores, tosa.reduce_max(scores, 2)), data(1, 8201, 4))
    families = device.check(
        [case], exact=True, flags=device.with_compute_units(1)
    ).families
    assert ("attention" in families) == (m == 32 and target != "baseline")


def test_heads_stay_where_they_are(device, rng):
    batch, tokens, heads, size = 2, 21, 3, 16
    joined = tosa.argument(samples.uniform(rng, (batch, tokens, 3, heads, size), F16))

    def part(i):
        x = tosa.slice(joined, (0, 0, i, 0, 0), (batch, tokens, 1, heads, size))
        x = tosa.transpose(x, (2, 0, 3, 1, 4))
        return tosa.reshape(x, (batch * heads, tokens, size))

    query = tosa.mul(part(0), tosa.splat(0.25, (1, 1, 1), F16))
    y = tosa.cast(attention(query, part(1), part(2)), F16)
    y = tosa.transpose(tosa.reshape(y, (batch, heads, tokens, size)), (0, 2, 1, 3))
    assert check_close(device, y).families == ["attention"]


def test_other_weights_and_keys_stored_by_column(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    scores = tosa.matmul(data(2, 9, 8), data(2, 8, 35))
    # Its weights are not zero past the last key, unless the kernel masks them.
    weights = tosa.sub(scores, tosa.reduce_min(scores, 2))
    weights = tosa.add(weights, data(2, 9, 1))
    values = data(2, 35, 4)
    values[:, -1, 0] = np.inf
    case = tosa.matmul(tosa.add(weights, tosa.splat(4, (1, 1, 1), F32)), values)
    assert device.check([case], exact=True).families == ["move", "attention"]


def test_scores_that_are_wanted_are_stored(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    def weigh(scores, width):
        weights = tosa.sub(scores, tosa.reduce_max(scores, 2))
        return weights, tosa.matmul(weights, data(1, 12, width))

    scores = [tosa.matmul(data(1, 9, 8), data(1, 8, 12)) for _ in range(3)]
    cases = [scores[0], weigh(scores[0], 8)[1], *weigh(scores[1], 8)]
    # No line divides this width.
    cases.append(weigh(scores[2], 7)[1])
    assert "attention" not in device.check(cases, exact=True).families

"""Launches that differ only in where they start share a pipeline."""

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import F16, F32, I8, I32

# An address keeps the alignment that its kernel needs, so starts of up to 16
# remainders may be told apart. Without sharing, each start has a pipeline.
STARTS = 48


@pytest.mark.parametrize(
    ("dtype", "width", "most"), [(F32, 32, 2), (F16, 24, 2), (F32, 5, 4), (F16, 7, 6)]
)
def test_a_recurrence(device, rng, dtype, width, most):
    steps = 200
    inputs = tosa.argument(samples.small_integers(rng, (1, steps, width), dtype))
    # A signed permutation keeps the sums exact.
    turn = np.eye(width)[rng.permutation(width)] * rng.choice([-1, 1], width)
    weights = tosa.argument(turn[None].astype(dtype))
    state = tosa.argument(np.zeros((1, 1, width), dtype))
    wanted, states = [np.zeros(width)], []
    for step in range(steps):
        x = tosa.slice(inputs, (0, step, 0), (1, 1, width))
        state = tosa.clamp(tosa.add(tosa.matmul(state, weights), x), -9, 9)
        states.append(state)
        wanted.append((wanted[-1] @ turn + inputs.data[0, step]).clip(-9, 9))
    wanted = np.array([wanted[1:]], dtype)
    run = device.expect([(tosa.concat(states, 1), wanted, 0)])
    assert len(run.keys) >= steps
    assert run.report["pipelines"] <= most + 1


def windows(rng, dtype, length, rows=3):
    """Slices of one tensor, which start at each element of a row."""
    x = tosa.argument(samples.small_integers(rng, (1, rows, 64 + length), dtype))
    return [tosa.slice(x, (0, 0, at), (1, rows, length)) for at in range(STARTS)]


@pytest.mark.parametrize("dtype", [I8, F16, F32], ids=str)
@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize(
    "reader",
    [
        lambda x: x,
        lambda x: tosa.reverse(x, 2),
        lambda x: tosa.maximum(x, tosa.reverse(x, 1)),
        lambda x: tosa.maximum(x, tosa.reverse(x, 2)),
        lambda x: tosa.reduce_max(x, 2),
    ],
    ids=["copy", "reversed copy", "rows reversed", "reversed load", "reduction"],
)
def test_loads_from_every_start(device, rng, dtype, rows, reader):
    run = device.check(map(reader, windows(rng, dtype, 32, rows)), exact=True)
    assert run.report["pipelines"] <= 16 // dtype.itemsize + 1


@pytest.mark.parametrize("dtype", [I8, F16, F32], ids=str)
def test_transposes_from_every_start(device, rng, dtype):
    cases = (tosa.transpose(x, (0, 2, 1)) for x in windows(rng, dtype, 32, rows=32))
    assert device.check(cases, exact=True).report["pipelines"] <= 16 // dtype.itemsize


@pytest.mark.parametrize("dtype", [I8, F16, F32], ids=str)
@pytest.mark.parametrize("length", [1, 6, 32])
@pytest.mark.parametrize("computed", [False, True])
def test_stores_to_every_start(device, rng, dtype, length, computed):
    parts = [samples.small_integers(rng, (2, length), dtype) for _ in range(STARTS)]
    if computed:
        parts = [tosa.maximum(part, part[::-1].copy()) for part in parts]
    run = device.check([tosa.concat(parts, 1)], exact=True)
    assert run.report["pipelines"] <= 4 // min(dtype.itemsize, 4) + computed


@pytest.mark.parametrize("dtype", [I8, F16, F32], ids=str)
@pytest.mark.parametrize("depth", [7, 32])
def test_operands_of_a_matmul(device, rng, dtype, depth):
    x = tosa.argument(samples.small_integers(rng, (1, 24 + STARTS, depth), dtype))

    def product(at):
        lhs, rhs = (tosa.slice(x, (0, i, 0), (1, 24, depth)) for i in (at, at + 1))
        turned = tosa.transpose(rhs, (0, 2, 1))
        return tosa.matmul(lhs, turned, I32 if dtype == I8 else F32)

    run = device.check(map(product, range(STARTS)), exact=True, reaches="matmul")
    assert run.report["pipelines"] <= (1 if depth == 32 else 8)


def test_keys_and_values_of_an_attention(device, rng):
    def data(rows):
        return tosa.argument(rng.standard_normal((2, rows, 16)).astype(F32))

    queries, cache = data(16), data(40)

    def attend(keys):
        scores = tosa.matmul(queries, tosa.transpose(keys, (0, 2, 1)))
        powers = tosa.exp(scores)
        return tosa.matmul(
            tosa.mul(powers, tosa.reciprocal(tosa.reduce_sum(powers, 2))), keys
        )

    def wanted(keys):
        powers = np.exp(queries.data.astype(float) @ keys.transpose(0, 2, 1))
        return powers / powers.sum(2, keepdims=True) @ keys

    run = device.expect(
        (
            attend(tosa.slice(cache, (0, at, 0), (2, 32, 16))),
            wanted(cache.data[:, at : at + 32]),
            1e-3,
        )
        for at in range(8)
    )
    assert run.families.count("attention") == 8
    assert run.report["pipelines"] == len({*run.families})

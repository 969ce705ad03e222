"""A GEMV does the work before and after it, and GEMVs of one lhs share a dispatch."""

import numpy as np
import pytest

from . import reference, samples, tosa
from .dtypes import BF16, F16, F32, I32, epsilon, widen
from .test_attention import attention, hiding, number


def linear(rng, x, n, by_column=True, bias=False):
    """`by_column` stores the weights as frameworks do, as [n, k]."""
    k = x.shape[2]
    weights = samples.uniform(rng, (1, n, k), x.dtype, -(k**-0.5), k**-0.5)
    if by_column:
        weights = tosa.transpose(tosa.const(weights), (0, 2, 1))
    else:
        weights = tosa.const(weights.transpose(0, 2, 1).copy())
    y = tosa.matmul(x, weights, F32)
    if bias:
        y = tosa.add(y, tosa.const(samples.uniform(rng, (1, 1, n), F32)))
    return tosa.cast(y, x.dtype)


def norm(rng, x, centred=False):
    def mean(values):
        return tosa.mul(tosa.reduce_sum(values, 2), number(1 / x.shape[2], values))

    wide = tosa.cast(x, F32)
    if centred:
        wide = tosa.sub(wide, mean(wide))
    scale = tosa.rsqrt(tosa.add(mean(tosa.mul(wide, wide)), number(1e-6, wide)))
    gain = tosa.const(samples.uniform(rng, (1, 1, x.shape[2]), x.dtype, 0.5, 1.5))
    return tosa.mul(tosa.cast(tosa.mul(wide, scale), x.dtype), gain)


def parts(x, *sizes):
    """Slices along the last axis."""
    zeros = (0,) * (len(x.shape) - 1)
    starts = np.cumsum([0, *sizes[:-1]])
    return [
        tosa.slice(x, (*zeros, start), (*x.shape[:-1], size))
        for start, size in zip(starts, sizes, strict=True)
    ]


def gated(gate, up):
    return tosa.mul(tosa.mul(gate, tosa.sigmoid(gate)), up)


def rotate_halves(x, cos, sin):
    """As transformers spells a rotary embedding."""
    low, high = parts(x, *[x.shape[3] // 2] * 2)
    turned = tosa.concat([tosa.negate(high), low], 3)
    cos, sin = (tosa.argument(np.concatenate([t, t], 3)) for t in (cos, sin))
    return tosa.add(tosa.mul(x, cos), tosa.mul(turned, sin))


def rotate_pairs(x, cos, sin):
    """As complex numbers, whose parts are neighbours."""
    real, imaginary = parts(tosa.reshape(x, (*x.shape[:3], x.shape[3] // 2, 2)), 1, 1)
    cos, sin = (tosa.argument(t[..., None]) for t in (cos, sin))
    turned = [
        tosa.sub(tosa.mul(real, cos), tosa.mul(imaginary, sin)),
        tosa.add(tosa.mul(imaginary, cos), tosa.mul(real, sin)),
    ]
    return tosa.reshape(tosa.concat(turned, 4), x.shape)


def rotate_stacked(x, cos, sin):
    """As GPT-J does, from the even and the odd elements."""
    half = (*x.shape[:3], x.shape[3] // 2)
    even, odd = (
        tosa.reshape(y, half) for y in parts(tosa.reshape(x, (*half, 2)), 1, 1)
    )
    turned = tosa.concat(
        [tosa.reshape(y, (*half, 1)) for y in (tosa.negate(odd), even)], 4
    )
    cos, sin = (tosa.argument(t.repeat(2, 3)) for t in (cos, sin))
    return tosa.add(tosa.mul(x, cos), tosa.mul(tosa.reshape(turned, x.shape), sin))


def rotate_rolled(x, cos, sin):
    low, high = parts(x, *[x.shape[3] // 2] * 2)
    cos, sin = (np.concatenate(t, 3) for t in ([cos, cos], [-sin, sin]))
    return tosa.add(tosa.mul(x, cos), tosa.mul(tosa.concat([high, low], 3), sin))


def check(device, *cases):
    """Against float64, where each operator rounds. The values are near one."""
    run = device.run(cases)
    for i, (case, got) in enumerate(zip(cases, run.results, strict=True)):
        limit = 4 * max(epsilon(case.dtype), 4 * epsilon(F32))
        np.testing.assert_allclose(
            widen(got),
            widen(reference.value(case)),
            rtol=limit,
            atol=limit,
            err_msg=f"result {i} of {run.command}",
        )
    return run


@pytest.mark.parametrize(
    ("dtype", "rows", "width", "by_column", "joined"),
    [
        (F16, 1, 96, True, False),
        (F16, 8, 2304, True, False),
        (BF16, 3, 101, True, True),
        (F32, 2, 1100, False, False),
        (F16, 5, 67, False, True),
    ],
)
def test_gated_mlp_takes_two_dispatches(
    device, rng, dtype, rows, width, by_column, joined
):
    x = tosa.argument(samples.uniform(rng, (1, rows, width), dtype))
    normed = norm(rng, x, centred=not by_column)
    if joined:
        gate, up = parts(linear(rng, normed, 2 * 75, by_column, bias=True), 75, 75)
    else:
        gate, up = (linear(rng, normed, 72, by_column) for _ in range(2))
    y = tosa.add(x, linear(rng, gated(gate, up), width, by_column))
    run = check(device, y)
    assert run.families == ["matmul_stream"] * 2 or device.has_few_registers()


@pytest.mark.parametrize(
    ("rotate", "tokens", "by_column", "joined"),
    [
        (rotate_halves, 1, True, False),
        (rotate_halves, 3, False, True),
        (rotate_pairs, 2, True, True),
        (rotate_pairs, 1, False, False),
        (rotate_stacked, 1, True, False),
        (rotate_rolled, 1, True, False),
    ],
)
def test_attention_block(device, rng, rotate, tokens, by_column, joined):
    groups, each, size, capacity, width = 2, 2, 16, 40, 48
    x = tosa.argument(samples.uniform(rng, (1, tokens, width), F16))
    normed = norm(rng, x)
    sizes = [groups * each * size, groups * size, groups * size]
    if joined:
        projected = parts(linear(rng, normed, sum(sizes), by_column, bias=True), *sizes)
    else:
        projected = [linear(rng, normed, n, by_column) for n in sizes]
    query, key, value = (
        tosa.transpose(tosa.reshape(y, (1, tokens, n // size, size)), (0, 2, 1, 3))
        for y, n in zip(projected, sizes, strict=True)
    )
    angles = rng.uniform(0, 6, (1, 1, tokens, size // 2))
    query, key = (
        rotate(y, np.cos(angles).astype(F16), np.sin(angles).astype(F16))
        for y in (query, key)
    )

    steps = np.tile(np.arange(tokens, dtype=I32), (groups, 1))
    positions = tosa.add(np.full((1, 1), 21, I32), tosa.const(steps))
    caches = [
        tosa.scatter(
            samples.uniform(rng, (groups, capacity, size), F16),
            positions,
            tosa.reshape(new, (groups, tokens, size)),
        )
        for new in (key, value)
    ]
    keys, values = (
        tosa.reshape(
            tosa.tile(
                tosa.reshape(cache, (groups, 1, capacity, size)), (1, each, 1, 1)
            ),
            (groups * each, capacity, size),
        )
        for cache in caches
    )
    visible = tosa.const(np.tri(tokens, capacity, 21, bool)[None])
    query = tosa.reshape(query, (groups * each, tokens, size))
    y = tosa.cast(attention(query, keys, values, hiding(visible)), F16)
    y = tosa.reshape(tosa.transpose(y, (1, 0, 2)), (1, tokens, sizes[0]))
    run = check(device, tosa.add(x, linear(rng, y, width, by_column)), *caches)

    # The caches are arguments, and so are copied first. One more adds the positions.
    rest = [name for name in run.families if name not in ("move", "attention_combine")]
    fused = ["attention", "elementwise", "matmul_stream", "merged"]
    assert sorted(rest) == fused or device.has_few_registers()
    assert run.families.count("move") == 2


def test_rotation_of_many_rows_is_one_kernel(device, rng):
    x = tosa.argument(samples.uniform(rng, (2, 3, 20, 32), F16))
    cos, sin = samples.uniform(rng, (2, 1, 1, 20, 16), F16)
    cases = [rotate(x, cos, sin) for rotate in (rotate_halves, rotate_pairs)]
    assert device.check(cases, exact=True).families == ["elementwise"] * 2


def test_rotation_of_transposed_heads_by_tables_is_one_kernel(device, rng):
    x = tosa.transpose(samples.uniform(rng, (1, 20, 3, 64), F16), (0, 2, 1, 3))
    cos, sin = map(tosa.const, samples.uniform(rng, (2, 1, 1, 20, 64), F16))
    low, high = parts(x, 32, 32)
    turned = tosa.concat([tosa.negate(high), low], 3)
    y = tosa.add(tosa.mul(x, cos), tosa.mul(turned, sin))
    assert device.check([y], exact=True).families == ["elementwise"]


@pytest.mark.parametrize("rows", [2, 40])
def test_scatter_as_an_epilogue_drops_rows_outside(device, rng, rows):
    x = samples.small_integers(rng, (1, rows, 24), F32)
    y = tosa.matmul(x, samples.small_integers(rng, (1, 24, 16), F32))
    steps = tosa.const(np.arange(rows, dtype=I32)[None])
    cases = [
        tosa.scatter(
            samples.small_integers(rng, (1, 50, 16), F32),
            tosa.add(np.full((1, 1), start, I32), steps),
            tosa.add(y, number(start, y)),
        )
        for start in (-1, 49)
    ]
    lone = tosa.matmul(x, samples.small_integers(rng, (1, 24, 16), F32))
    cases.append(tosa.scatter(np.zeros((1, 50, 16), F32), steps, lone))
    assert "scatter" not in device.check(cases, exact=True).families


def test_results_that_others_need_are_computed_once(device, rng):
    x = tosa.argument(samples.uniform(rng, (1, 2, 64), F32))
    normed = norm(rng, x)
    gate, up = (linear(rng, normed, 40) for _ in range(2))
    run = check(device, normed, gate, gated(gate, up))
    flops = sum(d["flops"] for d in run.report["dispatches"] if "matmul" in d["key"])
    assert flops == 2 * (2 * 2 * 64 * 40)
    assert run.count("reduce_sum") == 1


@pytest.mark.parametrize(("dtype", "rows"), [(F16, 8), (BF16, 3)])
def test_gemv_on_matrix_units(device, rng, dtype, rows):
    if not device.description()["features"].get("sm"):
        pytest.skip("only PTX multiplies fragments straight from registers")
    device.prefer("^matmul_stream<.* mma")
    x = tosa.argument(samples.uniform(rng, (1, rows, 1120), dtype))
    normed = norm(rng, x, centred=True)
    hidden = gated(*(linear(rng, normed, 96) for _ in range(2)))
    assert check(device, linear(rng, hidden, 45)).count(" mma") == 2


@pytest.mark.parametrize(("dtype", "rows", "width"), [(F16, 2, 2304), (BF16, 3, 96)])
@pytest.mark.parametrize("engine", ["", " mma.*"])
def test_a_staged_lhs(device, target, rng, dtype, rows, width, engine):
    if target == "baseline" and width > 2048:
        pytest.skip("these rows do not fit the least shared memory")
    if engine and not device.description()["features"].get("sm"):
        pytest.skip("only PTX multiplies fragments straight from registers")
    device.prefer(f"^matmul_stream<.*{engine} staged")
    normed = norm(rng, tosa.argument(samples.uniform(rng, (1, rows, width), dtype)))
    run = check(device, gated(*(linear(rng, normed, 70) for _ in range(2))))
    assert run.count("staged") == 1 or device.has_few_registers()


def test_a_merged_kernel_needs_the_features_of_every_part(device, rng):
    device.prefer("^matmul_stream<")
    x = tosa.argument(samples.uniform(rng, (1, 1, 256), F16))
    run = device.run([linear(rng, x, 64), tosa.sigmoid(linear(rng, x, 128))])
    (key,) = run.keys
    assert key.startswith("merged<")
    parts, _, own = key.rpartition("]")
    assert ("ieee_functions" in own) == ("ieee_functions" in parts)


def test_a_large_lhs_is_arranged_once(device, rng):
    """As where an image with its channels last is flattened for a classifier."""
    device.prefer("^matmul_stream<")
    image = samples.uniform(rng, (4, 36, 128), F16)
    x = tosa.reshape(tosa.transpose(image, (0, 2, 1)), (1, 4, 36 * 128))
    assert device.run([linear(rng, x, 64)]).families == ["move", "matmul_stream"]

"""Fused graphs give what their operators give one by one, in fewer dispatches."""

import math

import numpy as np
import pytest

from . import reference, samples, tosa, verdict
from .dtypes import BF16, E4M3, F16, F32, I8, I32, I64, epsilon, widen


def number(value, like):
    return tosa.splat(value, (1,) * len(like.shape), like.dtype)


def check_same_bits(device, cases):
    """Returns the families of the fused run."""
    fused, apart = device.run(cases), device.run(cases, flags=["--no-fusion"])
    fused.require(map(verdict.bit_mismatch, cases, fused.results, apart.results))
    return fused.families


def test_chains_round_after_each_operator(device, rng):
    def chain(dtype, shape):
        x = samples.uniform(rng, shape, dtype, -300, 300)
        row = samples.ordinary(rng, (1, shape[1]), dtype)
        # In f16 the square overflows, as it does when it is stored.
        y = tosa.reshape(tosa.add(tosa.mul(x, x), row), shape[::-1])
        y = tosa.mul(y, samples.ordinary(rng, (shape[1], 1), dtype))
        return tosa.select(tosa.greater(y, number(0, y)), tosa.floor(y), tosa.tanh(y))

    x = samples.uniform(rng, (3, 7), F32, -400, 400)
    cases = [chain(F16, (24, 16)), chain(F32, (5, 7))]
    cases.append(tosa.cast(tosa.cast(x, E4M3), F32))
    wide = tosa.cast(tosa.cast(tosa.cast(x, I32), I8), I64)
    cases.append(tosa.sub(wide, number(-(2**40), wide)))
    assert check_same_bits(device, cases) == ["elementwise"] * 4


@pytest.mark.parametrize("dtype", [F16, BF16])
def test_arithmetic_on_pairs_rounds_after_each_operator(device, rng, dtype):
    """Each step's result feeds one in f32, where a lost rounding would show."""
    a, b = (samples.uniform(rng, (64, 48), F32, -9, 9) for _ in range(2))
    row, column = (samples.ordinary(rng, x, dtype) for x in ((1, 48), (64, 1)))

    def rounded(x):
        return x.astype(F32).astype(dtype).astype(np.float64)

    y = tosa.sub(
        tosa.add(tosa.mul(tosa.cast(a, dtype), row), column), tosa.cast(b, dtype)
    )
    exact = rounded(
        rounded(rounded(rounded(a) * widen(row)) + widen(column)) - rounded(b)
    )
    run = device.expect([(tosa.cast(y, F32), exact, np.zeros_like(exact))])
    assert run.families == ["elementwise"]


@pytest.mark.parametrize("dtype", [F16, BF16])
def test_a_rounding_that_follows_a_clamp_is_not_lost(device, rng, dtype):
    x = samples.uniform(rng, (33, 48), F32, -9, 9)
    x[0, :3] = np.nan, np.inf, -1e30
    rounded = widen(x.astype(dtype))

    def narrow():
        return tosa.cast(x.copy(), dtype)

    shared = narrow()
    relu = tosa.clamp(narrow(), 0, np.inf)
    pairs = [
        (tosa.minimum(relu, number(6, relu)), rounded.clip(0, 6)),
        (tosa.clamp(narrow(), -1, np.inf, tosa.IGNORE), np.fmax(rounded, -1)),
        (tosa.maximum(tosa.clamp(shared, 0, 3), shared), np.maximum(rounded, 0)),
    ]
    run = device.run([tosa.cast(y, F32) for y, _ in pairs])
    for got, (_, wanted) in zip(run.results, pairs, strict=True):
        np.testing.assert_array_equal(got, wanted)
    assert run.families == ["elementwise"] * len(pairs)


def test_a_fused_cast_to_bf16_rounds_to_even(device):
    """Every normal bf16, infinity and NaN: exact, and on either side of a tie."""
    upper = np.arange(1 << 16, dtype=np.uint32)
    upper = upper[upper & 0x7F80 != 0] << 16
    lower = np.array([0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF], np.uint32)
    x = (upper[:, None] | lower).view(F32)
    run = device.run([tosa.cast(tosa.maximum(x, x.copy()), BF16)])
    assert run.families == ["elementwise"]
    with np.errstate(invalid="ignore", over="ignore"):
        np.testing.assert_array_equal(
            run.results[0].astype(F32), x.astype(BF16).astype(F32)
        )


def test_bf16_keeps_its_subnormals_without_arithmetic(device):
    x = np.full((4, 8), 2.0**-130, F32)
    run = device.run([tosa.cast(tosa.abs(x), BF16)])
    assert run.families == ["elementwise"]
    assert (run.results[0].view(np.uint16) == 8).all()


@pytest.mark.parametrize(("dtype", "n"), [(F32, 21), (F16, 24)])
def test_epilogues(device, rng, dtype, n):
    def data(*shape):
        return samples.ordinary(rng, shape, dtype)

    def finish(y):
        bias = data(*[1] * (len(y.shape) - 1), y.shape[-1])
        return tosa.clamp(tosa.add(tosa.add(y, bias), data(*y.shape)), -9, 40)

    # An epilogue can change which candidate wins, and so the order of a sum.
    def exact(*shape):
        return (rng.integers(-8, 9, shape) / 8).astype(dtype)

    anchors = [
        tosa.matmul(exact(2, 19, 12), exact(2, 12, n)),
        tosa.matmul(exact(1, 3, 12), exact(1, 12, n)),
        # So long that the epilogue waits for a split-K to be reduced.
        tosa.matmul(exact(1, 9, 4000), exact(1, 4000, n)),
        tosa.conv2d(exact(2, 5, 5, 8), exact(n, 3, 3, 8), exact(n)),
        tosa.max_pool2d(data(2, 5, 5, n), (2, 2)),
        tosa.reduce_sum(exact(3, 9, n), 1),
    ]
    assert "elementwise" not in check_same_bits(device, [*map(finish, anchors)])


def test_requantization(device, rng):
    x, weights = (samples.random_bits(rng, (n, 3, 3, 16), I8) for n in (5, 24))
    sums = tosa.conv2d(x, weights, samples.ordinary(rng, 24, I32), pad=(1, 1, 1, 1))
    scales = rng.integers(2**30, 2**31, 24, I32), rng.integers(38, 42, 24, I8)
    y = tosa.clamp(tosa.rescale(sums, *scales, I8), -100, 127)
    y = tosa.table(y, samples.random_bits(rng, 256, I8))
    assert device.check([y]).families == ["conv"]


def softmax(x):
    powers = tosa.exp(tosa.sub(x, tosa.reduce_max(x, 1)))
    return tosa.mul(powers, tosa.reciprocal(tosa.reduce_sum(powers, 1)))


def mean(x):
    # Exporters drop the reduced axis and put it back.
    total = tosa.reduce_sum(x, 1)
    sums = tosa.reshape(total, (x.shape[0], *x.shape[2:]))
    return tosa.reshape(tosa.mul(sums, number(1 / x.shape[1], sums)), total.shape)


def rms_norm(x, scale):
    power = mean(tosa.mul(x, x))
    return tosa.mul(
        tosa.mul(x, tosa.rsqrt(tosa.add(power, number(1e-3, power)))), scale
    )


def layer_norm(x, scale):
    return rms_norm(tosa.sub(x, mean(x)), scale)


def check_rows(device, cases, families=None):
    run = device.run(cases)
    assert run.families == (families or ["row"] * len(cases))
    # Only the order of the sums may differ from the reference's.
    for case, got in zip(cases, run.results, strict=True):
        wanted = widen(reference.value(case))
        limit = 8 * epsilon(case.dtype) * np.abs(wanted).max()
        np.testing.assert_allclose(widen(got), wanted, rtol=0, atol=limit)


@pytest.mark.parametrize(
    ("dtype", "shape"),
    [
        (F32, (300, 3)),
        (F32, (37, 197)),
        (F16, (9, 768)),
        (F16, (5, 77)),
        (F32, (2, 8192)),
        # Too long for the registers.
        (F32, (2, 50257)),
        (F16, (3, 16390)),
        # Over channels, held and then read again.
        (F32, (2, 21, 5, 12)),
        (F16, (3, 70, 7)),
        (F32, (2, 3001, 12)),
    ],
)
def test_rows_are_one_dispatch(device, rng, dtype, shape):
    x = tosa.argument(samples.uniform(rng, shape, dtype, -2, 3))
    # A computed scale is broadcast too, but along other axes.
    scale = samples.uniform(rng, shape[1], dtype)
    scale = tosa.reshape(scale, (1, shape[1], *[1] * (len(shape) - 2)))
    per_row = samples.uniform(rng, (shape[0], 1, *shape[2:]), dtype)
    spread = tosa.add(mean(tosa.abs(tosa.sub(x, mean(x)))), per_row)
    check_rows(device, [softmax(x), layer_norm(x, scale), spread])


@pytest.mark.parametrize("shape", [(2, 17001), (3, 9, 8), (1, 9001, 4)])
def test_reductions_of_one_row_kernel(device, rng, shape):
    """Two that wait for nothing, and one that waits for both."""

    def case(dtype):
        x = tosa.argument(rng.integers(-100, 100, shape).astype(dtype))
        y = tosa.argument(
            rng.integers(-999, 999, (shape[0], 1, *shape[2:])).astype(dtype)
        )
        z = tosa.sub(tosa.add(x, tosa.reduce_min(x, 1)), tosa.reduce_sum(x, 1))
        return tosa.sub(tosa.add(x, y), tosa.reduce_max(z, 1))

    flags = tosa.argument(rng.random(shape) < 1 / shape[1])
    cases = [case(I32), case(F32), tosa.logical_xor(flags, tosa.reduce_any(flags, 1))]
    assert device.check(cases, exact=True).families == ["row"] * 3


def test_a_few_huge_rows_spread_over_the_device(device, rng):
    x = tosa.argument(samples.small_integers(rng, (1, 2**18 + 1), F32))
    case = tosa.sub(x, tosa.reduce_sum(x, 1))
    run = device.check([case], exact=True, flags=device.with_compute_units(32))
    assert run.families == ["reduce", "reduce", "elementwise"]


def test_transposes_around_a_softmax_cancel(device, rng):
    x = tosa.transpose(samples.uniform(rng, (35, 20), F32), (1, 0))
    check_rows(device, [tosa.transpose(softmax(x), (1, 0))])


def test_other_spellings_of_rows(device, rng):
    x = tosa.argument(samples.small_integers(rng, (3, 5, 8), F32))
    cases = [
        tosa.sub(x, tosa.tile(tosa.reduce_max(x, 2), (1, 1, 8))),
        tosa.sub(x, tosa.reduce_sum(tosa.reduce_sum(x, 1), 2)),
        tosa.sub(x, tosa.reduce_min(tosa.reduce_min(x, 2), 1)),
        tosa.sub(x, tosa.reduce_sum(tosa.reduce_sum(x, 0), 1)),
        tosa.sub(x, tosa.reduce_max(tosa.reduce_max(x, 1), 0)),
    ]
    assert device.check(cases, exact=True).families == ["row"] * 5
    # These are no rows.
    cases = [
        tosa.reduce_sum(tosa.reduce_sum(x, 0), 2),
        tosa.reduce_sum(tosa.reduce_max(x, 2), 1),
    ]
    device.check(cases, exact=True)


def test_reductions_broadcast_to_other_shapes(device, rng):
    def case(reduced, other):
        x, y = (samples.small_integers(rng, shape, F32) for shape in (reduced, other))
        return tosa.add(tosa.reduce_max(x, 1), y)

    shapes = [((2, 4), (2, 3)), ((2, 2), (2, 3)), ((1, 2), (2, 2)), ((2, 3), (2, 3))]
    device.check([case(*pair) for pair in shapes], exact=True)


def test_layout_folds_into_gemms(device, rng):
    def data(*shape, dtype=F32):
        return samples.small_integers(rng, shape, dtype)

    def widened(x):
        return tosa.cast(x, F32)

    weights, bias = data(6, 3, 3, 4), data(6)
    padded = tosa.pad(data(2, 5, 6, 4), (0, 0, 1, 2, 2, 0, 0, 0))
    trimmed = tosa.slice(data(2, 8, 8, 4), (0, 0, 0, 0), (2, 7, 7, 4))
    cases = [
        tosa.conv2d(padded, weights, bias, pad=(1, 0, 0, 1)),
        tosa.conv2d(trimmed, weights, bias, stride=(2, 2)),
        tosa.matmul(data(2, 9, 5), tosa.transpose(data(2, 11, 5), (0, 2, 1))),
        tosa.matmul(data(3, 9, 5), tosa.tile(data(1, 5, 7), (3, 1, 1))),
    ]
    assert device.check(cases, exact=True).families == ["conv"] * 2 + ["matmul"] * 2

    # Here the padding is not zero, and the windows would reach what was trimmed.
    ones = tosa.pad(data(2, 5, 6, 4), (0, 0, 1, 2, 2, 0, 0, 0), 1)
    halves = data(1, 9, 5, dtype=F16), data(1, 5, 7, dtype=F16)
    cases = [
        tosa.conv2d(ones, weights, bias),
        tosa.conv2d(trimmed, weights, bias, pad=(0, 1, 0, 0)),
        tosa.matmul(*map(widened, halves)),
    ]
    device.check(cases, exact=True)


def test_constants_are_computed_once(device, rng):
    def constant(*shape):
        return tosa.const(samples.small_integers(rng, shape, F32))

    padded = tosa.pad(constant(2, 8), (1, 0, 0, 0))
    both = tosa.slice(
        tosa.concat([tosa.abs(constant(3, 8)), padded], 1), (0, 4), (3, 8)
    )
    derived = tosa.transpose(tosa.add(both, constant(1, 8)), (1, 0))
    cases = [tosa.mul(samples.small_integers(rng, (8, 3), F32), derived), derived]
    for guards in (True, False):
        run = device.check(cases, exact=True, guards=guards, flags=["--runs=2"])
        assert run.families == ["elementwise"]


@pytest.mark.parametrize("rows", [9, 200])
def test_products_of_one_lhs_merge(device, rng, rows):
    def project(x):
        weights = tosa.const(samples.small_integers(rng, (1, 32, 24), F32))
        return tosa.matmul(x, tosa.transpose(weights, (0, 2, 1)), F32)

    def products(cases):
        return [x for x in device.check(cases, exact=True).families if "matmul" in x]

    x = tosa.argument(samples.small_integers(rng, (1, rows, 24), F32))
    gated = tosa.mul(tosa.abs(project(x)), project(x))
    assert len(products([gated])) == 1
    heads = [tosa.reshape(project(x), (rows, 2, 16)) for _ in range(3)]
    assert len(products([tosa.reverse(each, 2) for each in heads])) == 1
    # Merged, each of these would need a second kernel.
    assert len(products([tosa.abs(project(x)), project(x), project(x)])) == 3


@pytest.mark.parametrize("op", ["sigmoid", "tanh"])
def test_a_function_that_ends_in_f16_is_rough_but_rounds_well(device, op):
    def tripled(x):
        wide = getattr(tosa, op)(tosa.cast(x, F32))
        return tosa.cast(tosa.mul(wide, number(3, wide)), F16)

    x = samples.every_pattern(F16)
    assert np.isnan(device.run([tripled(x[np.isnan(x)])]).results[0]).all()
    x = x[~np.isnan(x)]
    case = tripled(x)
    exact = 3 * (np.tanh(widen(x)) if op == "tanh" else 1 / (1 + np.exp(-widen(x))))
    allowed = np.maximum(0.65 * epsilon(F16) * np.abs(exact), 2.0**-24)
    assert device.expect([(case, exact, allowed)]).count("rough")
    check_same_bits(device, [case])
    assert not device.run([getattr(tosa, op)(tosa.cast(x, F32))]).count("rough")


@pytest.mark.parametrize("scale", [1, 0.5])
@pytest.mark.parametrize("op", ["tanh", "erf"])
def test_a_gelus_sum_may_follow_a_rough_function(device, op, scale):
    def shifted(x):
        wide = getattr(tosa, op)(tosa.cast(x, F32))
        if scale != 1:
            wide = tosa.mul(wide, number(scale, wide))
        return tosa.cast(tosa.add(wide, number(scale, wide)), F16)

    x = samples.every_pattern(F16)
    assert np.isnan(device.run([shifted(x[np.isnan(x)])]).results[0]).all()
    x = x[~np.isnan(x)]
    function = np.tanh if op == "tanh" else np.vectorize(math.erf)
    exact = scale + scale * function(widen(x))
    # Rounding to f16, and what f32 loses of a function near -1.
    allowed = 0.55 * epsilon(F16) * exact + 2.0**-23
    assert device.expect([(shifted(x), exact, allowed)]).count("rough")
    check_same_bits(device, [shifted(x)])


def test_no_function_is_rough_where_its_error_would_show(device):
    x = samples.every_pattern(F16)
    x = x[np.isfinite(x)]

    def shifted(op, addend):
        wide = op(tosa.cast(x, F32))
        return tosa.cast(tosa.add(wide, number(addend, wide)), F16)

    cancelling = [shifted(tosa.sigmoid, -0.5), shifted(tosa.tanh, -0.015)]
    cancelling += [shifted(tosa.tanh, -1), shifted(tosa.erf, 0.5)]
    cancelling += [tosa.cast(tosa.erf(tosa.cast(x, F32)), F16)]
    assert not device.run(cancelling).count("rough")

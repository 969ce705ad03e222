"""Dot products of bytes and pairs of f16, in the tilings of other vendors' GPUs."""

import pytest

from . import tosa
from .dtypes import F16, F32, I8, I32

# Batch, m, n and k, for lines of 16, 8 and 4 bytes, and for unaligned ones.
SHAPES = [(1, 130, 136, 160), (2, 37, 45, 72), (1, 64, 33, 20), (1, 33, 5, 1027)]


@pytest.fixture(autouse=True)
def _needs_the_features(device, target):
    features = device.description()["features"]
    if target != "default" or not (features.get("dot_products") and features["half"]):
        pytest.skip("the target has no packed arithmetic")


@pytest.mark.parametrize("name", ["rdna2", "adreno-740", "mali-g610"])
@pytest.mark.parametrize("zero_points", [(0, 0), (-128, 0), (0, 127), (5, -128)])
def test_bytes(device, rng, name, zero_points):
    cases = []
    za, zb = zero_points
    points = [tosa.splat(point, (1,), I8) for point in zero_points]
    for batch, m, n, k in SHAPES:
        a, b = (rng.integers(-128, 128, s, I8) for s in [(batch, m, k), (batch, k, n)])
        wanted = (a.astype(I32) - za) @ (b.astype(I32) - zb)
        operands = [tosa.argument(a), tosa.argument(b), *points]
        cases.append((tosa.operation("matmul", operands, wanted.shape, I32), wanted))
    run = device.expect(cases, flags=device.like(name))
    assert run.count(
        "packing = mixed_bytes" if "adreno" in name else "packing = bytes"
    ) == len(SHAPES)


@pytest.mark.parametrize("name", ["rdna2", "mali-g610"])
@pytest.mark.parametrize("result", [F16, F32])
def test_halves_only_where_the_graph_asks_for_them(device, rng, name, result):
    def operand(*shape):
        return tosa.argument(rng.standard_normal(shape).astype(F16))

    cases = [
        tosa.matmul(operand(b, m, k), operand(b, k, n), result) for b, m, n, k in SHAPES
    ]
    run = device.check(cases, flags=device.like(name))
    assert run.count("packing = halves") == len(SHAPES) * (result == F16)

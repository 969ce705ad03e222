"""Whichever candidate the cost model picks must be right, so each kind is forced."""

import re

import pytest

from . import samples, tosa
from .dtypes import F16, F32, I8, I32
from .test_attention import attention, check_close
from .test_convolution import SAME, check, conv, depthwise, steps
from .test_matmul import operands

# Of each problem. A CPU takes seconds to compile a kernel, so it gets fewer.
SAMPLED_ON_A_GPU, SAMPLED_ON_A_CPU = 10, 2


def each_candidate(device, rng, case):
    """Yields the main key of some of the candidates, after making each preferred."""
    is_main = re.compile(r"(matmul|conv|depthwise|attention(_warpgroup)?<)").match
    keys = sorted(
        {key for keys in device.candidates([case]) for key in keys if is_main(key)}
    )
    assert len(keys) > 1
    for key in rng.permutation(keys)[
        : SAMPLED_ON_A_CPU if device.is_cpu() else SAMPLED_ON_A_GPU
    ]:
        device.prefer(f"^{re.escape(key)}$")
        yield key


@pytest.mark.parametrize(
    ("shape", "dtype", "result"),
    [
        ((1, 7, 264, 2120), F16, F16),
        ((2, 150, 136, 1096), F16, F32),
        ((1, 70, 90, 1001), I8, I32),
    ],
    ids=str,
)
def test_matmul(device, rng, shape, dtype, result):
    case = tosa.abs(tosa.matmul(*operands(rng, shape, dtype), result))
    for key in each_candidate(device, rng, case):
        assert key in device.check([case], exact=True).keys


def test_convolution(device, rng):
    pair = conv(rng, (F16, F16), (2, 9, 11, 72), (40, 3, 3), SAME)
    for key in each_candidate(device, rng, pair[0]):
        assert key in check(device, [pair]).keys


@pytest.mark.parametrize(
    ("mode", "zero_points", "image", "taps", "how"),
    [
        ((F16, F16), (0, 0), (2, 15, 9, 24), (7, 7), steps(pad=(3, 3, 3, 3))),
        ((I8, I32), (5, -3), (1, 21, 9, 13), (5, 5), steps((2, 2), (2, 2, 1, 1))),
        ((F32, F32), (0, 0), (1, 20, 9, 6), (4, 3), steps(dilation=(3, 2))),
        ((F16, F16), (0, 0), (1, 26, 4, 8), (17, 2), steps()),
    ],
    ids=["same", "strided", "dilated", "tall"],
)
def test_large_depthwise_windows(device, rng, mode, zero_points, image, taps, how):
    pair = depthwise(rng, mode, image, taps, 1, how, zero_points)
    for key in each_candidate(device, rng, pair[0]):
        assert key in check(device, [pair]).keys


@pytest.mark.parametrize(
    ("mode", "zero_points", "taps", "how"),
    [
        ((F16, F16), (0, 0), (7, 7), steps(pad=(3, 3, 3, 3))),
        ((I8, I32), (5, -3), (5, 3), steps((1, 2), (2, 2, 1, 1))),
    ],
    ids=["same", "strided"],
)
def test_depthwise_pixels_side_by_side(device, rng, mode, zero_points, taps, how):
    if device.has_few_registers() or "max_registers" in device.description():
        pytest.skip("under a register budget a thread takes one column")
    device.prefer("pixels_across = 4")
    pair = depthwise(rng, mode, (2, 10, 13, 12), taps, 2, how, zero_points)
    assert check(device, [pair]).count("pixels_across = 4")


def test_attention(device, rng):
    query, keys, values = (
        samples.uniform(rng, (2, n, 32), F16) for n in (70, 150, 150)
    )
    case = attention(query, keys, values)
    for key in each_candidate(device, rng, case):
        assert key in check_close(device, case).keys

"""First convolutions, of few channels. Their sums are exact."""

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import BF16, F16
from .test_convolution import SAME, SKEWED, check, conv, steps


@pytest.fixture(autouse=True)
def _only_with_known_fragments(device):
    if not device.knows_fragments():
        pytest.skip("needs matrix units whose fragments are known, as NVIDIA's are")
    device.prefer("^stem<")


@pytest.mark.parametrize("dtype", [F16, BF16])
def test_windows(device, rng, dtype):
    """Tiles are ragged on both sides, and so are the spans of filters."""
    mode = (dtype, dtype)
    pairs = [
        conv(rng, mode, (3, 61, 59, 3), (64, 7, 7), steps((2, 2), (3, 3, 3, 3))),
        conv(rng, mode, (40, 67, 35, 3), (24, 3, 3), SAME),
        conv(rng, mode, (2, 40, 68, 3), (96, 4, 4), steps((4, 4))),
        conv(rng, mode, (1, 31, 53, 1), (5, 3, 2), SKEWED, biases=1),
        conv(rng, mode, (2, 13, 21, 4), (126, 5, 5), steps(pad=(0, 4, 2, 0))),
        conv(rng, mode, (1, 9, 40, 2), (33, 1, 9), steps(dilation=(1, 3))),
    ]
    assert check(device, pairs).count("stem<") == len(pairs)


def test_images_are_read_where_they_lie(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F16)

    def layer(x):
        y = tosa.conv2d(x, tosa.const(data(40, 3, 3, 3)), data(40), pad=(1, 1, 1, 1))
        return tosa.clamp(tosa.add(y, data(*y.shape)), 0, np.inf)

    images = [
        tosa.transpose(data(2, 3, 19, 23), (0, 2, 3, 1)),
        tosa.reverse(data(2, 19, 23, 3), 3),
        tosa.slice(data(2, 25, 30, 5), (1, 3, 2, 1), (1, 19, 23, 3)),
    ]
    assert device.check(map(layer, images), exact=True).families == ["stem"] * 3


def test_an_infinity_stays_in_its_windows(device):
    """Lanes past the window's last tap have zero weights, which must not meet it."""
    x = np.ones((1, 20, 20, 3), F16)
    x[0, 0, 0, 0] = x[0, 9, 11, 2] = np.inf
    weights, bias = tosa.const(np.ones((8, 3, 3, 3), F16)), np.zeros(8, F16)
    run = device.run([tosa.conv2d(x, weights, bias, pad=(1, 1, 1, 1))])
    assert run.families == ["stem"]
    assert np.isposinf(run.results[0]).sum() == (4 + 9) * 8
    assert not np.isnan(run.results[0]).any()

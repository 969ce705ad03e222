"""Convolutions and integer matmuls, on data whose sums are exact in any order."""

import itertools

import numpy as np
import pytest

from . import samples, tosa, verdict
from .dtypes import BF16, E4M3, E5M2, F16, F32, FLOATS, I8, I16, I32, narrow, widen

FLOAT_MODES = [(F32, F32), (F16, F16), (BF16, BF16), (E4M3, F16), (E5M2, F16)]


def sample(rng, shape, dtype):
    if dtype in FLOATS:
        return samples.small_integers(rng, shape, dtype)
    return samples.random_bits(rng, shape, I8).astype(dtype)


def operation(op, operands, zero_points, wanted, result, **attributes):
    """Pairs an operation with its result. A zero point of 0 is a constant."""
    points = [
        np.array([point], x.dtype) if point else tosa.splat(0, (1,), x.dtype)
        for point, x in zip(zero_points, operands, strict=False)
    ]
    case = tosa.operation(op, [*operands, *points], wanted.shape, result, **attributes)
    return case, narrow(wanted, result)


def accumulator(dtype):
    return I32 if dtype == I8 else F16 if dtype in (E4M3, E5M2) else F32


def windows(x, taps, stride, pad, dilation):
    """Each tap's position, and the part of the padded input that it reads."""
    x = np.pad(x, [(0, 0), *zip(pad[::2], pad[1::2], strict=True), (0, 0)])
    for tap in itertools.product(*map(range, taps)):
        axes = zip(x.shape[1:-1], tap, taps, stride, dilation, strict=True)
        cuts = [slice(t * d, n - (k - 1 - t) * d, s) for n, t, k, s, d in axes]
        yield tap, x[:, *cuts]


def conv(rng, mode, image, filters, steps, zero_points=(0, 0), biases=None):
    dtype, result = mode
    x, w = sample(rng, image, dtype), sample(rng, (*filters, image[-1]), dtype)
    bias = sample(rng, (biases or filters[0],), result)
    wanted = widen(bias) + sum(
        part @ (widen(w)[:, *tap] - zero_points[1]).T
        for tap, part in windows(widen(x) - zero_points[0], filters[1:], **steps)
    )
    op = f"conv{len(filters) - 1}d"
    attributes = {**steps, "acc_type": accumulator(dtype)}
    return operation(op, [x, w, bias], zero_points, wanted, result, **attributes)


def depthwise(rng, mode, image, taps, multiplier, steps, zero_points=(0, 0)):
    dtype, result = mode
    x, w = sample(rng, image, dtype), sample(rng, (*taps, image[3], multiplier), dtype)
    bias = sample(rng, (image[3] * multiplier,), result)
    wanted = widen(bias) + sum(
        part.repeat(multiplier, 3) * (widen(w)[tap].ravel() - zero_points[1])
        for tap, part in windows(widen(x) - zero_points[0], taps, **steps)
    )
    attributes = {**steps, "acc_type": accumulator(dtype)}
    op = "depthwise_conv2d"
    return operation(op, [x, w, bias], zero_points, wanted, result, **attributes)


def transposed(rng, mode, image, filters, stride, out_pad, zero_points=(0, 0)):
    """The oracle scatters each input pixel, where the kernel gathers."""
    dtype, result = mode
    x, w = sample(rng, image, dtype), sample(rng, (*filters, image[3]), dtype)
    bias = sample(rng, (filters[0],), result)
    down, across = ((image[i + 1] - 1) * stride[i] + 1 for i in (0, 1))
    shape = (image[0], down + filters[1] - 1, across + filters[2] - 1, filters[0])
    full = np.zeros(shape, widen(bias).dtype)
    for ky, kx in np.ndindex(*filters[1:]):
        part = (widen(x) - zero_points[0]) @ (widen(w)[:, ky, kx] - zero_points[1]).T
        full[:, ky : ky + down : stride[0], kx : kx + across : stride[1]] += part
    margin = max(map(abs, out_pad))
    full = np.pad(full, [(0, 0), (margin, margin), (margin, margin), (0, 0)])
    top, bottom, left, right = (margin - pad for pad in out_pad)
    wanted = full[:, top : full.shape[1] - bottom, left : full.shape[2] - right]
    attributes = {"stride": stride, "out_pad": out_pad, "acc_type": accumulator(dtype)}
    op, wanted = "transpose_conv2d", wanted + widen(bias)
    return operation(op, [x, w, bias], zero_points, wanted, result, **attributes)


def matmul(rng, dtype, shape, zero_points=(0, 0)):
    batch, m, n, k = shape
    a, b = sample(rng, (batch, m, k), dtype), sample(rng, (batch, k, n), dtype)
    wanted = (widen(a) - zero_points[0]) @ (widen(b) - zero_points[1])
    return operation("matmul", [a, b], zero_points, wanted, I32)


def steps(stride=(1, 1), pad=(0, 0, 0, 0), dilation=(1, 1)):
    return {"stride": stride, "pad": pad, "dilation": dilation}


def check(device, pairs, **options):
    run = device.run([case for case, _ in pairs], **options)
    run.require(
        verdict.bit_mismatch(case, got, wanted)
        for (case, wanted), got in zip(pairs, run.results, strict=True)
    )
    return run


SAME = steps(pad=(1, 1, 1, 1))
SKEWED = steps((2, 3), (2, 0, 1, 3), (1, 2))


@pytest.mark.parametrize("mode", FLOAT_MODES, ids=lambda mode: mode[0].name)
def test_floats(device, rng, mode):
    run = check(
        device,
        [
            conv(rng, mode, (2, 6, 5, 16), (24, 3, 3), SAME),
            conv(rng, mode, (2, 9, 11, 3), (5, 3, 2), SKEWED, biases=1),
            depthwise(rng, mode, (2, 9, 11, 5), (3, 2), 1, SKEWED),
        ],
    )
    assert run.families == ["conv", "conv", "depthwise"]


@pytest.mark.parametrize(
    ("mode", "zero_points"), [((F16, F16), (0, 0)), ((I8, I32), (-128, 127))]
)
def test_every_kind(device, rng, mode, zero_points):
    volume = steps((1, 2, 1), (1, 0, 0, 1, 2, 2), (2, 1, 1))
    check(
        device,
        [
            conv(rng, mode, (2, 4, 5, 6, 4), (9, 2, 2, 3), volume, zero_points),
            conv(rng, mode, (3, 7, 5, 22), (10, 1, 1), steps(), zero_points),
            # So few tiles and so long a sum that it is split.
            conv(rng, mode, (1, 3, 3, 256), (8, 3, 3), SAME, zero_points),
            transposed(rng, mode, (2, 4, 3, 6), (7, 3, 4), (2, 3), (-1, 2, 1, -3)),
            transposed(rng, mode, (1, 3, 3, 8), (8, 1, 1), (1, 1), (1, 0, 0, 0)),
            depthwise(rng, mode, (2, 9, 11, 3), (3, 2), 3, SKEWED, zero_points),
            depthwise(rng, mode, (1, 8, 8, 16), (5, 4), 1, SAME, zero_points),
            # So many pixels that each thread takes several.
            depthwise(rng, mode, (9, 67, 64, 128), (3, 3), 1, SAME, zero_points),
        ],
    )


@pytest.mark.parametrize(
    ("mode", "zero_points"), [((F16, F16), (0, 0)), ((I8, I32), (-128, 127))]
)
def test_three_channels_may_be_padded(device, rng, mode, zero_points):
    device.prefer("^pad<")
    stem = steps((2, 2), (3, 3, 3, 3))
    run = check(device, [conv(rng, mode, (2, 13, 11, 3), (9, 7, 7), stem, zero_points)])
    assert run.families[:3] == ["pad", "pad", "conv"]


def test_patches_are_loaded_in_lines(device, rng):
    def patches(width, taps, stride, pad=0):
        how = steps((2, stride), (0, 0, pad, pad))
        return conv(rng, (F16, F16), (2, 6, width, 3), (8, 2, taps), how)

    assert not check(device, [patches(32, 8, 8), patches(32, 16, 8, 8)]).count(
        "alignment_k"
    )
    # Only pairs of pixels stay together, and then none.
    check(device, [patches(10, 4, 2, 2), patches(12, 4, 2, 1), patches(12, 6, 3)])


def of_a_slice(rng, pair, start, size):
    """The same case, with its image cut from a tensor of that `size`."""
    case, image = pair[0], pair[0].operands[0].data
    whole = samples.random_bits(rng, size, image.dtype)
    whole[*map(slice, start, np.add(start, image.shape))] = image
    case.operands = (tosa.slice(whole, start, image.shape), *case.operands[1:])
    return pair


@pytest.mark.parametrize(
    ("mode", "start", "channels"),
    [
        ((F16, F16), 32, 64),
        ((F16, F16), 2, 26),
        ((F32, F32), 3, 5),
        ((I8, I32), 16, 32),
    ],
)
def test_a_slice_of_the_channels_is_read_in_place(device, rng, mode, start, channels):
    image = (2, 9, 11, channels)
    cases = [
        conv(rng, mode, image, (8, 1, 1), steps()),
        conv(rng, mode, image, (24, 3, 2), SKEWED),
        transposed(rng, mode, image, (7, 3, 4), (2, 3), (-1, 2, 1, -3)),
        depthwise(rng, mode, image, (3, 3), 1, SAME),
        depthwise(rng, mode, image, (3, 2), 3, SKEWED),
    ]
    pairs = [of_a_slice(rng, x, (0, 0, 0, start), (2, 9, 11, 112)) for x in cases]
    assert "move" not in check(device, pairs).families


def test_tma_reads_a_slice_of_the_channels(device, rng):
    if not device.has_warpgroups():
        pytest.skip("needs a device with warpgroup MMA")
    device.prefer("^conv_warpgroup<")
    pair = conv(rng, (F16, F16), (8, 28, 28, 64), (64, 3, 3), SAME)
    run = check(device, [of_a_slice(rng, pair, (0, 0, 0, 32), (8, 28, 28, 112))])
    assert run.count("conv_warpgroup<")
    assert "move" not in run.families


@pytest.mark.parametrize("start", [(0, 0, 0, 3), (0, 1, 1, 8), (1, 0, 0, 0)])
def test_other_slices_of_an_image(device, rng, start):
    def cases():
        yield conv(rng, (F16, F16), image, (8, 1, 1), steps())
        yield conv(rng, (F16, F16), image, (8, 3, 3), SAME)
        # Two pixels of a slice are not one with more channels.
        yield conv(rng, (F16, F16), image, (8, 1, 2), steps((1, 2)))
        yield depthwise(rng, (F16, F16), image, (3, 3), 1, SAME)

    image = (2, 5, 6, 8)
    check(device, [of_a_slice(rng, x, start, np.add(start, image)) for x in cases()])


def test_enough_tiles_to_fill_a_gpu(device, rng):
    check(
        device,
        [
            conv(rng, (F32, F32), (4, 57, 56, 4), (136, 3, 3), SAME),
            conv(rng, (I8, I32), (4, 57, 56, 16), (136, 3, 3), SAME, (3, 0)),
        ],
    )


def test_integer_matmuls(device, rng):
    check(
        device,
        [
            matmul(rng, I8, (2, 32, 48, 64)),
            matmul(rng, I8, (3, 37, 45, 19), (-128, -128)),
            matmul(rng, I8, (2, 1, 20, 2050), (127, 0)),
            matmul(rng, I8, (2, 520, 40, 36), (0, -7)),
            matmul(rng, I16, (1, 9, 10, 11)),
        ],
    )


def test_padded_coordinates_do_not_wrap(device):
    x = np.array([1, 2], F32).reshape(1, 1, 1, 2, 1)
    w = np.array([1, 10, 100], F32).reshape(1, 1, 1, 3, 1)
    wanted = np.array([210.0, 21.0]).reshape(x.shape)
    attributes = steps((1, 1, 1), (0, 0, 0, 0, 1, 1), (1, 1, 1)) | {"acc_type": F32}
    operands = [x, w, np.zeros(1, F32)]
    check(device, [operation("conv3d", operands, (0, 0), wanted, F32, **attributes)])

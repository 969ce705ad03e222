"""Rearrangements fold into the strides of the kernels around them."""

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import BF16, F16, F32, I8, I32


def rearranged(rng, x):
    """One operator drawn at random. Mostly it leaves the last axis alone."""
    shape = np.array(x.shape)
    axis = int(rng.integers(len(shape) - (rng.random() < 0.8)))
    match rng.integers(5):
        case 0:
            order = np.arange(len(shape))
            order[[0, axis]] = order[[axis, 0]]
            return tosa.transpose(x, order)
        case 1:
            return tosa.reverse(x, axis)
        case 2:
            start = np.zeros_like(shape)
            start[axis] = shape[axis] // rng.integers(2, 4)
            return tosa.slice(x, start, shape - start)
        case 3:
            return tosa.tile(x, 1 + (np.arange(len(shape)) == axis))
    return tosa.reshape(x, (*rng.permutation(shape[:-1]), shape[-1]))


@pytest.mark.parametrize(("seed", "dtype"), [(0, F16), (1, F32), (2, I8)])
def test_random_chains(device, seed, dtype):
    rng = np.random.default_rng(seed)

    def chain(x):
        for _ in range(rng.integers(1, 5)):
            x = rearranged(rng, x)
        return x

    def source():
        return chain(samples.small_integers(rng, (4, 2, 6, 32), dtype))

    def gemm(transposed):
        x = source()
        x = tosa.reshape(x, (x.shape[0], x.shape[1] * x.shape[2], x.shape[3]))
        y = tosa.transpose(x, (0, 2, 1))
        return tosa.matmul(
            *(x, y) if transposed else (y, x), I32 if dtype == I8 else F32
        )

    def mixed():
        x = source()
        y = tosa.maximum(x, samples.small_integers(rng, x.shape, dtype))
        other = samples.small_integers(rng, x.shape, dtype)
        return chain(tosa.concat([other, y], int(rng.integers(4))))

    cases = [source() for _ in range(6)] + [mixed() for _ in range(6)]
    cases += [tosa.reduce_max(source(), axis) for axis in range(4)]
    device.check([*cases, gemm(True), gemm(False)], exact=True)


def test_neighbours_take_the_strides(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F16)

    def swapped(x):
        return tosa.transpose(x, (1, 0, 2))

    window = tosa.slice(data(6, 20, 48), (1, 2, 16), (4, 9, 16))
    gemm = tosa.matmul(swapped(data(9, 3, 24)), swapped(data(24, 3, 16)))
    cases = [
        tosa.add(swapped(window), tosa.tile(data(1, 4, 16), (9, 1, 1))),
        # The transpose is all that parts the residual from its matmul.
        tosa.add(swapped(gemm), data(9, 3, 16)),
        tosa.reverse(tosa.transpose(tosa.reshape(window, (36, 16)), (1, 0)), 1),
    ]
    families = device.check(cases, exact=True).families
    assert families == ["elementwise", "matmul", "move"]


def test_producers_write_into_a_concatenation(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    def channels_first(x):
        return tosa.transpose(x, (0, 3, 1, 2))

    x = tosa.argument(data(2, 5, 5, 8))
    parts = [
        tosa.conv2d(x, data(12, 3, 3, 8), data(12), pad=(1, 1, 1, 1)),
        tosa.max_pool2d(x, (3, 3), pad=(1, 1, 1, 1)),
        tosa.abs(x),
        tosa.sub(x, tosa.reduce_sum(x, 3)),
    ]
    joined = tosa.concat([*map(channels_first, parts)], 1)
    run = device.check([tosa.transpose(joined, (0, 2, 3, 1))], exact=True)
    assert run.families == ["conv", "max_pool", "elementwise", "row"]


def test_a_resize_writes_its_bits_into_a_concatenation(device, rng):
    x, skip = (samples.random_bits(rng, (2, n, n, 16), F16) for n in (3, 6))
    larger = x.repeat(2, axis=1).repeat(2, axis=2)
    joined = tosa.concat([skip, tosa.double_pixels(x)], 3)
    run = device.expect([(joined, np.concatenate([skip, larger], 3))])
    assert run.families == ["resize", "move"]


@pytest.mark.parametrize("dtype", [I8, F16, F32], ids=str)
def test_pads_and_gathers_write_into_a_concatenation(device, rng, dtype):
    table, x = (samples.random_bits(rng, (2, 7, n), dtype) for n in (48, 27))
    picks = rng.integers(7, size=(2, 9), dtype=I32)
    parts = [tosa.gather(table, picks), tosa.pad(x, (0, 0, 1, 1, 2, 3))]
    wanted = [
        np.take_along_axis(table, picks[..., None], 1),
        np.pad(x, ((0, 0), (1, 1), (2, 3))),
    ]
    run = device.expect([(tosa.concat(parts, 2), np.concatenate(wanted, 2))])
    assert run.families == ["gather", "pad"]

    transposed = tosa.transpose(tosa.gather(table, picks), (1, 0, 2))
    unpadded = tosa.concat([tosa.pad(table, (0,) * 6), table], 2)
    device.expect(
        [(transposed, wanted[0].swapaxes(0, 1)), (unpadded, np.tile(table, (1, 1, 2)))]
    )


def test_nested_concatenations_share_a_buffer(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    def made(*shape):
        return tosa.abs(data(*shape))

    top = tosa.concat([made(3, 8), tosa.concat([made(2, 16), data(1, 16)], 0)], 1)
    transposed = tosa.transpose(
        tosa.concat([made(2, 3, 8), data(1, 3, 8)], 0), (1, 0, 2)
    )
    cases = [
        tosa.concat([made(2, 24), top, tosa.concat([made(1, 24)], 1)], 0),
        tosa.concat([data(3, 3, 8), transposed], 2),
        tosa.concat([data(5, 2), tosa.concat([data(5, 3), data(5, 1)], 1)], 1),
    ]
    # Each part is written once.
    families = device.check(cases, exact=True).families
    assert sorted(families) == ["elementwise"] * 5 + ["move"] * 6

    # These need buffers of their own.
    shared = tosa.concat([made(2, 8), data(1, 8)], 0)
    constant = tosa.concat(
        [tosa.abs(tosa.const(data(2, 8))), tosa.const(data(1, 8))], 0
    )
    folded = tosa.reshape(tosa.concat([made(2, 8), made(2, 16)], 1), (3, 16))
    cases = [tosa.concat([shared, constant, folded], 1), shared]
    device.check(cases, exact=True, flags=["--runs=2"])


def test_parts_that_others_read_too(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    # As in a cache of keys, whose newest are a result too.
    keys = tosa.transpose(tosa.abs(data(4, 2, 16)), (1, 0, 2))
    halves = [tosa.slice(keys, (0, 0, start), (2, 4, 8)) for start in (8, 0)]
    transposed = tosa.transpose(tosa.reshape(data(6, 2, 8), (3, 4, 8)), (1, 0, 2))
    cases = [
        keys,
        tosa.concat([data(2, 3, 16), keys], 1),
        tosa.concat([tosa.negate(halves[0]), halves[1]], 2),
        tosa.concat([data(5, 8), tosa.reshape(transposed, (12, 8))], 0),
    ]
    device.check(cases, exact=True)


def test_padding_between_channels_first_convolutions(device, rng):
    def convolve(x):
        weights, bias = (samples.small_integers(rng, s, F32) for s in [(4, 2, 2, 4), 4])
        y = tosa.conv2d(tosa.transpose(x, (0, 2, 3, 1)), weights, bias)
        return tosa.transpose(y, (0, 3, 1, 2))

    x = tosa.transpose(samples.small_integers(rng, (1, 5, 6, 4), F32), (0, 3, 1, 2))
    y = convolve(tosa.pad(convolve(x), (0, 0, 0, 0, 1, 2, 3, 0)))
    run = device.check([tosa.transpose(y, (0, 2, 3, 1))], exact=True)
    assert run.families == ["conv", "conv"]


def rolled(x, axis, shift):
    def part(start, size):
        along = np.arange(len(x.shape)) == axis
        return tosa.slice(x, along * start, np.where(along, size, x.shape))

    return tosa.concat([part(shift, x.shape[axis] - shift), part(0, shift)], axis)


def test_a_roll_is_where_its_producer_stores(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F16)

    def shifted_windows(x):
        x = rolled(rolled(tosa.reshape(x, (2, 6, 6, 32)), 1, 1), 2, 4)
        return tosa.transpose(tosa.reshape(x, (2, 2, 3, 2, 3, 32)), (0, 1, 3, 2, 4, 5))

    x = data(72, 32)
    cases = [
        shifted_windows(tosa.abs(x)),
        shifted_windows(tosa.sub(x, tosa.reduce_max(x, 1))),
        shifted_windows(tosa.matmul(data(1, 72, 8), data(1, 8, 32), F32)),
        shifted_windows(x),
    ]
    families = device.check(cases, exact=True).families
    assert sorted(families) == ["elementwise", "matmul", "row", "scatter"]


@pytest.mark.parametrize("seed", range(3))
def test_random_permutations_of_rows(device, seed):
    rng = np.random.default_rng(seed)

    def permuted():
        x = tosa.abs(samples.uniform(rng, (3, 4, 6, 48), F32))
        for _ in range(rng.integers(2, 6)):
            x = rearranged(rng, x)
            if (extent := x.shape[axis := int(rng.integers(4))]) > 1:
                x = rolled(x, axis, int(rng.integers(1, extent)))
        return x

    # Of the same size as its source, but no permutation of it.
    half = tosa.slice(samples.uniform(rng, (4, 32), F32), (0, 0), (2, 32))
    device.check([tosa.concat([half, half], 0), *(permuted() for _ in range(8))])


def test_one_dimensional_convolutions_stay_channels_last(device, rng):
    def conv1d(x):
        x = tosa.transpose(tosa.reshape(x, (2, 8, 1, 20)), (0, 2, 3, 1))
        weights = samples.small_integers(rng, (8, 1, 3, 8), F32)
        x = tosa.conv2d(x, weights, tosa.splat(1, (8,), F32), pad=(0, 0, 1, 1))
        return tosa.abs(tosa.reshape(tosa.transpose(x, (0, 3, 1, 2)), (2, 8, 20)))

    x = tosa.transpose(samples.small_integers(rng, (2, 20, 8), F32), (0, 2, 1))
    case = tosa.transpose(conv1d(conv1d(x)), (0, 2, 1))
    assert device.check([case], exact=True).families == ["conv", "conv"]


def test_a_residual_is_added_by_both_its_readers(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F32)

    residual = tosa.add(data(1, 2100, 32), data(1, 2100, 32))
    normal = tosa.sub(residual, tosa.reduce_max(residual, 2))
    device.prefer("^matmul<.*epilogue")
    case = tosa.add(residual, tosa.matmul(normal, data(1, 32, 32)))
    assert device.check([case], exact=True).families == ["row", "matmul"]


def test_reductions_take_a_prologue(device, rng):
    def data(*shape):
        return samples.small_integers(rng, shape, F16)

    def squares(*shape):
        x = tosa.cast(tosa.sub(data(*shape), data(1, shape[1])), F32)
        return tosa.mul(x, x)

    cases = [
        tosa.negate(tosa.reduce_sum(squares(37, 21), 0)),
        tosa.reduce_sum(squares(2, 100_003), 1),
        tosa.reduce_max(tosa.abs(data(9, 16)), 0),
        tosa.argmax(squares(5, 33), 1),
    ]
    assert set(device.check(cases, exact=True).families) == {"reduce"}


@pytest.mark.parametrize("half", [16, 58])
def test_a_channel_shuffle_stays_channels_last(device, rng, half):
    def block(x):
        kept, changed = (
            tosa.slice(x, (0, c, 0, 0), (2, half, 5, 6)) for c in (0, half)
        )
        weights = tosa.const(
            samples.small_integers(rng, (half, 1, 1, half), I8).clip(-1, 1).astype(F32)
        )
        y = tosa.conv2d(
            tosa.transpose(changed, (0, 2, 3, 1)), weights, tosa.splat(0, (half,), F32)
        )
        both = tosa.concat([kept, tosa.transpose(y, (0, 3, 1, 2))], 1)
        swapped = tosa.transpose(
            tosa.reshape(both, (2, 2, half, 5, 6)), (0, 2, 1, 3, 4)
        )
        return tosa.reshape(swapped, (2, 2 * half, 5, 6))

    x = tosa.transpose(
        samples.small_integers(rng, (2, 5, 6, 2 * half), F32), (0, 3, 1, 2)
    )
    run = device.check([tosa.transpose(block(block(x)), (0, 2, 3, 1))], exact=True)
    # Each block moves its two halves, and the convolution stores into its place.
    assert run.families.count("move") <= 5
    assert not [key for key in run.keys if key.startswith("move") and "tile =" in key]


@pytest.mark.parametrize(("columns", "families"), [(12, ["pad"]), (3, ["move", "pad"])])
def test_a_pad_reads_an_aligned_slice_in_place(device, rng, columns, families):
    x = samples.random_bits(rng, (3, 6, columns), F16)
    case = tosa.pad(tosa.slice(x, (1, 0, 0), (1, 6, columns)), (0, 0, 1, 0, 0, 4))
    run = device.expect([(case, np.pad(x[1:2], ((0, 0), (1, 0), (0, 4))))])
    assert run.families == families


def test_words_are_not_stored_far_apart(device, rng):
    case = tosa.transpose(tosa.abs(samples.small_integers(rng, (64, 96), F32)), (1, 0))
    assert device.check([case], exact=True).families == ["elementwise", "move"]


def shuffled(first, second):
    *pixels, half = first.shape
    both = tosa.reshape(tosa.concat([first, second], 3), (*pixels, 2, half))
    return tosa.reshape(tosa.transpose(both, (0, 1, 2, 4, 3)), (*pixels, 2 * half))


@pytest.mark.parametrize("half", [5, 16, 58])
@pytest.mark.parametrize("dtype", [I8, F16, BF16], ids=str)
def test_a_convolution_shuffles_channels_as_it_stores(device, rng, dtype, half):
    def changed(x):
        weights = np.eye(half, dtype=dtype)[rng.permutation(half)]
        bias = samples.small_integers(rng, (half,), I32 if dtype == I8 else dtype)
        y = tosa.conv2d(x, tosa.const(weights.reshape(half, 1, 1, half)), bias)
        if dtype == I8:
            y = tosa.rescale(y, np.array([1 << 30], I32), np.array([30], I8), I8)
        return tosa.clamp(y, -2, 60)

    a, b = (samples.small_integers(rng, (2, 5, 6, half), dtype) for _ in range(2))
    x = shuffled(changed(a), b)
    for _ in range(2):
        first, second = (tosa.slice(x, (0, 0, 0, c), a.shape) for c in (0, half))
        x = shuffled(first, changed(second))
    run = device.check([x], exact=True)
    assert run.count(f"pair i{16 * dtype.itemsize}") == 3
    # A half that starts inside a word is copied for its convolution.
    assert run.families.count("move") <= (2 if half * dtype.itemsize % 4 else 0)


def test_channels_are_shuffled_after_an_unsigned_rescale(device, rng):
    x, other = rng.integers(0, 128, (2, 2, 5, 6, 16)).astype(I8)
    weights = tosa.const(np.eye(16, dtype=I8).reshape(16, 1, 1, 16))
    y = tosa.conv2d(x, weights, np.zeros(16, I32))
    for shift in 30, 29:
        y = tosa.rescale(y, np.array([1 << 30], I32), np.array([shift], I8), I8)
    y.attributes["output_unsigned"] = True
    want = np.stack([other, (x.view(np.uint8) * 2).view(I8)], -1).reshape(2, 5, 6, 32)
    assert device.expect([(shuffled(other, y), want)]).count("pair i16") == 1

"""PAD, GATHER and SCATTER, where lines of the output cross rows."""

import numpy as np

from . import reference, tosa
from .dtypes import BOOL, F16, F32, I8, I32, I64
from .samples import random_bits

SIZES = (I8, F16, F32, I64)


def pad(rng, dtype, shape, padding):
    x, filler = random_bits(rng, shape, dtype), random_bits(rng, 1, dtype)
    extents = [n + sum(p) for n, p in zip(shape, padding, strict=True)]
    wanted = np.repeat(filler, np.prod(extents)).reshape(extents)
    wanted[
        tuple(slice(p[0], p[0] + n) for n, p in zip(shape, padding, strict=True))
    ] = x
    tensor = tosa.operation("pad", [x], extents)
    tensor.parameters = (sum(padding, ()), tosa.argument(filler))
    return tensor, wanted


def test_pad(device, rng):
    layouts = [
        ((2, 5, 6, 16), [(0, 0), (1, 2), (2, 1), (0, 0)]),
        ((9, 37), [(0, 1), (3, 5)]),
        ((3, 7, 3), [(0, 0), (0, 0), (0, 1)]),
        ((11, 1), [(2, 0), (1, 1)]),
    ]
    cases = [pad(rng, dtype, *layout) for dtype in SIZES for layout in layouts]
    cases += [
        pad(rng, BOOL, (1000,), [(77, 0)]),
        pad(rng, F16, (2, 1, 2, 3, 1, 6), [(1, 0), (0, 1)] * 2 + [(1, 1), (2, 4)]),
        pad(rng, F32, (4, 4), [(0, 0), (0, 0)]),
    ]
    device.expect(cases)


def test_gather_rows_of_odd_length(device, rng):
    # Every other row is the first, whose line would begin before the table.
    indices = rng.integers(0, 7, (2, 41), I32)
    indices[:, 1::2] = 0
    device.check(
        tosa.gather(random_bits(rng, (2, 7, width), dtype), indices)
        for dtype in SIZES
        for width in (3, 37)
    )


def scatter(rng, dtype, width, indices, computed=None, height=23):
    """`computed` is a tensor whose value is `indices`."""
    table = random_bits(rng, (len(indices), height, width), dtype)
    rows = random_bits(rng, (*indices.shape, width), dtype)
    wanted = table.copy()
    for (n, w), row in np.ndenumerate(indices):
        if 0 <= row < height:
            wanted[n, row] = rows[n, w]
    return tosa.scatter(table, computed or indices, rows), wanted


def test_scatter_drops_rows_out_of_range(device, rng):
    indices = np.array([rng.permutation(23)[:17] for _ in range(3)], I32)
    indices[1, ::2] = [-1, 23, 24, -23, -(2**31), 2**31 - 1, 2**30, 2**24, -(2**24)]
    cases = [
        scatter(rng, dtype, width, indices) for dtype in SIZES for width in (5, 32)
    ]
    # Narrowed, the first of these would be a valid index.
    cases.append(scatter(rng, F32, 4, np.array([[2**32 + 1, 2, -(2**32)]], I64)))
    device.expect(cases)


def test_the_last_of_repeated_rows_wins_whole(device, rng):
    few = rng.integers(-2, 7, (3, 23), I32)
    cases = [
        scatter(rng, dtype, width, few) for dtype in (BOOL, *SIZES) for width in (1, 32)
    ]
    # Rows that several workgroups share, and indices that several do.
    cases += [
        scatter(rng, F32, 20_000, few[:1]),
        scatter(rng, I8, 4_999, few),
        scatter(rng, F16, 3, rng.integers(-9, 900, (2, 30_000), I32), height=30_000),
        scatter(rng, I8, 1, np.full((1, 30_000), 7, I32), height=30_000),
        # Narrowed, the last of these would win.
        scatter(rng, F32, 4, np.array([[1, 1, 2**32 + 1]], I64)),
    ]
    device.expect(cases)


def test_repeats_in_more_rows_than_are_settled_at_once(device, rng):
    window, height = 2**26, 2**25 + 9
    edge = window - height
    indices = np.array(
        [[0, 5, 0, 17, 5], [edge - 1, edge, edge + 5, edge, edge - 1]], I32
    )
    run = device.expect([scatter(rng, I8, 1, indices, height=height)])
    assert run.count("repeats") == 2


def scatter_at(rng, indices):
    return scatter(rng, F32, 5, reference.value(indices), indices, height=300)


def row(*numbers, dtype=I32):
    return tosa.const(np.array([numbers], dtype))


def test_distinct_indices_need_no_winners(device, rng):
    start, wide = (tosa.argument(np.array([[7]], dtype)) for dtype in (I32, I64))
    positions = tosa.add(wide, row(*range(6), dtype=I64))
    # An exporter's index_put into [heads, 50]: coordinates times strides, summed.
    heads = tosa.const(np.arange(3, dtype=I32).repeat(6).reshape(18, 1))
    along = tosa.reshape(tosa.tile(tosa.cast(positions, I32), (3, 1)), (18, 1))
    flat = tosa.reduce_sum(tosa.mul(tosa.concat([heads, along], 1), row(50, 1)), 1)
    indices = [
        tosa.argument(np.array([[4], [4]], I32)),
        tosa.const(np.array([[5, 3, 9], [3, 5, 9]], I32), "resource"),
        tosa.add(row(0, 1, 2), np.array([[3], [4]], I32)),
        tosa.sub(tosa.mul(start, start), tosa.reverse(row(0, 2, 4), 1)),
        tosa.cast(positions, I32),
        tosa.reshape(flat, (1, 18)),
    ]
    run = device.expect(scatter_at(rng, each) for each in indices)
    assert run.count("scatter<") == len(indices)
    assert run.count("scatter_winners") == run.count("repeats") == 0


def test_indices_that_only_look_distinct(device, rng):
    def given(*numbers, dtype=I32):
        return tosa.argument(np.array([numbers], dtype))

    indices = [
        tosa.add(row(0, 1, 2), given(2, 1, 0)),
        tosa.add(row(0, 1, 0), given(4)),
        # The winners of these are found on loading.
        tosa.add(row(0, 1, 2), row(2, 1, 0)),
        tosa.mul(row(1, 2, 3), given(0)),
        tosa.minimum(tosa.add(row(0, 1, 2), given(4)), row(5)),
        tosa.tile(tosa.add(row(0, 1), given(4)), (1, 2)),
        tosa.concat([tosa.add(row(0, 1), given(n)) for n in (4, 5)], 1),
        tosa.reshape(tosa.add(row(0, 1), np.array([[4], [5]], I32)), (1, 4)),
        tosa.cast(tosa.cast(tosa.add(row(0, 256), given(4)), I8), I32),
        tosa.cast(tosa.add(row(0, 2**32, dtype=I64), given(4, dtype=I64)), I32),
        tosa.cast(tosa.cast(tosa.add(row(0, 1), given(4)), BOOL), I32),
        tosa.cast(tosa.add(row(0, 0.25, dtype=F32), given(4, dtype=F32)), I32),
    ]
    run = device.expect(scatter_at(rng, each) for each in indices)
    assert run.count("repeats") == len(indices)

"""Dynamic extents that turn out to be 0. NumPy is the oracle."""

import numpy as np
import pytest

from . import tosa
from .dtypes import BOOL, E4M3, F16, F32, I8, I32, I64


def nothing(*shape, dtype=F32):
    return np.zeros(shape, dtype)


def test_empty_results(device, rng):
    boxes, row = nothing(0, 4), rng.normal(size=(1, 4)).astype(F32)
    images, w = nothing(0, 5, 5, 2), rng.normal(size=(3, 3, 3, 2)).astype(F32)
    table = rng.normal(size=(1, 4, 3)).astype(F32)
    results = [
        tosa.argument(boxes),
        tosa.sigmoid(tosa.add(row, boxes)),
        tosa.transpose(boxes, (1, 0)),
        tosa.reshape(boxes, (2, 0, 2)),
        tosa.reduce_max(boxes, 1),
        tosa.argmax(boxes, 1),
        tosa.concat([boxes, boxes], 1),
        tosa.matmul(nothing(1, 0, 4), table),
        tosa.gather(table, nothing(1, 0, dtype=I32)),
        tosa.max_pool2d(tosa.conv2d(images, w, w[:, 0, 0, 0].copy()), (2, 2)),
        tosa.operation("math.sqrt", [boxes], boxes.shape),
    ]
    # The runner holds each result to its shape and type.
    assert device.run(results).keys == []
    assert (
        len(device.expect([(tosa.abs(row), abs(row)), (results[1], boxes)]).keys) == 1
    )


def test_empty_parts_of_a_concat(device, rng):
    cache, new = nothing(2, 0, 3), rng.normal(size=(2, 4, 3)).astype(F32)
    device.expect(
        [
            (tosa.concat([cache, new], 1), new),
            (
                tosa.concat([new, tosa.exp(cache), -new, cache], 1),
                np.hstack([new, -new]),
            ),
        ]
    )


@pytest.mark.parametrize("dtype", [F32, F16, I8, I32, I64])
def test_a_reduction_of_nothing_gives_its_identity(device, dtype):
    x = nothing(3, 0, dtype=dtype)
    is_float = dtype.kind == "f"
    least = -np.inf if is_float else np.iinfo(dtype).min
    most = np.inf if is_float else np.iinfo(dtype).max
    flags = nothing(3, 0, dtype=BOOL)
    identities = [
        (tosa.reduce_sum(x, 1), 0),
        (tosa.reduce_product(x, 1), 1),
        (tosa.reduce_max(x, 1), least),
        (tosa.reduce_min(x, 1), most),
        (tosa.reduce_any(flags, 1), False),
        (tosa.reduce_all(flags, 1), True),
        (tosa.reduce_max(flags, 1), False),
        (tosa.reduce_min(flags, 1), True),
    ]
    device.expect((t, np.full((3, 1), value, t.dtype)) for t, value in identities)


def test_the_maximum_of_nothing_without_an_infinity(device):
    device.expect([(tosa.reduce_max(nothing(0, dtype=E4M3), 0), [-448])])


def test_what_is_left_without_an_operand(device, rng):
    bias = rng.normal(size=3).astype(F32)
    table = rng.normal(size=(1, 4, 3)).astype(F32)
    writes = [table, nothing(1, 0, dtype=I32), nothing(1, 0, 3)]
    device.expect(
        [
            (tosa.matmul(nothing(2, 3, 0), nothing(2, 0, 5)), np.zeros((2, 3, 5))),
            (
                tosa.conv2d(nothing(1, 4, 4, 0), nothing(3, 3, 3, 0), bias),
                np.broadcast_to(bias, (1, 2, 2, 3)),
            ),
            (tosa.pad(nothing(2, 0), (0, 1, 1, 2), 7), np.full((3, 3), 7)),
            (tosa.operation("scatter", writes, table.shape), table),
        ]
    )

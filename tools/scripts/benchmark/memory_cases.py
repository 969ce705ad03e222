"""Work that memory limits."""

from functools import partial

import torch
from case import Case, calling, f32, sum_tolerance
from tensors import TensorType


def add(rows: int, columns: int) -> Case:
    return Case(
        "add a broadcast row, f32",
        (rows, columns),
        [f32(rows, columns), f32(1, columns)],
        f32(rows, columns),
        "tosa.add %arg0, %arg1",
        torch.add,
        calling(torch.add),
        target=0.85,
    )


def cast(element: str, *shape: int) -> Case:
    result = TensorType(shape, element)
    return Case(
        f"cast f32 to {element}",
        shape,
        [f32(*shape)],
        result,
        "tosa.cast %arg0",
        lambda x: x,
        calling(lambda x: x.to(result.dtype)),
        target=0.85,
    )


def reduce_sum(what: str, axis: int, *shape: int) -> Case:
    compute = partial(torch.sum, dim=axis, keepdim=True)
    return Case(
        f"sum {what}, f32",
        shape,
        [f32(*shape)],
        f32(*shape[:axis], 1, *shape[axis + 1 :]),
        f"tosa.reduce_sum %arg0 {{axis = {axis} : i32}}",
        compute,
        calling(compute),
        target=0.85,
        tolerance=sum_tolerance(shape[axis], "f32"),
    )


def argmax(rows: int, columns: int) -> Case:
    compute = partial(torch.argmax, dim=1)
    return Case(
        "argmax of each row, f32",
        (rows, columns),
        [f32(rows, columns)],
        TensorType((rows,), "i32"),
        "tosa.argmax %arg0 {axis = 1 : i32}",
        compute,
        calling(compute),
    )


def concat(axis: int, *shape: int) -> Case:
    def compute(*parts: torch.Tensor) -> torch.Tensor:
        return torch.cat(parts, dim=axis)

    half = shape[axis] // 2
    return Case(
        f"concat two halves on axis {axis}, f32",
        shape,
        [f32(*shape[:axis], n, *shape[axis + 1 :]) for n in (half, shape[axis] - half)],
        f32(*shape),
        f"tosa.concat %arg0, %arg1 {{axis = {axis} : i32}}",
        compute,
        calling(compute),
        target=0.85,
    )


def transpose(rows: int, columns: int) -> Case:
    return Case(
        "transpose, f32",
        (rows, columns),
        [f32(rows, columns)],
        f32(columns, rows),
        "tosa.transpose %arg0 {perms = array<i32: 1, 0>}",
        torch.t,
        calling(lambda x: x.t().contiguous()),
        target=0.75,
    )


def max_pool(batch: int, height: int, width: int, channels: int) -> Case:
    def compute(x: torch.Tensor) -> torch.Tensor:
        # The permutations are views: PyTorch runs its channels-last kernel.
        pooled = torch.nn.functional.max_pool2d(x.permute(0, 3, 1, 2), 3, 2, padding=1)
        return pooled.permute(0, 2, 3, 1)

    return Case(
        "max pool 3x3/2, f16",
        (batch, height, width, channels),
        [TensorType((batch, height, width, channels), "f16")],
        TensorType((batch, (height + 1) // 2, (width + 1) // 2, channels), "f16"),
        # TOSA forbids padding that no window reaches.
        "tosa.max_pool2d %arg0 {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, "
        f"pad = array<i64: 1, {height % 2}, 1, {width % 2}>}}",
        compute,
        calling(compute),
        target=0.75,
    )


def rescale(rows: int, channels: int) -> Case:
    multiplier, shift, zero_point = 1_234_567_891, 36, -3

    def compute(x: torch.Tensor) -> torch.Tensor:
        scaled = (x.long() * multiplier + (1 << shift - 1)) >> shift
        return (scaled + zero_point).clamp(-128, 127).to(torch.int8)

    return Case(
        "rescale per channel, i32 to i8",
        (rows, channels),
        [TensorType((rows, channels), "i32", range(-8000, 8000))],
        TensorType((rows, channels), "i8"),
        "tosa.rescale %arg0, %c0, %c1, %c2, %c3 {scale32 = true, per_channel = true, "
        "rounding_mode = SINGLE_ROUND, input_unsigned = false, "
        "output_unsigned = false}",
        compute,
        None,
        target=0.8,
        constants=(
            (TensorType((channels,), "i32"), str(multiplier)),
            (TensorType((channels,), "i8"), str(shift)),
            (TensorType((1,), "i32"), "0"),
            (TensorType((1,), "i8"), str(zero_point)),
        ),
    )


def pad(rows: int, columns: int) -> Case:
    compute = partial(torch.nn.functional.pad, pad=(1, 1, 1, 1))
    return Case(
        "pad by one, f32",
        (rows, columns),
        [f32(rows, columns)],
        f32(rows + 2, columns + 2),
        "tosa.pad %arg0, %shape, %c0",
        compute,
        calling(compute),
        target=0.8,
        constants=((f32(1), "0.0"),),
        shape=(1, 1, 1, 1),
    )


def gather(rows: int, columns: int) -> Case:
    """Picks each row once, so that the cache saves no reads."""
    return Case(
        "gather rows, f32",
        (rows, columns),
        [f32(1, rows, columns), TensorType((1, rows), "i32", range(rows))],
        f32(1, rows, columns),
        "tosa.gather %arg0, %arg1",
        lambda table, indices: table[:, indices[0].long()],
        calling(lambda table, indices: table.index_select(1, indices[0])),
        target=0.8,
    )

"""Normalisations of rows, spelled in TOSA's operators as torch-mlir spells them."""

from functools import partial

import torch
from case import Case, calling, f32

EPSILON = 1e-5


def _constant(name: str, value: str, type: str) -> str:
    values = f"dense<{value}> : {type}"
    return f'%{name} = "tosa.const"() <{{values = {values}}}> : () -> {type}'


_SHIFT_TYPE = "tensor<1xi8>"
_SHIFT = _constant("shift", "0", _SHIFT_TYPE)


def softmax(rows: int, columns: int) -> Case:
    compute = partial(torch.softmax, dim=1)
    whole, each = f32(rows, columns), f32(rows, 1)
    return Case(
        "softmax of each row, f32",
        (rows, columns),
        [whole],
        whole,
        f"""{_SHIFT}
        %max = tosa.reduce_max %arg0 {{axis = 1 : i32}} : ({whole}) -> {each}
        %below = tosa.sub %arg0, %max : ({whole}, {each}) -> {whole}
        %exp = tosa.exp %below : ({whole}) -> {whole}
        %sum = tosa.reduce_sum %exp {{axis = 1 : i32}} : ({whole}) -> {each}
        %scale = tosa.reciprocal %sum : ({each}) -> {each}
        %result = tosa.mul %exp, %scale, %shift
          : ({whole}, {each}, {_SHIFT_TYPE}) -> {whole}""",
        compute,
        calling(compute),
        target=0.8,
        # Results average 1 / columns, and the largest are some 200 times that.
        tolerance=2**-11 / columns,
        whole_body=True,
    )


def layer_norm(rows: int, columns: int) -> Case:
    def compute(
        x: torch.Tensor, gain: torch.Tensor, bias: torch.Tensor
    ) -> torch.Tensor:
        return torch.nn.functional.layer_norm(x, [columns], gain[0], bias[0], EPSILON)

    whole, each, row, one = f32(rows, columns), f32(rows, 1), f32(1, columns), f32(1, 1)
    return Case(
        "layer norm of each row, f32",
        (rows, columns),
        [whole, row, row],
        whole,
        f"""{_SHIFT}
        {_constant("share", f"{1 / columns:.9e}", str(one))}
        {_constant("epsilon", f"{EPSILON:.9e}", str(one))}
        %sum = tosa.reduce_sum %arg0 {{axis = 1 : i32}} : ({whole}) -> {each}
        %mean = tosa.mul %sum, %share, %shift
          : ({each}, {one}, {_SHIFT_TYPE}) -> {each}
        %centred = tosa.sub %arg0, %mean : ({whole}, {each}) -> {whole}
        %square = tosa.mul %centred, %centred, %shift
          : ({whole}, {whole}, {_SHIFT_TYPE}) -> {whole}
        %squares = tosa.reduce_sum %square {{axis = 1 : i32}} : ({whole}) -> {each}
        %variance = tosa.mul %squares, %share, %shift
          : ({each}, {one}, {_SHIFT_TYPE}) -> {each}
        %positive = tosa.add %variance, %epsilon : ({each}, {one}) -> {each}
        %scale = tosa.rsqrt %positive : ({each}) -> {each}
        %normal = tosa.mul %centred, %scale, %shift
          : ({whole}, {each}, {_SHIFT_TYPE}) -> {whole}
        %scaled = tosa.mul %normal, %arg1, %shift
          : ({whole}, {row}, {_SHIFT_TYPE}) -> {whole}
        %result = tosa.add %scaled, %arg2 : ({whole}, {row}) -> {whole}""",
        compute,
        calling(compute),
        target=0.8,
        # The largest results are about 20.
        tolerance=2**-14,
        whole_body=True,
    )

"""Attention in plain TOSA, beside PyTorch's scaled_dot_product_attention."""

import torch
from case import Case, calling, f32
from tensors import TensorType


def _constant(name: str, value: object, type: object) -> str:
    values = f"dense<{value}> : {type}"
    return f'%{name} = "tosa.const"() <{{values = {values}}}> : () -> {type}'


def _shaped(
    op: str, name: str, x: str, old: TensorType, new: TensorType, *shape: int
) -> str:
    """A RESHAPE or a TILE."""
    values = f"dense<{list(shape)}> : tensor<{len(shape)}xindex>"
    type = f"!tosa.shape<{len(shape)}>"
    return f"""%{name}_by = tosa.const_shape {{values = {values}}} : () -> {type}
    %{name} = tosa.{op} %{x}, %{name}_by : ({old}, {type}) -> {new}"""


def _causal(scores: TensorType) -> str:
    """Defines %masked from %scaled."""
    _, m, n = scores.shape
    rows, columns = TensorType((1, m, 1), "i32"), TensorType((1, 1, n), "i32")
    mask = f"tensor<1x{m}x{n}xi1>"
    return f"""{_constant("rows", [[[i] for i in range(m)]], rows)}
    {_constant("columns", [[list(range(n))]], columns)}
    {_constant("hidden", "0xFF800000", f32(1, 1, 1))}
    %visible = tosa.greater_equal %rows, %columns : ({rows}, {columns}) -> {mask}
    %masked = tosa.select %visible, %scaled, %hidden
      : ({mask}, {scores}, {f32(1, 1, 1)}) -> {scores}"""


def attention(
    kind: str, heads: int, key_heads: int, n: int, size: int, element: str = "f16"
) -> Case:
    """`kind` is full, causal or one query. The heads of all batches count together."""
    m, causal = 1 if kind == "one query" else n, kind == "causal"

    def tensor(*shape: int) -> TensorType:
        return TensorType(shape, element)

    def repeated(name: str, x: str) -> str:
        tiled = tensor(key_heads, heads // key_heads, n, size)
        return f"""
        {_shaped("tile", f"{name}_tiled", x, stored, tiled, 1, tiled.shape[1], 1, 1)}
        {_shaped("reshape", name, f"{name}_tiled", tiled, keys, *keys.shape)}"""

    def compute(*operands: torch.Tensor) -> torch.Tensor:
        query, keys, values = (x.view(1, -1, *x.shape[-2:]) for x in operands)
        return torch.nn.functional.scaled_dot_product_attention(
            query, keys, values, is_causal=causal, enable_gqa=heads != key_heads
        )[0]

    query, keys = tensor(heads, m, size), tensor(heads, n, size)
    stored, turned = tensor(key_heads, 1, n, size), tensor(heads, size, n)
    scores, each, sums = f32(heads, m, n), f32(heads, m, 1), f32(heads, m, size)
    zero, shift, last = tensor(1), "tensor<1xi8>", "%masked" if causal else "%scaled"
    return Case(
        f"attention, {kind}, {element}",
        (heads, key_heads, n, size),
        [query, stored, stored],
        query,
        f"""{_constant("shift", 0, shift)}
        {_constant("zero", 0.0, zero)}
        {_constant("scale", f"{size**-0.5:.9e}", f32(1, 1, 1))}
        {repeated("keys", "arg1")}
        {repeated("values", "arg2")}
        %turned = tosa.transpose %keys {{perms = array<i32: 0, 2, 1>}}
          : ({keys}) -> {turned}
        %scores = tosa.matmul %arg0, %turned, %zero, %zero
          : ({query}, {turned}, {zero}, {zero}) -> {scores}
        %scaled = tosa.mul %scores, %scale, %shift
          : ({scores}, {f32(1, 1, 1)}, {shift}) -> {scores}
        {_causal(scores) if causal else ""}
        %max = tosa.reduce_max {last} {{axis = 2 : i32}} : ({scores}) -> {each}
        %below = tosa.sub {last}, %max : ({scores}, {each}) -> {scores}
        %exp = tosa.exp %below : ({scores}) -> {scores}
        %sum = tosa.reduce_sum %exp {{axis = 2 : i32}} : ({scores}) -> {each}
        %inverse = tosa.reciprocal %sum : ({each}) -> {each}
        %wide = tosa.mul %exp, %inverse, %shift
          : ({scores}, {each}, {shift}) -> {scores}
        %weights = tosa.cast %wide : ({scores}) -> {tensor(heads, m, n)}
        %sums = tosa.matmul %weights, %values, %zero, %zero
          : ({tensor(heads, m, n)}, {keys}, {zero}, {zero}) -> {sums}
        %result = tosa.cast %sums : ({sums}) -> {query}""",
        compute,
        calling(compute),
        target=1 / (2 if m == 1 else 3),
        cuda_target=1 / (1.3 if m == 1 else 1.1),
        flops=4 * heads * m * n * size // (2 if causal else 1),
        # The first causal rows are means of few values, and reach 4.
        tolerance={"f16": 2**-8, "bf16": 2**-5, "f32": 2**-16}[element],
        whole_body=True,
    )

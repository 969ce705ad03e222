"""Writes the one-operator graphs on whose candidates the cost model is fitted.

FOLDER/random gets sizes drawn, with a fixed seed, from ranges that networks use. No
model's layers are listed here, so that models remain a test of the fit.
FOLDER/benchmark gets the rows of the kernel benchmark, which need PyTorch.
"""

import argparse
import math
import random
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

Shape = tuple[int, ...]
# Operands and result, each as often as it should be drawn.
GEMM_TYPES = [("f16", "f16")] * 5 + [("f16", "f32")] * 4 + [("f32", "f32")] * 2
GEMM_TYPES += [("i8", "i32"), ("bf16", "f32"), ("f8E4M3FN", "f16")]
MAX_FLOPS, MAX_ELEMENTS = 1.5e11, 2**27


class Graph:
    """A function under construction. Its values go by their SSA names."""

    def __init__(self) -> None:
        self.arguments: list[str] = []
        self.lines: list[str] = []
        self.types: dict[str, str] = {}

    def _name(self, shape: Shape, element: str) -> str:
        name = f"%v{len(self.types)}"
        self.types[name] = f"tensor<{'x'.join(map(str, shape))}x{element}>"
        return name

    def input(self, shape: Shape, element: str) -> str:
        name = self._name(shape, element)
        self.arguments.append(f"{name}: {self.types[name]}")
        return name

    def op(self, op: str, operands: list[str], shape: Shape, element: str) -> str:
        """`op` is a name, which may be followed by attributes."""
        name, (op, _, attributes) = self._name(shape, element), op.partition(" ")
        types = ", ".join(self.types[operand] for operand in operands)
        self.lines.append(
            f"{name} = tosa.{op} {', '.join(operands)} {attributes} "
            f": ({types}) -> {self.types[name]}"
        )
        return name

    def splat(self, shape: Shape, element: str, value: int = 0) -> str:
        name = self._name(shape, element)
        dense = f"dense<{value if element[0] == 'i' else float(value)}>"
        self.lines.append(
            f'{name} = "tosa.const"() <{{values = {dense} : {self.types[name]}}}> '
            f": () -> {self.types[name]}"
        )
        return name

    def text(self) -> str:
        """It returns the value that was made last."""
        name, result = list(self.types.items())[-1]
        body = "\n  ".join([*self.lines, f"return {name} : {result}"])
        head = f"func.func @main({', '.join(self.arguments)}) -> {result}"
        return f"{head} {{\n  {body}\n}}\n"


def draw(rng: random.Random, least: int, most: int, multiple: int = 1) -> int:
    """Uniform in its logarithm."""
    value = math.exp(rng.uniform(math.log(least), math.log(most)))
    return max(round(value / multiple), 1) * multiple


def epilogue(g: Graph, rng: random.Random, x: str, shape: Shape, element: str) -> None:
    """What follows a layer: nothing, an activation, or a residual before that."""
    kind = rng.choice(["none", "relu", "relu", "residual", "erf"])
    if kind == "none" or element == "i32":
        return
    if element == "f32" and rng.random() < 0.7:
        x, element = g.op("cast", [x], shape, "f16"), "f16"
    if kind == "residual":
        x = g.op("add", [x, g.input(shape, element)], shape, element)
    if kind == "erf":
        x = g.op("add", [g.op("erf", [x], shape, element), x], shape, element)
    zero = g.splat((1,) * len(shape), element)
    g.op("maximum", [x, zero], shape, element)


def matmul(g: Graph, rng: random.Random, m: int | None = None) -> float:
    element, result = rng.choice(GEMM_TYPES)
    multiple = rng.choice([64, 64, 64, 16, 8]) if rng.random() < 0.93 else 1
    batch = 1 if m or rng.random() < 0.85 else draw(rng, 2, 128)
    n, k = (draw(rng, 512 if m else 24, 16384 if m else 6144, multiple) for _ in "nk")
    m = m or draw(rng, 12, 100_000 // batch)
    a = g.input((batch, m, k), element)
    if batch == 1 and rng.random() < 0.6:
        weights = g.splat((1, n, k), element, 1)
        swap = "transpose {perms = array<i32: 0, 2, 1>}"
        b = g.op(swap, [weights], (1, k, n), element)
    else:
        b = g.input((batch, k, n), element)
    zero = g.splat((1,), element)
    x = g.op("matmul", [a, b, zero, zero], (batch, m, n), result)
    epilogue(g, rng, x, (batch, m, n), result)
    return 2 * batch * m * n * k * (1 if element in ("f16", "i8") else 4)


def gemv(g: Graph, rng: random.Random) -> float:
    return matmul(g, rng, m=rng.choice([1, 1, 2, 4, 8, 8, 16]))


def window(taps: int, stride: int, accumulator: str) -> str:
    return (
        f"{{pad = array<i64: {', '.join([str(taps // 2)] * 4)}>, "
        f"stride = array<i64: {stride}, {stride}>, dilation = array<i64: 1, 1>, "
        f"acc_type = {accumulator}}}"
    )


def conv(g: Graph, rng: random.Random) -> float:
    element, result = rng.choice([("f16", "f16")] * 6 + [("f32", "f32"), ("i8", "i32")])
    batch, side = rng.choice([1, 1, 4, 8, 32]), rng.choice([7, 14, 14, 28, 56, 112])
    taps, stride = rng.choice([1, 1, 1, 3, 3, 3, 5]), rng.choice([1, 1, 1, 2])
    widest = 16384 // side
    channels, filters = (draw(rng, widest // 12, widest, 8) for _ in "cf")
    channels = 3 if side == 112 and taps > 1 and rng.random() < 0.5 else channels
    extent, shape = (side - 1) * stride + 1, (batch, side, side, filters)
    zero = g.splat((1,), element)
    operands = [
        g.input((batch, extent, extent, channels), element),
        g.splat((filters, taps, taps, channels), element, 1),
        g.input((filters,), result),
    ]
    attributes = window(taps, stride, "i32" if element == "i8" else "f32")
    x = g.op(f"conv2d {attributes}", [*operands, zero, zero], shape, result)
    epilogue(g, rng, x, shape, result)
    return 2 * math.prod(shape) * taps * taps * channels * (4 if result == "f32" else 1)


def depthwise(g: Graph, rng: random.Random) -> float:
    batch, side = rng.choice([1, 4, 8, 32]), rng.choice([7, 14, 28, 56, 112])
    taps, stride = rng.choice([3, 3, 5, 7]), rng.choice([1, 1, 2])
    channels = draw(rng, 1024 // side, 16384 // side, 8)
    extent, shape = (side - 1) * stride + 1, (batch, side, side, channels)
    zero = g.splat((1,), "f16")
    operands = [
        g.input((batch, extent, extent, channels), "f16"),
        g.splat((taps, taps, channels, 1), "f16", 1),
        g.input((channels,), "f16"),
    ]
    op = f"depthwise_conv2d {window(taps, stride, 'f32')}"
    epilogue(g, rng, g.op(op, [*operands, zero, zero], shape, "f16"), shape, "f16")
    return 2 * math.prod(shape) * taps * taps


def attention(g: Graph, rng: random.Random) -> float:
    element = rng.choice(["f16", "f16", "f16", "f32"])
    heads, head = draw(rng, 4, 400), rng.choice([32, 64, 64, 128])
    length = draw(rng, 40, 2048)
    tokens, scores, row = (
        (heads, length, head),
        (heads, length, length),
        (heads, length, 1),
    )
    query, keys, values = (g.input(tokens, element) for _ in "qkv")
    zero, shift = g.splat((1,), element), g.splat((1,), "i8")
    swap = "transpose {perms = array<i32: 0, 2, 1>}"
    keys = g.op(swap, [keys], (heads, head, length), element)
    x = g.op("matmul", [query, keys, zero, zero], scores, "f32")
    peak = g.op("reduce_max {axis = 2 : i32}", [x], row, "f32")
    x = g.op("exp", [g.op("sub", [x, peak], scores, "f32")], scores, "f32")
    total = g.op("reduce_sum {axis = 2 : i32}", [x], row, "f32")
    x = g.op("mul", [x, g.op("reciprocal", [total], row, "f32"), shift], scores, "f32")
    x = g.op("cast", [x], scores, element)
    g.op("matmul", [x, values, zero, zero], tokens, element)
    return 16 * math.prod(scores) * head


def nvfp4(g: Graph, rng: random.Random) -> float:
    m = rng.choice([1, 4, 8, 8, 16, 32, 128, 512, 2048])
    n, k = draw(rng, 512, 32768, 64), draw(rng, 512, 8192, 64)
    operands = [g.input((m, k), "f32"), g.input((n, k // 2), "i8")]
    operands += [g.input((n, k // 16), "f8E4M3FN"), g.splat((1,), "f32", 1)]
    names = 'domain_name = "tosagpu", operator_name = "nvfp4_matmul"'
    g.op(f'custom {{{names}, implementation_attrs = ""}}', operands, (m, n), "f32")
    return 4 * m * n * k


def reduce(g: Graph, rng: random.Random) -> float:
    element = rng.choice(["f32", "f16"])
    outer, inner = draw(rng, 1, 64), rng.choice([1, draw(rng, 16, 4096, 8)])
    x = g.input((outer, draw(rng, 128, 2**24 // inner), inner), element)
    g.op("reduce_sum {axis = 1 : i32}", [x], (outer, 1, inner), element)
    return 0


# Each writes a graph, and returns a measure of how long its candidates would take.
KINDS: dict[Callable[[Graph, random.Random], float], int] = {
    matmul: 8, conv: 7, gemv: 2, attention: 1, nvfp4: 1, reduce: 1,
}  # fmt: skip


def is_small(g: Graph) -> bool:
    extents = (text[len("tensor<") :].split("x")[:-1] for text in g.types.values())
    return all(math.prod(map(int, shape)) <= MAX_ELEMENTS for shape in extents)


def graphs(count: int) -> Iterator[tuple[str, str]]:
    """Names and texts. KINDS are mixed, and a few depthwise convolutions follow."""
    rng = random.Random(0)
    order = [kind for kind, share in KINDS.items() for _ in range(share)]
    rng.shuffle(order)
    kinds = [order[index % len(order)] for index in range(count)]
    for index, kind in enumerate(kinds + [depthwise] * (count // len(order))):
        while kind(g := Graph(), rng) > MAX_FLOPS or not is_small(g):
            pass
        yield f"{index:03}-{kind.__name__}", g.text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--no-benchmark", action="store_true")
    args = parser.parse_args()
    texts = {f"random/{name}": text for name, text in graphs(args.count)}
    if not args.no_benchmark:
        sys.path.append(str(Path(__file__).resolve().parents[1] / "benchmark"))
        from cases import every_case

        for case in every_case(neighbours=True):
            texts["benchmark/" + re.sub(r"\W+", "_", case.name)] = case.tosa()
    for name, text in texts.items():
        path = args.folder / f"{name}.mlir"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


if __name__ == "__main__":
    main()

"""Writes the parts of transformers, on whose candidates the cost model is fitted.

They are timed with `tosagpu-candidates --chained`. FOLDER/random gets sizes drawn with
a fixed seed, FOLDER/benchmark those of the benchmarks, and FOLDER/layers linear layers
of many rows.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from training_graphs import Graph, Shape, draw

SWAP = "transpose {perms = array<i32: 0, 2, 1>}"


class Layer(Graph):
    def apply(self, op: str, *operands: str, element: str | None = None) -> str:
        """An elementwise operator. The first operand has the result's shape."""
        shape, own = self.spec(operands[op == "select"])
        extra = [self.splat((1,), "i8")] if op == "mul" else []
        return self.op(op, [*operands, *extra], shape, element or own)

    def spec(self, name: str) -> tuple[Shape, str]:
        *extents, element = self.types[name][len("tensor<") : -1].split("x")
        return tuple(map(int, extents)), element

    def reshape(self, x: str, shape: Shape) -> str:
        name, text = f"%s{len(self.lines)}", f"!tosa.shape<{len(shape)}>"
        values = f"dense<{list(shape)}> : tensor<{len(shape)}xindex>"
        self.lines.append(
            f"{name} = tosa.const_shape {{values = {values}}} : () -> {text}"
        )
        self.types[name] = text
        return self.op("reshape", [x, name], shape, self.spec(x)[1])

    def total(self, op: str, x: str) -> str:
        shape, element = self.spec(x)
        axis = f"{{axis = {len(shape) - 1} : i32}}"
        return self.op(f"{op} {axis}", [x], (*shape[:-1], 1), element)

    def matmul(self, a: str, b: str) -> str:
        (batch, m, _), element = self.spec(a)
        zero = self.splat((1,), element)
        return self.op(
            "matmul", [a, b, zero, zero], (batch, m, self.spec(b)[0][2]), "f32"
        )

    def transposed(self, x: str) -> str:
        (batch, rows, columns), element = self.spec(x)
        return self.op(SWAP, [x], (batch, columns, rows), element)

    def linear(self, x: str, n: int, stored: str) -> str:
        """`stored` is nk, kn, int8, int4, or constant, which is as nk."""
        (_, _, k), element = self.spec(x)
        if stored.startswith("int"):
            groups = (n, k // 64, 64)
            weights = self.splat(groups, "i8", 100 if stored == "int8" else -1)
            weights = self.apply("cast", weights, element=element)
            weights = self.apply("mul", weights, self.input((n, k // 64, 1), element))
            weights = self.transposed(self.reshape(weights, (1, n, k)))
        elif stored == "constant":
            weights = self.transposed(self.splat((1, n, k), element, 1))
        elif stored == "nk":
            weights = self.transposed(self.input((1, n, k), element))
        else:
            weights = self.input((1, k, n), element)
        return self.apply("cast", self.matmul(x, weights), element=element)


def gemv(role: str, m: int, k: int, n: int, stored: str, element: str = "f16") -> str:
    """A projection with a residual, one behind a norm, or a gated pair behind one."""
    g = Layer()
    x = g.input((1, m, k), element)
    if role != "residual":
        wide = g.apply("cast", x, element="f32")
        scale = g.apply("rsqrt", g.total("reduce_sum", g.apply("mul", wide, wide)))
        x = g.apply("cast", g.apply("mul", wide, scale), element=element)
        x = g.apply("mul", x, g.input((1, 1, k), element))
    y = g.linear(x, n, stored)
    if role == "residual":
        g.apply("add", y, g.input((1, m, n), element))
    elif role == "gated":
        g.apply("mul", g.apply("sigmoid", y), g.linear(x, n, stored))
    return g.text()


def gemm(role: str, m: int, k: int, n: int) -> str:
    """A linear layer of many rows, alone, with a residual, a GELU or a gate."""
    g = Layer()
    y = g.linear(g.input((1, m, k), "f16"), n, "constant")
    if role == "gelu":
        y = g.apply("add", y, g.input((1, 1, n), "f16"))
        wide = g.apply("cast", y, element="f32")
        g.apply("cast", g.apply("mul", wide, g.apply("erf", wide)), element="f16")
    elif role == "residual":
        g.apply("add", y, g.input((1, m, n), "f16"))
    elif role == "gated":
        wide = g.apply("cast", y, element="f32")
        y = g.apply("mul", wide, g.apply("sigmoid", wide))
        g.apply("mul", g.apply("cast", y, element="f16"), g.input((1, m, n), "f16"))
    return g.text()


def attention(
    heads: int, m: int, n: int, size: int, causal: bool = False, element: str = "f16"
) -> str:
    g = Layer()
    query = g.input((heads, m, size), element)
    keys, values = (g.input((heads, n, size), element) for _ in "kv")
    x = g.matmul(query, g.transposed(keys))
    if causal:
        rows, columns = g.input((1, m, 1), "i32"), g.input((1, 1, n), "i32")
        visible = g.op("greater_equal", [rows, columns], (1, m, n), "i1")
        x = g.apply("select", visible, x, g.splat((1, 1, 1), "f32", -(10**9)))
    x = g.apply("exp", g.apply("sub", x, g.total("reduce_max", x)))
    x = g.apply("mul", x, g.apply("reciprocal", g.total("reduce_sum", x)))
    y = g.matmul(g.apply("cast", x, element=element), values)
    g.apply("cast", y, element=element)
    return g.text()


def benchmarks() -> Iterator[str]:
    yield attention(16, 4096, 4096, 128)
    yield attention(64, 2048, 2048, 128, causal=True)
    yield attention(16, 4096, 4096, 64)
    yield attention(15, 1024, 1024, 64, causal=True)
    yield attention(384, 197, 197, 64)
    yield attention(8, 4, 8192, 128)
    yield attention(8, 4, 1024, 128)
    yield attention(5, 3, 1024, 64)
    for width, joined, hidden, formats in (
        (960, 1600, 2560, ["nk"]),
        (2048, 3072, 8192, ["nk"]),
        (4096, 6144, 14336, ["nk", "int4"]),
    ):
        for stored in formats:
            yield gemv("norm", 1, width, joined, stored)
            yield gemv("residual", 1, width, width, stored)
            yield gemv("gated", 1, width, hidden, stored)
            yield gemv("residual", 1, hidden, width, stored)
    yield gemv("norm", 1, 960, 49152, "nk")
    for m in (1, 8):
        yield gemv("residual", m, 8192, 16384, "kn")
    yield gemv("residual", 8, 8192, 16384, "nk")
    yield gemv("gated", 8, 4096, 14336, "nk")
    yield gemv("norm", 8, 4096, 6144, "nk")
    yield gemv("residual", 8, 4096, 4096, "int4")
    for m in (32, 256, 2048):
        yield gemv("residual", m, 4096, 4096, "int4")
    yield gemv("residual", 1024, 4096, 14336, "int8")
    for m, stored in (1, "int8"), (4, "int4"), (2, "nk"):
        yield gemv("gated", m, 2048, 8192, stored)


def drawn(count: int) -> Iterator[str]:
    rng = random.Random(0)
    for index in range(count):
        element = rng.choice(["f16", "f16", "f16", "f32"])
        if index % 3 == 0:
            n = draw(rng, 40, 2048)
            m = rng.choice([n, n, draw(rng, 1, 64)])
            heads = draw(rng, 4, 2**26 // n**2 + 8 if n > 400 else 400)
            yield attention(heads, m, n, rng.choice([32, 64, 64, 128]), element=element)
        else:
            role = rng.choice(["residual", "residual", "norm", "gated"])
            m = rng.choice([1, 1, 1, 2, 4, 8, draw(rng, 12, 2048)])
            k, n = (draw(rng, 256, 12288, 64) for _ in "kn")
            stored = rng.choice(["nk", "nk", "kn", "kn", "int8", "int4"])
            stored = stored if m <= 8 else rng.choice(["int8", "int4"])
            yield gemv(role, m, k, n, stored, element)


def layers(count: int) -> Iterator[str]:
    """A transformer's: Llama's at 1,024 rows, and then others."""
    rng = random.Random(1)
    sizes = [(1024, 960, 320, 2560), (1024, 4096, 1024, 14336)]
    for _ in range(count):
        width = draw(rng, 192, 2048, 64)
        sizes.append((draw(rng, 32, 8192), width, 3 * width, 4 * width))
    for i, (m, width, projected, hidden) in enumerate(sizes):
        yield gemm("alone", m, width, projected)
        yield gemm("residual", m, width, width)
        yield gemm("gelu" if i % 2 else "gated", m, width, hidden)
        yield gemm("residual", m, hidden, width)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=72)
    args = parser.parse_args()
    folders = {
        "benchmark": benchmarks(),
        "random": drawn(args.count),
        "layers": layers(args.count // 3),
    }
    for name, texts in folders.items():
        (args.folder / name).mkdir(parents=True, exist_ok=True)
        for index, text in enumerate(texts):
            (args.folder / name / f"{index:03}.mlir").write_text(text)


if __name__ == "__main__":
    main()

"""Runs a sample of each kernel family under NVIDIA's compute-sanitizer.

Needs a CUDA device. Exits with 1 if any check finds a fault, and prints its findings.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path

CHECKS = ("memcheck", "racecheck", "synccheck")
TARGETS = ("default", "sm_80")

_WINDOW = "stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>"
_POOL = f"kernel = array<i64: 3, 3>, {_WINDOW}"
_CONV = f"dilation = array<i64: 1, 1>, {_WINDOW}, acc_type = f32"
_NVFP4 = (
    'domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = ""'
)
_IMAGE = "2x13x11x64xf16"


@dataclass
class _Value:
    name: str
    type: str


def _names(values: list[_Value]) -> str:
    return ", ".join(value.name for value in values)


def _types(values: list[_Value]) -> str:
    return ", ".join(value.type for value in values)


class Graph:
    """A function whose inputs are all its arguments."""

    def __init__(self) -> None:
        self.arguments: list[_Value] = []
        self.results: list[_Value] = []
        self._lines: list[str] = []

    def op(
        self, name: str, operands: list[str | _Value], results: str, options: str = ""
    ) -> _Value:
        """An operand that is only a type becomes an argument. Returns result 0."""
        values = [self._argument(x) if isinstance(x, str) else x for x in operands]
        made = [
            _Value(f"%v{len(self._lines)}_{i}", x if "!" in x else f"tensor<{x}>")
            for i, x in enumerate(results.split())
        ]
        self._lines.append(
            f'{_names(made)} = "tosa.{name}"({_names(values)}) {{{options}}}'
            f" : ({_types(values)}) -> ({_types(made)})"
        )
        return made[0]

    def add(
        self, name: str, operands: list[str | _Value], results: str, options: str = ""
    ) -> None:
        self.results.append(self.op(name, operands, results, options))

    def zero(self, element: str) -> _Value:
        value = f"dense<{'0' if element == 'i8' else '0.0'}> : tensor<1x{element}>"
        return self.op("const", [], f"1x{element}", f"values = {value}")

    def shape(self, *values: int) -> _Value:
        value = f"dense<{list(values)}> : tensor<{len(values)}xindex>"
        kind = f"!tosa.shape<{len(values)}>"
        return self.op("const_shape", [], kind, f"values = {value}")

    def text(self) -> str:
        arguments = ", ".join(f"{x.name}: {x.type}" for x in self.arguments)
        head = f"func.func @main({arguments}) -> ({_types(self.results)}) {{"
        tail = f"return {_names(self.results)} : {_types(self.results)}\n}}\n"
        return "\n".join([head, *self._lines, tail])

    def _argument(self, tensor: str) -> _Value:
        self.arguments.append(_Value(f"%x{len(self.arguments)}", f"tensor<{tensor}>"))
        return self.arguments[-1]


def _add_matmuls(g: Graph) -> None:
    # Tiles with ragged edges, a long k to split, unaligned rows, and few rows.
    sizes = (264, 272, 400), (64, 4096, 64), (67, 129, 75), (3, 1000, 520)
    types = ("f16", "f16"), ("bf16", "f32"), ("f32", "f32"), ("i8", "i32")
    fp8 = "f8E4M3FN", "f16"
    # Hopper takes these as bf16x3, as bytes, in clusters, rhs-stationary, by relay,
    # and by stream-K.
    large = [((1024, 256, 1024), ("f32", "f32")), ((1024, 256, 1024), fp8)]
    for size in (
        (2048, 2304, 2048),
        (40000, 64, 32),
        (600, 4104, 1000),
        (3840, 4352, 4608),
    ):
        large.append((size, ("f16", "f16")))
    for (m, k, n), (element, result) in [*product(sizes, [*types, fp8]), *large]:
        zero = g.zero(element)
        lhs, rhs = f"1x{m}x{k}x{element}", f"1x{k}x{n}x{element}"
        g.add("matmul", [lhs, rhs, zero, zero], f"1x{m}x{n}x{result}")
    zero = g.zero("f16")
    stored = g.op(
        "transpose", ["1x37x1003xf16"], "1x1003x37xf16", "perms = array<i32: 0, 2, 1>"
    )
    g.add("matmul", ["1x1x1003xf16", stored, zero, zero], "1x1x37xf16")

    zero = g.zero("f16")
    for name, weights in ("conv2d", "64x3x3x64"), ("depthwise_conv2d", "3x3x64x1"):
        g.add(name, [_IMAGE, f"{weights}xf16", "64xf16", zero, zero], _IMAGE, _CONV)
    filters = "40x3x3x3xf16"
    half = g.op("const", [], filters, f"values = dense<0.5> : tensor<{filters}>")
    stem: list[str | _Value] = ["8x61x59x3xf16", half, "40xf16", zero, zero]
    g.add("conv2d", stem, "8x61x59x40xf16", _CONV)

    # Whole rows of keys, and split ones.
    for batch, m, keys in (40, 197, 197), (2, 3, 700):
        scores, heads = f"{batch}x{m}x{keys}xf16", f"{batch}x{m}x64xf16"
        sums = f"{batch}x{m}x1xf16"
        x = g.op("matmul", [heads, f"{batch}x64x{keys}xf16", zero, zero], scores)
        x = g.op("exp", [g.op("add", [x, f"1x{m}x{keys}xf16"], scores)], scores)
        total = g.op("reduce_sum", [x], sums, "axis = 2 : i32")
        x = g.op("mul", [x, g.op("reciprocal", [total], sums), g.zero("i8")], scores)
        g.add("matmul", [x, f"{batch}x{keys}x64xf16", zero, zero], heads)

    # Weights of four bits, in two GEMVs of one lhs and in a GEMM.
    row = g.op("identity", ["1x1x256xf16"], "1x1x256xf16")
    for lhs, m, n in (row, 1, 72), (row, 1, 40), ("1x300x256xf16", 300, 520):
        stored, wide = f"1x256x{n}xi8", f"1x256x{n}xf16"
        x = g.op("const", [], stored, f"values = dense<3> : tensor<{stored}>")
        x = g.op("mul", [g.op("cast", [x], wide), f"1x1x{n}xf16", g.zero("i8")], wide)
        g.add("matmul", [lhs, x, zero, zero], f"1x{m}x{n}xf16")

    for m, k, n in (1, 272, 35), (70, 272, 100), (8, 4096, 2048), (600, 512, 1000):
        packed, scales = f"{n}x{k // 2}xi8", f"{n}x{k // 16}xf8E4M3FN"
        g.add(
            "custom", [f"{m}x{k}xf32", packed, scales, "1xf32"], f"{m}x{n}xf32", _NVFP4
        )


def sample() -> Graph:
    g = Graph()
    matrix, zero = "37x1001xf32", g.zero("f16")
    g.add("add", [matrix, "1x1001xf32"], matrix)
    g.add("cast", [matrix], "37x1001xf16")
    g.add("transpose", [matrix], "1001x37xf32", "perms = array<i32: 1, 0>")
    g.add("reduce_sum", [matrix], "1x1001xf32", "axis = 0 : i32")
    g.add("reduce_sum", ["3x70001xf32"], "3x1xf32", "axis = 1 : i32")
    row = g.op("abs", [matrix], matrix)
    largest = g.op("reduce_max", [row], "37x1xf32", "axis = 1 : i32")
    g.add("sub", [row, largest], matrix)
    g.add("pad", ["5x7xf16", g.shape(1, 2, 3, 4), zero], "8x14xf16")
    g.add("gather", ["1x9x33xf32", "1x5xi32"], "1x5x33xf32")
    g.add("scatter", ["1x9x33xf32", "1x1xi32", "1x1x33xf32"], "1x9x33xf32")
    g.add("scatter", ["2x9x33xf16", "2x7xi32", "2x7x33xf16"], "2x9x33xf16")
    g.add("max_pool2d", [_IMAGE], _IMAGE, _POOL)
    g.add("avg_pool2d", [_IMAGE, zero, zero], _IMAGE, f"{_POOL}, acc_type = f32")
    steps = g.shape(2, 1, 2, 1), g.shape(0, 0), g.shape(0, 0)
    mode = "mode = #tosa.resize_mode<BILINEAR>"
    g.add("resize", [_IMAGE, *steps], "2x25x21x64xf16", mode)
    g.add("rfft2d", ["2x8x64xf32"], "2x8x33xf32 2x8x33xf32")
    blocks = "5x96xf8E4M3FN 5x3xf8E8M0FNU"
    size = "block_size = #tosa.block_size<BLOCK_SIZE_32>"
    g.add("cast_to_block_scaled", ["5x96xf32"], blocks, size)
    _add_matmuls(g)
    return g


def _parse() -> argparse.Namespace:
    built = Path(__file__).resolve().parents[1] / "build/bin/tosa-run"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--checks", nargs="+", choices=CHECKS, default=CHECKS, help="default: all")
    add("--targets", nargs="+", default=TARGETS, help="default: the card's, and sm_80")
    add("--sanitizer", default="compute-sanitizer", metavar="PATH")
    add("--tosa-run", default=os.environ.get("TOSA_RUN", built), metavar="PATH")
    args = parser.parse_args()
    for tool in args.sanitizer, args.tosa_run:
        if not shutil.which(tool):
            parser.error(f"{tool} is missing: see --help")
    return args


def main() -> int:
    args, graph = _parse(), sample()
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        print(graph.text(), file=file, flush=True)

        def run(check: str, target: str) -> bool:
            command = [args.sanitizer, f"--tool={check}", "--error-exitcode=1"]
            # Otherwise synccheck's table of mbarriers overflows, ending the kernel.
            apart = check == "synccheck"
            command += ["--num-cuda-barriers=1024"] * apart
            # Guards also give each buffer an allocation, whose ends memcheck knows.
            command += [args.tosa_run, file.name, "--device=cuda", "--check-guards"]
            command += ["--full-barriers"] * apart
            command += [f"--target={target}"] * (target != "default")
            command += ["--input=random"] * len(graph.arguments)
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            lines = (done.stderr + done.stdout).splitlines()
            said = [line for line in lines if not line.startswith("result[")]
            verdict = "\n".join(["failed", *said]) if done.returncode else "clean"
            print(f"{check}, {target} target: {verdict}", flush=True)
            return done.returncode == 0

        jobs = list(product(args.checks, args.targets))
        with ThreadPoolExecutor(len(jobs)) as pool:
            return int(not all(list(pool.map(lambda job: run(*job), jobs))))


if __name__ == "__main__":
    sys.exit(main())

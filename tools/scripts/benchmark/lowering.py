"""Times tosa-compile on graphs of 1,000 and 10,000 operators. Needs no GPU."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

BUILT = Path(__file__).resolve().parents[3] / "build/bin/tosa-compile"
RUNS = 5
# A layer of ten operators, in which {x} is its input and {i} its number.
LAYER = """
%p{i} = tosa.matmul {x}, %w, %zero, %zero : (!m, !m, !z, !z) -> !m
%b{i} = tosa.add %p{i}, {x} : (!m, !m) -> !m
%m{i} = tosa.reduce_max %b{i} {{axis = 2 : i32}} : (!m) -> !r
%d{i} = tosa.sub %b{i}, %m{i} : (!m, !r) -> !m
%e{i} = tosa.exp %d{i} : (!m) -> !m
%s{i} = tosa.reduce_sum %e{i} {{axis = 2 : i32}} : (!m) -> !r
%r{i} = tosa.reciprocal %s{i} : (!r) -> !r
%n{i} = tosa.mul %e{i}, %r{i}, %shift : (!m, !r, tensor<1xi8>) -> !m
%t{i} = tosa.transpose %n{i} {{perms = array<i32: 0, 2, 1>}} : (!m) -> !m
%y{i} = tosa.tanh %t{i} : (!m) -> !m"""
HEAD = """!m = tensor<1x256x256xf32>
!r = tensor<1x256x1xf32>
!z = tensor<1xf32>
func.func @main(%y0: !m, %w: !m) -> !m {
%zero = "tosa.const"() {values = dense<0.0> : !z} : () -> !z
%shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>"""


def graph(operators: int) -> str:
    count = operators // LAYER.count("tosa.")
    layers = (LAYER.format(i=i + 1, x=f"%y{i}") for i in range(count))
    return f"{HEAD}{''.join(layers)}\nreturn %y{count} : !m\n}}\n"


def seconds(compiler: Path, operators: int) -> float:
    """The least of several whole processes."""
    with tempfile.NamedTemporaryFile("w") as file:
        print(graph(operators), file=file, flush=True)
        times = []
        for _ in range(RUNS):
            start = time.perf_counter()
            subprocess.run([compiler, file.name, "-o", os.devnull], check=True)
            times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tosa-compile", type=Path, default=BUILT, metavar="PATH")
    compiler = parser.parse_args().tosa_compile
    small, large = (seconds(compiler, operators) for operators in (1000, 10_000))
    print(f"1,000 operators: {small:.3f} s (target: under 1 s)")
    print(f"10,000: {large:.3f} s, {large / small:.1f} x (target: at most 12 x)")


if __name__ == "__main__":
    main()

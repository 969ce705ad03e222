"""Times some kernels on any GPU, and checks their results. Needs only NumPy.

Prints a Markdown table. Exits with 1 if a case failed or gave a wrong result.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from outcome import Outcome, cell, markdown_row, time_cell

BUILT = Path(__file__).resolve().parents[3] / "build/bin/tosa-run"
TYPES = {"f32": np.float32, "f16": np.float16, "i8": np.int8}
# Of the result's norm.
TOLERANCE = 0.01
# The host checks so many of a result's first rows.
CHECKED = 4
Array = NDArray[Any]


class Case(NamedTuple):
    name: str
    # As in 4x8xf32.
    inputs: list[str]
    result: str
    # Computes %y from %x0, %x1 and so on, whose types are !x0, !x1 and !y.
    body: str
    # Gives the start of the result, from the inputs.
    reference: Callable[..., Array]

    def tosa(self) -> str:
        names = [f"x{i}" for i in range(len(self.inputs))]
        types = zip([*names, "y"], [*self.inputs, self.result], strict=True)
        aliases = "".join(f"!{name} = tensor<{spec}>\n" for name, spec in types)
        arguments = ", ".join(f"%{name}: !{name}" for name in names)
        head = f"{aliases}func.func @main({arguments}) -> !y"
        return f"{head} {{\n{self.body}\nreturn %y : !y\n}}"


def zero(name: str, element: str) -> str:
    value = f"dense<{'0' if element[0] == 'i' else '0.0'}> : tensor<1x{element}>"
    return (
        f'%{name} = "tosa.const"() {{values = {value}}} : () -> tensor<1x{element}>\n'
    )


def matmul(m: int, k: int, n: int, element: str, result: str) -> Case:
    """The rhs is [n, k], as a linear layer's weights are."""
    rhs, point = f"tensor<1x{k}x{n}x{element}>", f"tensor<1x{element}>"
    return Case(
        f"matmul {m}x{k}x{n}, {element} to {result}",
        [f"1x{m}x{k}x{element}", f"1x{n}x{k}x{element}"],
        f"1x{m}x{n}x{result}",
        zero("z", element)
        + f"%b = tosa.transpose %x1 {{perms = array<i32: 0, 2, 1>}} : (!x1) -> {rhs}\n"
        f"%y = tosa.matmul %x0, %b, %z, %z : (!x0, {rhs}, {point}, {point}) -> !y",
        lambda a, b: a[0, :CHECKED] @ b[0].T,
    )


def convolution(size: int, element: str, result: str, depthwise: bool) -> Case:
    def reference(x: Array, w: Array) -> Array:
        windows = np.lib.stride_tricks.sliding_window_view(x[0, :3], (3, 3), (0, 1))
        formula = "hwcyx,yxcm->hwc" if depthwise else "hwcyx,fyxc->hwf"
        return np.asarray(np.einsum(formula, windows, w))

    operator = "depthwise_conv2d" if depthwise else "conv2d"
    point = f"tensor<1x{element}>"
    return Case(
        f"{operator} 3x3 on {size}x{size}x128, {element}",
        [
            f"1x{size + 2}x{size + 2}x128x{element}",
            f"{'3x3x128x1' if depthwise else '128x3x3x128'}x{element}",
        ],
        f"1x{size}x{size}x128x{result}",
        zero("z", element)
        + zero("bias", result)
        + f"%y = tosa.{operator} %x0, %x1, %bias, %z, %z {{acc_type = {result[0]}32, "
        "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, "
        f"dilation = array<i64: 1, 1>}} "
        f": (!x0, !x1, tensor<1x{result}>, {point}, {point}) -> !y",
        reference,
    )


def cases_of(size: int) -> list[Case]:
    side = 2 * size
    square = f"{side}x{side}xf32"
    return [
        Case(
            f"add {side}x{side}, f32",
            [square] * 2,
            square,
            "%y = tosa.add %x0, %x1 : (!x0, !x1) -> !y",
            np.add,
        ),
        Case(
            f"row sums {side}x{side}, f32",
            [square],
            f"{side}x1xf32",
            "%y = tosa.reduce_sum %x0 {axis = 1 : i32} : (!x0) -> !y",
            lambda x: x.sum(1),
        ),
        Case(
            f"transpose {side}x{side}, f32",
            [square],
            square,
            "%y = tosa.transpose %x0 {perms = array<i32: 1, 0>} : (!x0) -> !y",
            np.transpose,
        ),
        matmul(size, size, size, "f32", "f32"),
        matmul(size, size, size, "f16", "f32"),
        matmul(size, size, size, "f16", "f16"),
        matmul(size, size, size, "i8", "i32"),
        matmul(1, side, side, "f16", "f32"),
        convolution(size // 16, "f16", "f16", depthwise=False),
        convolution(size // 16, "i8", "i32", depthwise=False),
        convolution(size // 8, "f16", "f16", depthwise=True),
    ]


def random(spec: str, rng: np.random.Generator) -> Array:
    *extents, element = spec.split("x")
    values = rng.uniform(-1, 1, tuple(map(int, extents)))
    return (values * (127 if element == "i8" else 1)).astype(TYPES[element])


def measure(case: Case, command: list[str], folder: Path) -> Outcome:
    rng = np.random.default_rng(0)
    inputs = [random(spec, rng) for spec in case.inputs]
    (folder / "case.mlir").write_text(case.tosa())
    flags = [
        f"{folder}/case.mlir",
        f"--output=@{folder}/y.npy",
        "--benchmark",
        f"--report={folder}/report.json",
    ]
    for i, tensor in enumerate(inputs):
        np.save(folder / f"x{i}.npy", tensor)
        flags.append(f"--input=@{folder}/x{i}.npy")
    done = subprocess.run([*command, *flags], capture_output=True, text=True)
    if done.returncode:
        return Outcome(problem=done.stderr.strip())

    expected = case.reference(*(x.astype(np.float64) for x in inputs)).ravel()
    result = np.load(folder / "y.npy").ravel()[: expected.size]
    error = np.linalg.norm(result - expected) / np.linalg.norm(expected)
    is_right = error <= (TOLERANCE if result.dtype.kind == "f" else 0)
    report = json.loads((folder / "report.json").read_text())
    return Outcome(
        report["median_us"], None if is_right else f"off by {error:.2%}", report
    )


def rate(outcome: Outcome, work: str) -> float | None:
    """In billions a second."""
    amount = sum(each[work] for each in outcome.report.get("dispatches", []))
    return (
        amount / outcome.right_time_us / 1e3
        if amount and outcome.right_time_us
        else None
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other flags, such as --device, go to tosa-run."
    )
    add = parser.add_argument
    add("--tosa-run", default=os.environ.get("TOSA_RUN", BUILT), metavar="PATH")
    add(
        "--size",
        type=int,
        default=1024,
        choices=[2**n for n in range(6, 14)],
        help="of a square matmul",
    )
    options, flags = parser.parse_known_args()
    if not Path(options.tosa_run).is_file():
        parser.error(f"{options.tosa_run} does not exist; run tools/dev build")

    print("| Work | Time, us | GB/s | GFLOP/s or GOP/s |\n|---|--:|--:|--:|")
    outcomes = []
    with tempfile.TemporaryDirectory() as folder:
        for case in cases_of(options.size):
            outcome = measure(case, [options.tosa_run, *flags], Path(folder))
            outcomes.append(outcome)
            rates = (
                cell(rate(outcome, work), "{:,.1f}") for work in ("bytes", "flops")
            )
            print(markdown_row([case.name, time_cell(outcome), *rates]), flush=True)
            if outcome.problem:
                print(f"{case.name}: {outcome.problem}", file=sys.stderr)
    for device in {
        f"{x.report['device']}, {x.report['driver']}" for x in outcomes if x.report
    }:
        print(f"\nOn {device}.")
    return any(outcome.problem for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())

"""Times tosa-compile on graphs of 500 to 50,000 operators. Needs no GPU."""

import argparse
import itertools
import os
import resource
import subprocess
import tempfile
from pathlib import Path

from lowering_graphs import GRAPHS

BUILT = Path(__file__).resolve().parents[3] / "build/bin/tosa-compile"
SIZES = 500, 5_000, 50_000
# How much longer ten times the operators may take.
MAX_GROWTH = 15


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(command: list[str], graph: str, runs: int) -> float:
    """The least processor time of several whole processes."""
    with tempfile.NamedTemporaryFile("w") as file:
        print(graph, file=file, flush=True)
        times = []
        for _ in range(runs):
            start = children_seconds()
            subprocess.run([*command, file.name], check=True)
            times.append(children_seconds() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tosa-compile", type=Path, default=BUILT, metavar="PATH")
    parser.add_argument("--target", default="baseline")
    parser.add_argument("--graph", action="append", choices=GRAPHS, help="default: all")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    command = [
        str(options.tosa_compile),
        f"--target={options.target}",
        "-o",
        os.devnull,
    ]

    print("| Graph |", *(f"{size:,}, s |" for size in SIZES), "Most for 10 x |")
    print("|---|" + "--:|" * (len(SIZES) + 1))
    worst = 0.0
    for name in options.graph or GRAPHS:
        times = [seconds(command, GRAPHS[name](size), options.runs) for size in SIZES]
        growth = max(large / small for small, large in itertools.pairwise(times))
        worst = max(worst, growth)
        cells = (f"{time:.2f} |" for time in times)
        print(f"| `{name}` |", *cells, f"{growth:.1f} x |", flush=True)
    print(f"\nAt most {worst:.1f} x (target: {MAX_GROWTH} x)")


if __name__ == "__main__":
    main()

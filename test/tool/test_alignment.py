"""An operand's offset keeps the alignment of its kernel's widest access.

A GPU faults on a misaligned vector access. Lavapipe does not, so no run shows this.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from numerics import tosa
from numerics.printer import to_mlir

from .places import ROOT
from .processes import output_of

GPU = ROOT / "docs/examples/matmul/gpu.json"


def widest_accesses(kernel):
    """The bytes for each buffer, from the lines of a .kir file."""
    widest = Counter()
    for line in kernel:
        if load := re.match(r"\s*(.*) = load buffer(\d+)", line):
            buffer, size = load[2], 4 * load[1].count("%")
        elif store := re.match(r"\s*store buffer(\d+)(.*)", line):
            buffer, size = store[1], 4 * (store[2].count(",") - 1)
        elif copy := re.search(r"copy_async buffer(\d+)", line):
            buffer, size = copy[1], 16
        else:
            continue
        widest[int(buffer)] = max(widest[int(buffer)], size)
    return widest


def readers_and_writers(dtype, result):
    x = tosa.argument(np.zeros((1, 96, 160), dtype))
    weights = tosa.argument(np.zeros((1, 64, 64), dtype))
    for start in 1, 2, 4, 6, 8, 12, 16, 20, 40:
        view = tosa.slice(x, (0, 1, start), (1, 64, 64))
        padding = np.zeros((1, 64, start), dtype)
        yield view
        yield tosa.transpose(view, (0, 2, 1))
        yield tosa.maximum(view, tosa.reverse(view, 2))
        yield tosa.reduce_max(view, 2)
        yield tosa.matmul(view, weights, result)
        yield tosa.matmul(weights, view, result)
        yield tosa.concat(
            [padding, tosa.abs(view), np.zeros((1, 64, 64 - start), dtype)], 2
        )


@pytest.mark.parametrize(
    "gpu", ["baseline", "sm_80", "sm_90a", GPU], ids=lambda t: Path(t).stem
)
@pytest.mark.parametrize(
    ("dtype", "result"), [("i1", "i4"), ("f2", "f4"), ("f4", "f4")]
)
def test_every_offset_suits_its_kernel(binary, compile, gpu, dtype, result):
    graph, _ = to_mlir(list(readers_and_writers(np.dtype(dtype), np.dtype(result))))
    compile(graph, f"--target={gpu}", "-o", "p.tgp", "--dump-kernels=kernels")
    kernels = (file.read_text().splitlines() for file in Path("kernels").glob("*.kir"))
    widest = {
        lines[0].removeprefix("kernel "): widest_accesses(lines) for lines in kernels
    }

    passes = (f"--tosagpu-{name}=target={gpu}" for name in ("simplify", "select"))
    opt = (
        binary.with_name("tosagpu-opt"),
        "--mlir-print-local-scope",
        "--tosagpu-import",
    )
    selected = output_of(*opt, *passes, "graph.mlir")
    dispatch = r"dispatch #tosagpu\.(.*?>) ins.*offsets = array<i64: (.*?)>"
    needs = [
        (int(offset), max(widest[key][operand], 4), key)
        for key, offsets in re.findall(dispatch, selected)
        for operand, offset in enumerate(offsets.split(","))
    ]
    assert any(offset and size == 16 for offset, size, _ in needs)
    assert [need for need in needs if need[0] % need[1]] == []

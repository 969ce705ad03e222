"""Instructions for each multiply-add in a GEMM's main loop, by drivers' listings."""

import re

import pytest

from . import mesa

# These make the drivers print their machine code.
LISTING = "RADV_DEBUG=cs,asm", "IR3_SHADER_DEBUG=cs", "BIFROST_MESA_DEBUG=shaders"
# Weights are [n, k], as in a linear layer.
GRAPH = """
!a = tensor<1x4096x4096x{0}>
!z = tensor<1x{0}>
func.func @main(%a: !a, %w: !a) -> tensor<1x4096x4096x{1}> {{
  %zero = "tosa.const"() {{values = dense<{2}> : !z}} : () -> !z
  %b = tosa.transpose %w {{perms = array<i32: 0, 2, 1>}} : (!a) -> !a
  %y = tosa.matmul %a, %b, %zero, %zero : (!a, !a, !z, !z) -> tensor<1x4096x4096x{1}>
  return %y : tensor<1x4096x4096x{1}>
}}"""


def longest_loop(listing):
    """All instructions between a label and a branch back to it, but for nops."""
    if back := re.findall(r"BRANCHZ.* offset:-(\d+)", listing):
        return max(map(int, back))  # Mali counts for us.
    labels, count, longest = {}, 0, 0
    for line in listing.replace("MESA: info:", "").splitlines():
        if label := re.fullmatch(r"\s*(BB\d+|l\d+):", line):
            labels[label[1]] = count
        elif line.strip() and not re.search(r"nop\s*$|s_nop", line):
            # One line of Adreno's may repeat.
            count += 1 + sum(map(int, re.findall(r"\(rpt(\d)\)", line)))
            if branch := re.search(r"(?:branch\S* |#)(BB\d+|l\d+)", line):
                longest = max(longest, count - labels.get(branch[1], count))
    return longest


def per_multiply_add(compile_with, name, program):
    done = compile_with(name, program, variables=LISTING)
    [pipeline] = mesa.pipelines_in(done.stdout)
    key = {field: int(x) for field, x in re.findall(r"(\w+) = (\d+)", pipeline.key)}
    products = key["tile_m"] * key["tile_n"] * key["tile_k"] / key["workgroup"]
    return longest_loop(done.stdout + done.stderr) / products


@pytest.mark.parametrize("name", ["rdna2", "adreno-740", "mali-g610"])
@pytest.mark.long
def test_packed_arithmetic_halves_int8(name, compile_with, tosa_compile, tmp_path):
    def measure(types, target=name):
        (graph := tmp_path / "graph.mlir").write_text(GRAPH.format(*types))
        return per_multiply_add(
            compile_with, name, tosa_compile(graph, f"--target={target}")
        )

    int8 = "i8", "i32", "0"
    plain, dots = measure(int8, "baseline"), measure(int8)
    wide, halves = measure(("f16", "f32", "0.0")), measure(("f16", "f16", "0.0"))
    print(f"{name}: int8 {plain:.2f} to {dots:.2f}; f16 {wide:.2f} to {halves:.2f}")
    assert 0.25 < dots <= plain / 2
    # Adreno has no packed arithmetic, so its two kernels are alike.
    assert halves < 0.8 * wide or name == "adreno-740"

"""No kernel that selection takes spills, by each vendor's own compiler."""

import subprocess

import pytest
from models import seeded
from models.test_models import DATA
from tool.graphs import matmuls
from tool.safetensors_files import save

from . import mesa

TARGETS = [
    pytest.param(name, marks=() if name == "rdna2" else pytest.mark.long)
    for name in mesa.COMPILERS
]
# The test models are too small for large tiles.
LARGE = [(1024, 1024, 1024), (1001, 520, 777), (1, 4096, 4096), (8, 4096, 4096)]

# And for tall columns of depthwise convolutions: (window, stride, channels).
WINDOWS = [(3, 1, 96), (3, 2, 96), (3, 1, 58), (3, 2, 116), (5, 2, 144), (7, 1, 96)]


def depthwise_layer(window, stride, channels):
    """With a batch norm and SiLU, as in a mobile network."""
    before, after = window // 2, window // 2 + 1 - stride
    size = f"8x{56 // stride}x{56 // stride}x{channels}"
    return f"""
!x = tensor<8x56x56x{channels}xf16>
!w = tensor<{window}x{window}x{channels}x1xf16>
!zero = tensor<1xf16>
!factor = tensor<1x1x1x{channels}xf32>
!y = tensor<{size}xf16>
!wide = tensor<{size}xf32>
func.func @main(%x: !x, %w: !w) -> !y {{
  %zero = "tosa.const"() {{values = dense<0.0> : !zero}} : () -> !zero
  %shift = "tosa.const"() {{values = dense<0> : tensor<1xi8>}} : () -> tensor<1xi8>
  %factor = "tosa.const"() {{values = dense<[[[{[i + 0.5 for i in range(channels)]}]]]>
    : !factor}} : () -> !factor
  %0 = tosa.depthwise_conv2d %x, %w, %zero, %zero, %zero {{acc_type = f32,
    dilation = array<i64: 1, 1>, stride = array<i64: {stride}, {stride}>,
    pad = array<i64: {before}, {after}, {before}, {after}>}}
    : (!x, !w, !zero, !zero, !zero) -> !y
  %1 = tosa.cast %0 : (!y) -> !wide
  %2 = tosa.mul %1, %factor, %shift : (!wide, !factor, tensor<1xi8>) -> !wide
  %3 = tosa.add %2, %factor : (!wide, !factor) -> !wide
  %4 = tosa.sigmoid %3 : (!wide) -> !wide
  %5 = tosa.mul %3, %4, %shift : (!wide, !wide, tensor<1xi8>) -> !wide
  %6 = tosa.cast %5 : (!wide) -> !y
  return %6 : !y
}}"""


def check(title, table):
    pipelines = mesa.pipelines_in(table)
    spilling = [each for each in pipelines if each.spills]
    print(
        f"{title}: {table.splitlines()[0]}: {len(pipelines)} pipelines, at most "
        f"{max(each.registers for each in pipelines)} registers, {len(spilling)} spill"
    )
    assert not spilling, "\n".join(map(str, spilling))


@pytest.mark.parametrize("name", TARGETS)
def test_the_models_have_no_spills(name, compile_with, tosa_compile, tmp_path):
    programs = []
    for graph in sorted(DATA.glob("*/*.mlir")):
        save(seeded.weights_of(graph), weights := tmp_path / "w.safetensors")
        programs.append(tosa_compile(graph, f"--target={name}", f"--weights={weights}"))
    types = ("f32", "f32"), ("f16", "f32"), ("f16", "f16"), ("i8", "i32")
    texts = [matmuls(*LARGE, element=lhs, result=result) for lhs, result in types]
    for text in texts + [depthwise_layer(*each) for each in WINDOWS]:
        (graph := tmp_path / "large.mlir").write_text(text)
        programs.append(tosa_compile(graph, f"--target={name}"))
    check(f"{name}, models", compile_with(name, *programs).stdout)


@pytest.mark.parametrize("name", TARGETS)
def test_the_variants_have_no_spills(name, compile_with, build, tmp_path):
    program = tmp_path / "variants.tgp"
    program.write_bytes(
        subprocess.check_output([build / "test/unit/WriteVariants", name])
    )
    check(f"{name}, variants", compile_with(name, program).stdout)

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
    for element, result in (
        ("f32", "f32"),
        ("f16", "f32"),
        ("f16", "f16"),
        ("i8", "i32"),
    ):
        graph = tmp_path / "large.mlir"
        graph.write_text(matmuls(*LARGE, element=element, result=result))
        programs.append(tosa_compile(graph, f"--target={name}"))
    check(f"{name}, models", compile_with(name, *programs).stdout)


@pytest.mark.parametrize("name", TARGETS)
def test_the_variants_have_no_spills(name, compile_with, build, tmp_path):
    program = tmp_path / "variants.tgp"
    program.write_bytes(
        subprocess.check_output([build / "test/unit/WriteVariants", name])
    )
    check(f"{name}, variants", compile_with(name, program).stdout)

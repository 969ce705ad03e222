"""Named targets, files for several, and drivers that are not quite Vulkan."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from models import seeded
from models.test_models import DATA

from . import safetensors_files
from .graphs import ROW_SUMS, SQUARES, matmuls
from .places import EXAMPLE, KNOWN_FRAGMENTS, VERSION_5
from .processes import loader_variables, output_of

INT8 = matmuls((512, 512, 512), element="i8", result="i32")
WEIGHTED = """
!t = tensor<256x256xf32>
func.func @main(%x: !t) -> tensor<256x1xf32> {
  %w = "tosa.const"() {values = dense_resource<w> : !t} : () -> !t
  %sum = tosa.add %x, %w : (!t, !t) -> !t
  %y = tosa.reduce_sum %sum {axis = 1 : i32} : (!t) -> tensor<256x1xf32>
  return %y : tensor<256x1xf32>
}"""


def targets(*names):
    return [f"--target={name}" for name in names]


def report():
    return json.loads(Path("r.json").read_text())


@pytest.fixture
def described(binary):
    """Writes a named target's description, with changes, as `name`.json."""

    def write(name, like, **changes):
        tool = binary.with_name("tosagpu-candidates")
        fields = json.loads(output_of(tool, "--describe", f"--target={like}"))
        Path(f"{name}.json").write_text(json.dumps(fields | {"name": name} | changes))
        return f"{name}.json"

    return write


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("rdna2", "packing = bytes"),
        ("rdna3", "unit_k = 16"),
        ("intel-xe", "packing = bytes"),
        ("adreno-740", "packing = mixed_bytes"),
        ("mali-g610", "packing = bytes"),
    ],
)
def test_a_name_and_its_description_select_alike(compile, described, name, part):
    compile(INT8, "-o", "a.tgp", f"--target={name}", "--report=r.json")
    assert part in report()["dispatches"][-1]["key"]
    compile(INT8, "-o", "b.tgp", f"--target={described(name, name)}")
    assert Path("a.tgp").read_bytes() == Path("b.tgp").read_bytes()


def test_tiles_shrink_with_the_registers(compile, described):
    def results_of_a_thread(registers):
        target = described("t", "rdna2", max_registers=registers)
        compile(
            matmuls((4096, 4096, 4096)),
            "-o",
            "a.tgp",
            f"--target={target}",
            "--report=r.json",
        )
        key = report()["dispatches"][-1]["key"]
        fields = dict(re.findall(r"(\w+) = (\w+)", key))
        return int(fields["tile_m"]) * int(fields["tile_n"]) // int(fields["workgroup"])

    # Where every tile would spill, the smallest still runs.
    assert [results_of_a_thread(x) for x in (256, 64, 16)] == [64, 16, 8]


@pytest.mark.parametrize("graph", ["int8-resnet", "vit"])
def test_subgroups_of_128_give_valid_kernels(compile, described, graph):
    """No driver here runs them."""
    features = json.loads(Path(described("wide", "rdna2")).read_text())["features"]
    target = described("wide", "rdna2", features=features | {"subgroup_size": 128})
    model = min((DATA / graph).glob("*.mlir"))
    safetensors_files.save(seeded.weights_of(model), Path("w.safetensors"))
    flags = f"--target={target}", "--weights=w.safetensors", "--dump-kernels=k"
    compile(None, model, "-o", "m.tgp", *flags)
    assert any("subgroup = 128" in x.read_text() for x in Path("k").glob("*.kir"))
    for kernel in Path("k").glob("*.spv"):
        subprocess.run(["spirv-val", "--target-env", "vulkan1.2", kernel], check=True)


def test_several_targets_share_the_weights(run, compile):
    safetensors_files.save({"w": np.random.default_rng(0).random((256, 256), "f4")})
    flags = "--weights=w.safetensors", "-o", "m.tgp"
    compile(WEIGHTED, *flags, *targets("sm_90a", "baseline", "rdna2", "mali-g610"))
    assert 1 < Path("m.tgp").stat().st_size / Path("w.safetensors").stat().st_size < 1.5
    expected = run(
        WEIGHTED, "--weights=w.safetensors", "--input=random", "--target=baseline"
    )
    assert (
        run(None, "m.tgp", "--input=random", "--target=baseline").stdout
        == expected.stdout
    )
    # Compiling it again keeps them all.
    compile(None, "m.tgp", "-o", "again.tgp")
    assert Path("again.tgp").read_bytes() == Path("m.tgp").read_bytes()


@pytest.mark.parametrize(
    ("like", "changes", "best"),
    [
        ("rdna3", {}, "rdna3"),
        ("rdna2", {}, "rdna2"),
        ("rdna2", {"max_registers": 100}, "mali-g610"),
        ("intel-xe", {}, "intel-xe"),
        ("baseline", {}, "baseline"),
        ("sm_90a", {}, "sm_90a"),
        ("sm_80", {}, "sm_80"),
    ],
)
def test_loading_takes_the_best_that_fits(compile, described, like, changes, best):
    names = "baseline", "sm_80", "mali-g610", "intel-xe", "rdna2", "sm_90a", "rdna3"
    compile(INT8, "-o", "m.tgp", *targets(*names))
    device = described("device", like, **changes)
    compile(None, "m.tgp", "-o", "one.tgp", f"--target={device}", "--report=r.json")
    assert report()["target"] == best


def test_where_none_fits_each_says_why(run, compile):
    compile(ROW_SUMS, "-o", "m.tgp", *targets("sm_80", "sm_90a"))
    said = run(None, "m.tgp", "--input=random", "--device=vulkan", status=3).stderr
    assert "sm_80: " in said
    assert "sm_90a: " in said
    said = compile(None, "m.tgp", "-o", "n.tgp", *targets("sm_80", "sm_90a"), status=2)
    assert "takes one --target" in said.stderr


def test_version_5_runs(run):
    done = run(None, VERSION_5 / "program.tgp", "--input=2x2xf32=1")
    assert done.stdout == "result[0]: 2x1xf32=[5][9]\n"


def test_the_c_interface_chooses_too(build_example):
    flags = targets("sm_80", "baseline")
    command = build_example(EXAMPLE / "sqrt.c", EXAMPLE / "sqrt.mlir", compiling=flags)
    assert output_of(*command) == "1.4142 3.0000 3.1623 12.0000\n"


def test_a_lowered_module_keeps_its_need_of_dot_products(compile, binary, described):
    Path("graph.mlir").write_text(INT8)
    opt = binary.with_name("tosagpu-opt")
    output_of(
        opt,
        "--tosa-to-kernels=target=rdna2",
        "graph.mlir",
        "--emit-bytecode",
        "-o",
        "l.mlirbc",
    )
    target = described("t", "rdna2")
    Path(target).write_text(
        Path(target)
        .read_text()
        .replace('"dot_products": true', '"dot_products": false')
    )
    said = compile(
        None, "l.mlirbc", "-o", "m.tgp", f"--target={target}", status=3
    ).stderr
    assert "(dot_products)" in said


@pytest.mark.parametrize("stored", ["m.tgp", "l.mlirbc"])
def test_stored_kernels_keep_their_need_of_known_fragments(compile, binary, stored):
    graph = matmuls((2048, 2048, 2048), element="f16", result="f16")
    compile(graph, "-o", "m.tgp", f"--target={KNOWN_FRAGMENTS}")
    lowering = f"--tosa-to-kernels=target={KNOWN_FRAGMENTS}"
    opt = binary.with_name("tosagpu-opt")
    output_of(opt, lowering, "graph.mlir", "--emit-bytecode", "-o", "l.mlirbc")
    opaque = json.loads(KNOWN_FRAGMENTS.read_text())
    del opaque["features"]["known_fragments"]
    Path("opaque.json").write_text(json.dumps(opaque))
    compile(None, stored, "-o", "n.tgp", f"--target={KNOWN_FRAGMENTS}")
    said = compile(None, stored, "-o", "n.tgp", "--target=opaque.json", status=3)
    assert "(known_fragments)" in said.stderr


def test_statistics_take_no_outputs_and_need_the_extension(run):
    assert (
        "takes no --output"
        in run(SQUARES, "--statistics", "--output=-", status=2).stderr
    )
    cpu = {"VK_LOADER_DRIVERS_SELECT": "lavapipe*"}
    assert (
        "pipeline_executable_properties"
        in run(SQUARES, "--statistics", env=cpu, status=3).stderr
    )


def test_a_layered_driver_runs_once_the_user_does_without_nan(binary, build, run):
    Path("graph.mlir").write_text(SQUARES)
    environment = os.environ | loader_variables(build, "LayeredLoader")

    def run_with(**variables):
        command = binary, "graph.mlir", "--input=2xf32=2 3"
        return subprocess.run(
            command, env=environment | variables, capture_output=True, text=True
        )

    refused = run_with()
    assert refused.returncode == 4
    assert "TOSAGPU_FINITE_MATH=1" in refused.stderr
    assert run_with(TOSAGPU_FINITE_MATH="1").stdout == "result[0]: 2xf32=4 9\n"

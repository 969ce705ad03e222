"""tosa-compile, and running what it writes."""

import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from .graphs import ROW_SUMS, SUM_AND_DIFFERENCE, UNKNOWN_CUSTOM, identity
from .places import DIGITS, LARGE_GPU, VERSION_1, VERSION_3
from .processes import output_of
from .programs import LENGTH, random_program

OUTPUT = "-o", "p.tgp"

LOCATED = """\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc(LOCATION)
  return %y : tensor<2xf32>
}
"""

# The weights of its two experts, an argument and a constant, lie end to end.
EXPERTS = """\
!w = tensor<1x1x8xi8>
!s = tensor<2x1x1xf8E4M3FN>
func.func @main(%x: tensor<2x1x16xf32>, %a: !w, %s: !s, %t: tensor<2xf32>)
    -> tensor<2x1x1xf32> {
  %b = "tosa.const"() {values = dense<0x44> : !w} : () -> !w
  %w = tosa.concat %a, %b {axis = 0 : i32} : (!w, !w) -> tensor<2x1x8xi8>
  %y = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu",
      operator_name = "nvfp4_matmul", implementation_attrs = ""}
      : (tensor<2x1x16xf32>, tensor<2x1x8xi8>, !s, tensor<2xf32>) -> tensor<2x1x1xf32>
  return %y : tensor<2x1x1xf32>
}
"""


def test_a_program_gives_the_bits_of_its_graph(run, compile):
    graph, images = DIGITS / "digits.mlir", f"--input=@{DIGITS}/images.npy"
    compile(None, graph, *OUTPUT)
    flags = images, "--output=-", "--output=-", "--report=r.json"
    wanted = run(None, graph, *flags, "--target=baseline").stdout
    assert "10xi32=0 1 2 3 4 5 6 7 8 9" in wanted
    assert run(None, "p.tgp", *flags).stdout == wanted
    report = json.loads(Path("r.json").read_text())
    assert report["target"] == "baseline"
    assert report["dispatches"][0]["location"].startswith("digits.mlir:")


def test_branches_loops_and_variables_are_kept(run, compile):
    graph, evaluate = random_program(seed=1, operations=12)
    assert "while_loop" in graph
    compile(graph, *OUTPUT)
    x = np.arange(LENGTH, dtype=np.int32)
    np.save("x.npy", x)
    wanted = evaluate(x, x, 2)
    outputs = [f"--output=@{index}.npy" for index in range(len(wanted))]
    run(None, "p.tgp", *["--input=@x.npy"] * 2, "--runs=2", *outputs)
    for index, result in enumerate(wanted):
        np.testing.assert_array_equal(np.load(f"{index}.npy"), result)


def test_joined_buffers_are_kept(run, compile):
    compile(EXPERTS, *OUTPUT)
    # The codes 2 and 4 stand for 1 and 2.
    values = "2x1x16xf32=1", f"1x1x8xi8={0x22}", "2x1x1xf8E4M3FN=1", "2xf32=1"
    done = run(None, "p.tgp", *[f"--input={value}" for value in values])
    assert "=[[16]][[32]]" in done.stdout


@pytest.mark.parametrize("name", ["program.tgp", "lowered.mlir", "lowered.mlirbc"])
def test_files_of_version_1_still_run(run, name):
    inputs = "--input=1xi32=5", "--input=3xf32=0.5 -2 70000"
    assert run(None, VERSION_1 / name, *inputs, "--runs=2").stdout.splitlines() == [
        "result[0]: 3xi32=130 220 310",
        "result[1]: 3xf16=0.5 -2 inf",
    ]


@pytest.mark.parametrize("name", ["program.tgp", "lowered.mlir", "source.mlir"])
def test_files_of_version_3_still_run(run, name):
    done = run(None, VERSION_3 / name, "--input=9xi32=0 1 2 3 40 50 60 70 80")
    assert done.stdout == "result[0]: 8xi32=40 50 60 70 41 52 63 110\n"


def test_the_bytes_do_not_depend_on_where_the_graph_lies(compile):
    Path("dossier é").mkdir()
    shutil.copy(DIGITS / "digits.mlir", "dossier é")
    compile(None, DIGITS / "digits.mlir", *OUTPUT)
    again = compile(None, "dossier é/digits.mlir", "-o", "-", errors=None).stdout
    assert again == Path("p.tgp").read_bytes()


def test_no_folder_of_the_exporters_sources_is_shipped(compile):
    def compiled(location):
        graph = LOCATED.replace("LOCATION", location)
        compile(graph, *OUTPUT)
        return Path("p.tgp").read_bytes()

    file = compiled('"/home/me/net.py":12:3')
    assert b"net.py:12:3" in file
    assert b"/home" not in file
    assert b"/head/fc" in compiled('"/head/fc"')


def test_the_header_is_as_documented(compile):
    compile(None, VERSION_1 / "source.mlir", *OUTPUT)
    file = Path("p.tgp").read_bytes()
    magic, version, description, size = struct.unpack_from("<8sIIQ", file)
    assert (magic, version, size) == (b"\x89TGP\r\n\x1a\n", 1, len(file))
    start = file.rindex(np.int32([100, 200, 300]).tobytes())
    assert start % 256 == 0
    assert start >= 32 + description


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file[:-1], "damaged: expected"),
        (lambda file: file[:20], "ends within its header"),
        (lambda file: file[:-1] + b"\xff", "does not match its checksum"),
        (lambda file: file[:99] + b"?" + file[100:], "does not match its checksum"),
        (lambda file: file[:8] + b"\x63" + file[9:], "newer tosa-gpu"),
        (lambda file: file[:8] + b"\x02" + file[9:], "those of version 1"),
        (lambda file: file.replace(b"\r\n", b"\n"), "copied as text"),
        (lambda file: file[:5], "ends within its header"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(run, spoil, message):
    Path("p.tgp").write_bytes(spoil((VERSION_1 / "program.tgp").read_bytes()))
    errors = run(None, "p.tgp", status=2).stderr
    assert "p.tgp" in errors
    assert message in errors


def test_a_feature_that_the_device_lacks_is_named(run, compile):
    other = json.loads(run(None, "--list-devices").stdout)[0]
    size = 16 if other["features"]["subgroup_size"] == 32 else 32
    other["features"]["subgroup_size"] = size
    Path("d.json").write_text(json.dumps(other))
    compile(ROW_SUMS, "--target=d.json", *OUTPUT)
    errors = run(None, "p.tgp", "--input=random", status=3).stderr
    assert "graph.mlir:2" in errors
    assert f"subgroups of {size} threads (subgroup_size)" in errors


def test_a_lowered_module_keeps_its_target(binary, compile):
    Path("graph.mlir").write_text(ROW_SUMS)
    lower = f"--tosa-to-kernels=target={LARGE_GPU}", "graph.mlir", "-o", "low.mlir"
    subprocess.run([binary.with_name("tosagpu-opt"), *lower], check=True)
    compile(None, "low.mlir", *OUTPUT)
    errors = compile(None, "low.mlir", *OUTPUT, "--target=baseline", status=3).stderr
    assert "cannot run on baseline" in errors


def test_kernels_are_dumped(run, compile):
    compile(None, DIGITS / "digits.mlir", *OUTPUT, "--dump-kernels=a/b")
    run(None, "p.tgp", "--input=random", "--report=r.json")
    keys = {d["key"] for d in json.loads(Path("r.json").read_text())["dispatches"]}
    kernels = list(Path("a/b").glob("*.spv"))
    assert len(list(Path("a/b").iterdir())) == 2 * len(kernels)
    families = [kernel.stem.split("_", 1)[1] for kernel in kernels]
    assert sorted(families) == sorted(key.split("<")[0] for key in keys)
    for kernel in kernels:
        heading = kernel.with_suffix(".kir").read_text().splitlines()[0]
        assert heading.removeprefix("kernel ") in keys
        subprocess.run(["spirv-val", "--target-env", "vulkan1.2", kernel], check=True)


def dumped(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_stored_spirv_dumps_as_its_source_does(compile):
    compile(SUM_AND_DIFFERENCE, *OUTPUT, "--dump-kernels=a")
    assert compile(None, "p.tgp", "-o", "q.tgp", "--dump-kernels=b").stderr == ""
    assert dumped("a") == dumped("b")


@pytest.mark.parametrize(
    ("field", "reason"),
    [("novelty = 1", "does not know its key"), ("workgroup = 64", "gives other code")],
)
def test_a_key_that_is_not_the_codes_gives_no_ir(compile, binary, field, reason):
    compile(SUM_AND_DIFFERENCE, *OUTPUT, "--dump-kernels=k")
    code = {name: data for name, data in dumped("k").items() if name.endswith(".spv")}
    opt = binary.with_name("tosagpu-opt")
    lowered = output_of(opt, "--tosa-to-kernels", "graph.mlir")
    relabelled = re.sub(r"workgroup = \d+", field, lowered)
    assert relabelled != lowered
    assert reason in compile(relabelled, *OUTPUT, "--dump-kernels=k").stderr
    assert dumped("k") == code


def test_stored_ptx_gives_no_ir(compile):
    compile(SUM_AND_DIFFERENCE, *OUTPUT, "--target=sm_80")
    errors = compile(None, "p.tgp", "-o", "q.tgp", "--dump-kernels=k").stderr
    assert "gets no .kir file: stored PTX" in errors
    assert {Path(name).suffix for name in dumped("k")} == {".ptx"}


@pytest.mark.parametrize("name", ["program.tgp", "lowered.mlir"])
def test_files_of_version_1_still_dump(compile, name):
    compile(None, VERSION_1 / name, *OUTPUT, "--dump-kernels=k")
    assert "0_move.spv" in dumped("k")


def test_dynamic_dimensions_take_a_shape(run, compile):
    graph = identity("?x2xf32")
    assert "no --shape for it" in compile(graph, *OUTPUT, status=2).stderr
    assert "like 8x3" in compile(graph, *OUTPUT, "--shape=3,2", status=2).stderr
    assert "(3, 3)" in compile(graph, *OUTPUT, "--shape=3x3", status=2).stderr
    twice = ["--shape=3x2"] * 2
    assert "expected 1 --shape" in compile(graph, *OUTPUT, *twice, status=2).stderr
    compile(graph, *OUTPUT, "--shape=3x2")
    errors = run(None, "p.tgp", "--input=4x2xf32=1", status=2).stderr
    assert "argument 0: expected 3x2xf32" in errors


def test_narrow_integers_keep_their_range(run, compile):
    compile(identity("2xi4"), *OUTPUT)
    assert "=-8 7" in run(None, "p.tgp", "--input=2xi4=-8 7").stdout
    assert "does not fit" in run(None, "p.tgp", "--input=2xi8=8", status=2).stderr


def test_a_program_has_only_its_functions_and_its_weights(run):
    program = VERSION_1 / "program.tgp"
    assert "program has main(" in run(None, program, "--function=f", status=2).stderr
    assert "holds its weights" in run(None, program, "--weights=w", status=2).stderr


@pytest.mark.parametrize(
    ("graph", "flags", "status", "message"),
    [
        (None, OUTPUT, 2, "no FILE"),
        (SUM_AND_DIFFERENCE, [*OUTPUT, "@graph.mlir"], 2, "starts with '@'"),
        (SUM_AND_DIFFERENCE, [], 2, "pass -o"),
        (SUM_AND_DIFFERENCE, ["-o", "./graph.mlir"], 2, "replace the graph"),
        (SUM_AND_DIFFERENCE, ["-o", "absent/p.tgp"], 2, "folder does not exist"),
        (SUM_AND_DIFFERENCE, [*OUTPUT, "--dump-kernels=p.tgp"], 2, "needs a folder"),
        (SUM_AND_DIFFERENCE, [*OUTPUT, "--target=absent"], 2, "neither 'baseline'"),
        (SUM_AND_DIFFERENCE, ["-o", "/dev/full", "--dump-kernels=k"], 4, "No space"),
        (UNKNOWN_CUSTOM, [*OUTPUT, "--dump-kernels=k"], 3, "graph.mlir:2"),
    ],
)
def test_a_failure_changes_no_file(compile, graph, flags, status, message):
    Path("p.tgp").write_text("old")
    assert message in compile(graph, *flags, status=status).stderr
    assert Path("p.tgp").read_text() == "old"
    assert {path.name for path in Path().iterdir()} <= {"p.tgp", "graph.mlir"}


def test_the_report_is_that_of_a_run_without_the_times(run, compile):
    graph = (DIGITS / "digits.mlir").read_text()
    compile(graph, "-o", "p.tgp", "--report=compiled.json")
    run(None, "p.tgp", "--input=random", "--report=ran.json")
    ran = json.loads(Path("ran.json").read_text())
    for field in "device", "driver", "parse_ms", "compile_ms", "load_ms":
        del ran[field]
    assert ran["dispatches"]
    assert json.loads(Path("compiled.json").read_text()) == ran
    assert json.loads(compile(graph, "-o", "p.tgp", "--report=-").stdout) == ran


@pytest.mark.parametrize(
    ("output", "report"),
    [
        ("p.tgp", "p.tgp"),
        ("p.tgp", "graph.mlir"),
        ("-", "/dev/stdout"),
        ("p.tgp", ""),
        ("p.tgp", "no/r.json"),
    ],
)
def test_a_report_needs_a_place_of_its_own(compile, output, report):
    compile(identity("2xf32"), "-o", output, f"--report={report}", status=2)
    assert os.listdir() == ["graph.mlir"]

"""Files with the names and line ends that people give them, and standard input."""

import io
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from .graphs import SQUARES, SUM_AND_DIFFERENCE, identity
from .places import LARGE_GPU, VERSION_1
from .safetensors_files import WEIGHTS, save


@pytest.mark.parametrize(
    "name", ["mon modèle (2)", "模型, a=b", "50% 'x' {0}", "\udce9"]
)
def test_any_name_serves_in_every_place(run, compile, name):
    Path(name).mkdir()
    stem = f"{name}/{name}"
    Path(f"{stem}.mlir").write_text(identity("2xf32"))
    np.save(f"{stem}.npy", np.float32([1, 2]))
    compile(None, f"{stem}.mlir", "-o", f"{stem}.tgp", f"--dump-kernels={name}")
    flags = f"--input=@{stem}.npy", f"--output=@{stem}.y.npy", f"--report={stem}.json"
    run(None, f"{stem}.tgp", *flags, env={"TOSAGPU_CACHE_DIR": stem})
    assert list(np.load(f"{stem}.y.npy")) == [1, 2]
    assert json.loads(Path(f"{stem}.json").read_text())["function"] == "main"


def test_windows_text_compiles_to_the_same_bytes(compile):
    shutil.copy(VERSION_1 / "source.mlir", "a.mlir")
    shutil.copy(LARGE_GPU, "d.json")
    compile(None, "a.mlir", "--target=d.json", "-o", "unix.tgp")
    for path in Path("a.mlir"), Path("d.json"):
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    compile(None, "a.mlir", "--target=d.json", "-o", "windows.tgp")
    assert Path("windows.tgp").read_bytes() == Path("unix.tgp").read_bytes()


def test_standard_input_carries_any_one_file(run, compile):
    def piped(tool, content, *arguments, **options):
        return tool(*arguments, input=content, errors=None, **options)

    program = piped(compile, identity("2xi8").encode(), None, "-", "-o", "-").stdout
    assert b"=7 7" in piped(run, program, None, "-", "--input=2xi8=7").stdout
    assert b"=1 2" in piped(run, b"\1\2", identity("2xi8"), "--input=2xi8=@-").stdout

    array = io.BytesIO()
    np.save(array, np.float32([[1, 2], [3, 4]]))
    first = array.getvalue(), SUM_AND_DIFFERENCE, "--input=@-"
    assert b"=[2 3][4 5]" in piped(run, *first, "--input=2x2xf32=1").stdout
    errors = piped(run, *first, "--input=@-", status=2).stderr
    assert b"argument 1: standard input can serve as only one file" in errors


@pytest.mark.parametrize("path", [".", "/dev/zero"])
def test_what_is_no_file_is_named(run, path):
    assert f"cannot read {path}: " in run(None, path, status=2).stderr
    graph = identity("f32")
    assert f"cannot read {path}: " in run(graph, f"--target={path}", status=2).stderr


@pytest.mark.parametrize("source", ["graph.mlir", "w.safetensors", "d.json"])
def test_no_output_replaces_a_file_of_the_model(run, compile, source):
    graph = identity("f32")
    Path("graph.mlir").write_text(graph)
    save({})
    shutil.copy(LARGE_GPU, "d.json")
    before = Path(source).read_bytes()
    for tool, flag in (compile, "-o="), (run, "--output=@"), (run, "--report="):
        done = tool(graph, WEIGHTS, "--target=d.json", f"{flag}./{source}", status=2)
        assert f"{source}: that would replace" in done.stderr
    assert Path(source).read_bytes() == before


def test_a_result_may_replace_its_input(run):
    np.save("x.npy", np.float32([2, 4]))
    run(SQUARES, "--input=@x.npy", "--output=@x.npy")
    assert list(np.load("x.npy")) == [4, 16]


def test_an_extent_past_32_bits_meets_the_limit(run):
    errors = run(identity("?xf32"), f"--input={1 << 38}xf32=1", status=3).stderr
    assert "smaller than 2 GiB" in errors


@pytest.mark.parametrize(("name", "reason"), [("link", "nowhere"), ("y" * 300, "long")])
def test_a_hopeless_name_is_refused_before_any_file_is_written(run, name, reason):
    Path("link").symlink_to("absent")
    flags = "--input=random", "--output=@y.npy", f"--report={name}"
    assert reason in run(SQUARES, *flags, status=2).stderr
    assert {path.name for path in Path().iterdir()} == {"graph.mlir", "link"}

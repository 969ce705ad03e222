"""tosagpu-opt, where it differs from mlir-opt."""

import subprocess
from pathlib import Path

import pytest

from .graphs import ROW_SUMS, UNKNOWN_CUSTOM


@pytest.fixture
def opt(binary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(graph, *flags):
        Path("graph.mlir").write_text(graph)
        command = [binary.with_name("tosagpu-opt"), "graph.mlir", *flags]
        return subprocess.run(command, capture_output=True, text=True)

    return call


@pytest.mark.parametrize("output", ["earlier.mlir", "graph.mlir"])
def test_a_failed_pass_changes_no_file(opt, output):
    Path("earlier.mlir").write_text("old")
    done = opt(UNKNOWN_CUSTOM, "--tosa-to-kernels", "-o", output)
    assert (done.returncode, "graph.mlir:2" in done.stderr) == (1, True)
    assert {path.read_text() for path in Path().glob("*.*")} == {"old", UNKNOWN_CUSTOM}


def test_a_full_disk_is_named(opt):
    done = opt(ROW_SUMS, "-o", "/dev/full")
    assert (done.returncode, "No space" in done.stderr) == (1, True)


def test_deep_nesting_is_refused(opt):
    done = opt("module {" * 100_000 + "}" * 100_000)
    assert (done.returncode, "nest" in done.stderr) == (1, True)


@pytest.mark.parametrize("name", ["simplify", "select"])
def test_a_pass_asks_for_the_import_that_it_needs(opt, name):
    graph = """func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
      %y = tosa.abs %x : (tensor<?x4xf32>) -> tensor<?x4xf32>
      return %y : tensor<?x4xf32>
    }"""
    done = opt(graph, f"--tosagpu-{name}")
    assert (done.returncode, "run tosagpu-import" in done.stderr) == (1, True)

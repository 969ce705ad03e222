"""The language-model benchmark, on its tiny rows."""

import re
import subprocess
import sys

import pytest
from tool.places import ROOT

BENCHMARK = ROOT / "tools/scripts/benchmark"
sys.path.append(str(BENCHMARK))
import language_runs  # noqa: E402
import turns  # noqa: E402
from language_cases import CASES  # noqa: E402


def benchmark(*flags):
    command = [sys.executable, BENCHMARK / "language_models.py", *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True)


def test_a_row_is_timed_though_another_device_fails(device, tmp_path):
    flags = "--rows=tiny-int4", "--peers", "--profile", f"--export={tmp_path}"
    done = benchmark(*flags, "--devices", device, "tpu")
    assert done.returncode == 1
    assert "tiny-int4, tpu: FAILED: BadInputError: unknown device" in done.stdout
    assert re.search(r"tiny-int4, decode \| tokens/s \| [\d,]+ \| failed", done.stdout)
    assert re.search(r"decode: [\d.]+ us, \d+ dispatches", done.stdout)
    assert "tosa.scatter" in (tmp_path / "tiny-int4-decode/model.mlir").read_text()


@pytest.mark.long
def test_ours_and_torch_compile_are_right(device):
    done = benchmark("--rows", "tiny", "tiny-stock", "--devices", device)
    assert done.returncode == 0
    assert done.stdout.count("logits within") == 6


def test_a_recorded_figure_is_labelled(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    printed = benchmark("--rows=8b", "--peers=llama.cpp", "--devices").stdout
    assert "| 8b, decode | tokens/s | 122 (another run) |" in printed


@pytest.mark.parametrize("error", [0.2, float("nan")])
def test_wrong_logits_are_a_problem(error):
    assert "problem" in language_runs.verdict([0.0, error])
    assert "problem" not in language_runs.verdict([0.0, 0.001])


def test_the_large_shape_has_the_parameters_of_its_name():
    assert CASES["8b"].shape.parameters == pytest.approx(8.03e9, rel=1e-3)


def test_a_process_that_dies_or_hangs_costs_only_its_own_result():
    def task(prepare):
        code = f"import os, sys, time; sys.path.append({str(BENCHMARK)!r}); "
        code += f"import turns; turns.serve({prepare})"
        return turns.Task([sys.executable, "-c", code], 0.3)

    tasks = {
        "hangs": task("lambda: time.sleep(1000)"),
        "dies": task("lambda: lambda: os._exit(7)"),
        "works": task("lambda: lambda: {'decode': 1}"),
    }
    results = turns.run(tasks, most=3, seconds=1000)
    assert dict([next(results), next(results)]) == {
        "dies": {"problem": "exit 7"},
        "works": {"decode": 1},
    }
    results.close()
    late = turns.run({"hangs": tasks["hangs"]}, most=1, seconds=0)
    assert list(late) == [("hangs", {"problem": "past the time limit"})]

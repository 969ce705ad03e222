"""The benchmark for any GPU."""

import subprocess
import sys

from .places import ROOT

SCRIPT = ROOT / "tools/scripts/benchmark/portable.py"


def benchmark(binary, *flags):
    command = sys.executable, SCRIPT, "--size=64", f"--tosa-run={binary}", *flags
    return subprocess.run(command, capture_output=True, text=True)


def test_every_row_is_right(binary):
    done = benchmark(binary)
    assert (done.returncode, done.stderr) == (0, "")
    assert "| matmul 64x64x64, i8 to i32 | " in done.stdout


def test_a_failure_is_reported(binary):
    done = benchmark(binary, "--device=tpu")
    assert done.returncode == 1
    assert "unknown device 'tpu'" in done.stderr

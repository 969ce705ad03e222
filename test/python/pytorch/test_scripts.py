"""The scripts that export models for the tools, as the manual uses them."""

import shlex
import subprocess
import sys

import pytest
from tool.places import ROOT


@pytest.mark.parametrize(
    "arguments",
    [
        ["export.py", "mobilenet_v2"],
        pytest.param(["export.py", "resnet50", "--type=f16"], marks=pytest.mark.long),
        pytest.param(["export_nvfp4.py"], marks=pytest.mark.long),
    ],
    ids=" ".join,
)
def test_the_printed_command_finds_pytorchs_results(
    binary, device, tmp_path, arguments
):
    script, *flags = arguments
    command = [sys.executable, ROOT / "tools/export" / script, *flags, tmp_path]
    last = subprocess.check_output(command, text=True).splitlines()[-1]
    assert "--expected_output" in last
    subprocess.run([binary, f"--device={device}", *shlex.split(last)[2:]], check=True)

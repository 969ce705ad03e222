"""What the suites share."""

import os
from pathlib import Path

import pytest
from tool.places import ROOT


def pytest_runtest_setup(item):
    marker = item.get_closest_marker("uninstrumented")
    if marker and os.environ.get("TOSAGPU_SANITIZERS"):
        pytest.skip(f"under sanitizers: {marker.args[0]}")


@pytest.fixture(scope="session")
def binary():
    """tosa-run. The other tools lie beside it."""
    path = Path(os.environ.get("TOSA_RUN", ROOT / "build/bin/tosa-run")).absolute()
    if not path.is_file():
        pytest.fail(f"{path} is missing: build it, or set TOSA_RUN", False)
    return path


def pytest_addoption(parser):
    parser.addoption("--device", default="vulkan", help="tosa-run's --device")
    parser.addoption(
        "--target",
        action="append",
        help="run only for this target: default (all that the device offers), "
        "baseline or, with --device=cuda, sm_80",
    )
    parser.addoption(
        "--no-validation",
        action="store_true",
        help="run without the Khronos validation layer, on a machine that lacks it",
    )


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        option = metafunc.config.getoption
        portable = "sm_80" if option("device").startswith("cuda") else "baseline"
        metafunc.parametrize("target", option("target") or ("default", portable))


@pytest.fixture
def tosa_run(request, binary, target):
    """The command, with the flags for the chosen device and for each target."""
    command = [str(binary), f"--device={request.config.getoption('device')}"]
    if target != "default":
        command.append(f"--target={target}")
    if not request.config.getoption("no_validation"):
        command.append("--validate")
    return command

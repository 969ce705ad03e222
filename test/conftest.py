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

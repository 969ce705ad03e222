"""test/numerics on other drivers, other subgroups and other vendors' tilings."""

import json
import subprocess

import pytest
from numerics.runner import with_habits
from tool.places import ROOT
from tool.processes import output_of

from .mesa import DRIVERS

pytestmark = pytest.mark.long


def passes(target="default"):
    command = "pytest", "-q", "-n", "auto", ROOT / "test/numerics", f"--target={target}"
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    print(done.stdout.splitlines()[-1] if done.returncode == 0 else done.stdout)
    return done.returncode == 0


@pytest.fixture
def lavapipe(binary, monkeypatch):
    """Gives it subgroups of a size, and describes it."""

    def describe(size):
        monkeypatch.setenv("VK_LOADER_DRIVERS_SELECT", "lavapipe*")
        monkeypatch.setenv("LP_NATIVE_VECTOR_WIDTH", str(32 * size))
        [description] = json.loads(
            output_of(binary, "--list-devices", "--device=vulkan")
        )
        assert description["features"]["subgroup_size"] == (size if size <= 16 else 0)
        return description

    return describe


def test_swiftshader(binary, monkeypatch):
    [manifest] = DRIVERS.glob("usr/lib/chromium/*swiftshader*.json")
    monkeypatch.setenv("VK_DRIVER_FILES", str(manifest))
    assert "SwiftShader" in output_of(binary, "--list-devices")
    assert passes()


# The other tests have 8. Beyond 16 it only claims the size, which is not used.
@pytest.mark.parametrize("size", [4, 16, 32])
def test_subgroups(lavapipe, size):
    lavapipe(size)
    assert passes()


@pytest.mark.parametrize(
    "name", ["rdna2", "rdna3", "intel-xe", "adreno-740", "mali-g610"]
)
def test_tilings(binary, lavapipe, tmp_path, name):
    tool = binary.with_name("tosagpu-candidates")
    named = json.loads(output_of(tool, "--describe", f"--target={name}"))
    # Lavapipe has matrix units only with subgroups of 8.
    device = lavapipe(8 if named["matrix_units"] else 16)
    (tmp_path / "target.json").write_text(json.dumps(with_habits(device, named)))
    assert passes(tmp_path / "target.json")

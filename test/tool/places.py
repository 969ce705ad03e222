"""Files of the checkout that tests read."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
DIGITS = ROOT / "docs/examples/digits"
EXAMPLE = ROOT / "docs/examples/embed"
STREAM = ROOT / "docs/examples/stream"
SHARED_DEVICE = ROOT / "docs/examples/vulkan"
LARGE_GPU = ROOT / "test/lit/Inputs/gpu.json"
KNOWN_FRAGMENTS = ROOT / "test/lit/Inputs/known-fragments.json"
HOPPER = ROOT / "test/lit/Inputs/hopper.json"
VERSION_1 = ROOT / "test/tool/version1"
VERSION_2 = ROOT / "test/tool/version2"
VERSION_3 = ROOT / "test/tool/version3"
VERSION_4 = ROOT / "test/tool/version4"
VERSION_5 = ROOT / "test/tool/version5"


def copy_sources(folder):
    """All that a build without tests needs."""
    for name in "docs", "include", "lib", "tools":
        shutil.copytree(ROOT / name, folder / name, symlinks=True)
    for name in "CMakeLists.txt", "README.md", "pyproject.toml":
        shutil.copy(ROOT / name, folder)

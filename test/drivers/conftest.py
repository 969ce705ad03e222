import re
import subprocess

import pytest
from tool.places import ROOT

from . import mesa


@pytest.fixture(scope="session")
def build(binary):
    return binary.parents[1]


@pytest.fixture(scope="session")
def arm_build(build):
    """The runtime and tosagpu-statistics, cross-built as the manual says."""
    folder = build / "aarch64"
    cache = (build / "CMakeCache.txt").read_text()
    flags = [
        f"--toolchain={ROOT}/tools/cmake/Aarch64Linux.cmake",
        "-D" + re.search("TOSAGPU_KHRONOS_INCLUDE_DIR.*", cache)[0],
        "-DCMAKE_CXX_FLAGS=-Werror -Wno-psabi",
    ]
    for command in (
        ["cmake", "-G", "Ninja", "-S", ROOT, "-B", folder, *flags],
        ["ninja", "-C", folder, "all", "tosagpu-statistics"],
    ):
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        assert done.returncode == 0, done.stdout
    return folder


@pytest.fixture
def compile_with(request, build):
    """Has a named target's driver compile .tgp files."""

    def run(target, *files, variables=()):
        driver = mesa.COMPILERS[target]
        is_arm = driver.architecture == "arm64"
        folder = request.getfixturevalue("arm_build") if is_arm else build
        tool = folder / "bin/tosagpu-statistics"
        return mesa.run(driver, tool, *files, variables=variables)

    return run


@pytest.fixture
def tosa_compile(build, tmp_path):
    """Returns the path of the program."""

    def run(graph, *flags):
        program = tmp_path / f"{len(list(tmp_path.glob('*.tgp')))}.tgp"
        command = build / "bin/tosa-compile", graph, "-o", program, *flags
        subprocess.run(command, check=True)
        return program

    return run

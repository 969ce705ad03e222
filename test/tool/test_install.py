"""The installed tree and the packages, and projects that use them or the sources."""

import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from .places import DIGITS, EXAMPLE, ROOT, copy_sources
from .processes import output_of

ROOTS = "1.4142 3.0000 3.1623 12.0000\n"
SYSTEM_LIBRARIES = {"c", "m", "stdc++", "gcc_s", "z", "zstd"}


pytestmark = [
    pytest.mark.usefixtures("installed"),
    pytest.mark.uninstrumented("it checks the files as they are shipped"),
]


@pytest.mark.parametrize(
    "file",
    [
        "bin/tosa-run",
        "bin/tosa-compile",
        "bin/tosagpu-opt",
        "lib/libtosagpu_runtime.so",
    ],
)
def test_only_the_plugin_needs_llvm(prefix, file):
    headers = output_of("objdump", "-p", prefix / file)
    needed = set(re.findall(r"NEEDED\s+lib(.+?)\.so", headers))
    assert {"c"} <= needed <= SYSTEM_LIBRARIES
    assert "PATH" not in headers


def test_the_library_is_small_and_exports_only_its_header(prefix):
    library = prefix / "lib/libtosagpu_runtime.so"
    assert library.stat().st_size < 3_000_000
    header = "".join(path.read_text() for path in prefix.glob("include/tosagpu/*"))
    symbols = output_of("nm", "--dynamic", "--defined-only", library)
    exported = set(re.findall(r" [^A] (\w+)", symbols))
    assert exported == set(re.findall(r"(tosaGpu\w+)\(", header))


@pytest.mark.parametrize("tool", ["tosa-run", "tosa-compile", "tosagpu-opt"])
def test_help_shows_only_what_the_manual_has(tool):
    shown = set(re.findall(r"^ +--([\w-]+)", output_of(tool, "--help"), re.MULTILINE))
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert "target" in shown
    assert {flag for flag in shown if flag not in manual} == {"help-list"}
    assert re.match(rf"{tool} \d+\.\d+\.\d+", output_of(tool, "--version"))


def test_mlir_opt_loads_the_installed_plugin():
    plugin = output_of("pkg-config", "--variable=plugin", "tosagpu").strip()
    loads = [f"--load-{kind}-plugin={plugin}" for kind in ("dialect", "pass")]
    pipeline = "--pass-pipeline=builtin.module(tosa-to-kernels)"
    output_of("mlir-opt-22", *loads, pipeline, DIGITS / "digits.mlir", "-o", "low.mlir")
    output_of("tosa-compile", "low.mlir", "-o", "p.tgp")
    printed = output_of("tosa-run", "p.tgp", f"--input=@{DIGITS}/images.npy")
    assert "10xi32=0 1 2 3 4 5 6 7 8 9" in printed


def test_a_cmake_project_finds_the_package():
    shutil.copytree(EXAMPLE, "source")
    Path("source/passes.cpp").write_text(
        "#include <tosagpu/Registration.h>\nint main() { tosagpu::registerPasses(); }"
    )
    with open("source/CMakeLists.txt", "a") as project:
        project.write(
            "enable_language(CXX)\nadd_executable(passes passes.cpp)\n"
            "target_link_libraries(passes PRIVATE TosaGpu::plugin)\n"
        )
    output_of("cmake", "-G", "Ninja", "-S", "source", "-B", ".")
    output_of("cmake", "--build", ".")
    assert output_of("./sqrt") == ROOTS
    output_of("./passes")


@pytest.fixture
def fetching_project(build):
    """The example, configured to build tosa-gpu from a git repository."""
    repository = Path("repository").absolute()
    copy_sources(repository)
    git = "git", "-C", repository, "-c", "user.name=test", "-c", "user.email="
    for command in "init -b main", "add .", "commit --no-gpg-sign -m Sources":
        output_of(*git, *command.split())

    shutil.copytree(EXAMPLE, "source")
    project = Path("source/CMakeLists.txt")
    # The project has a use of its own for MLIR, with the shared LLVM.
    fetch = f"""enable_language(CXX)
        find_package(MLIR REQUIRED HINTS /usr/lib/llvm-22/lib/cmake/mlir)
        file(TOUCH own.cpp)
        add_executable(own own.cpp)
        target_link_libraries(own PRIVATE MLIRIR)
        include(FetchContent)
        FetchContent_Declare(TosaGpu GIT_REPOSITORY {repository.as_uri()}
          GIT_TAG main OVERRIDE_FIND_PACKAGE)
        find_package"""
    project.write_text(project.read_text().replace("find_package", fetch))
    cache = (build / "CMakeCache.txt").read_text()
    headers = re.search("TOSAGPU_KHRONOS_INCLUDE_DIR.*", cache)[0]
    output_of("cmake", "-G", "Ninja", "-S", "source", "-B", ".", f"-D{headers}")


@pytest.mark.skipif(
    "TOSAGPU_SLOW_TESTS" not in os.environ,
    reason="it builds the compiler again; set TOSAGPU_SLOW_TESTS",
)
def test_a_project_that_fetches_the_sources_runs(fetching_project):
    subprocess.run(["ninja", "sqrt"], check=True)
    assert output_of("./sqrt") == ROOTS


def test_a_project_that_fetches_the_sources_keeps_its_own_mlir(fetching_project):
    plan = output_of("ninja", "-t", "commands", "sqrt")
    assert re.search(r"bin/tosa-compile .*sqrt.mlir -o", plan)
    assert re.search(r"-o sqrt .*libtosagpu_runtime.so", plan)
    assert "libLLVM.so" not in plan
    assert "libLLVM.so" in output_of("ninja", "-t", "commands", "own")
    assert "RuntimeTests" not in output_of("ninja", "-t", "targets", "all")


def test_packages_hold_the_installed_files(build, prefix):
    output_of("cpack", "--config", build / "CPackConfig.cmake", "-B", Path.cwd())
    [deb], [tarball] = Path().glob("*.deb"), Path().glob("*.tar.gz")
    output_of("dpkg-deb", "--extract", deb, "deb")
    wanted = {path.relative_to(prefix) for path in prefix.rglob("*")}
    assert {
        path.relative_to("deb/usr") for path in Path("deb/usr").rglob("*")
    } == wanted
    with tarfile.open(tarball) as archive:
        assert {Path(*Path(name).parts[1:]) for name in archive.getnames()} == wanted
    assert "llvm" not in output_of("dpkg-deb", "--field", deb, "Depends")

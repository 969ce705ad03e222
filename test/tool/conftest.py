import os
import subprocess
from pathlib import Path

import pytest

from .places import EXAMPLE, ROOT
from .processes import output_of


@pytest.fixture(scope="session")
def build(binary):
    return binary.parents[1]


def _tool(*command):
    def run(graph, *flags, status=0, env=None, **options):
        files = []
        if graph is not None:
            Path("graph.mlir").write_text(graph)
            files.append("graph.mlir")
        done = subprocess.run(
            [*command, *files, *flags],
            env=os.environ | (env or {}),
            stderr=subprocess.PIPE,
            timeout=120,
            **{"stdout": subprocess.PIPE, "errors": "replace"} | options,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def run(binary, tmp_path, monkeypatch):
    """Runs tosa-run in an empty folder, on `graph` if given, and checks its status."""
    monkeypatch.chdir(tmp_path)
    return _tool(binary, "--validate")


@pytest.fixture
def compile(binary, run):
    """The same for tosa-compile, which finds no Vulkan driver."""
    no_driver = "VK_DRIVER_FILES=absent.json", "VK_ADD_DRIVER_FILES="
    return _tool("env", *no_driver, binary.with_name("tosa-compile"))


@pytest.fixture(scope="session")
def build_example(build, tmp_path_factory):
    """Builds a C example and its graph, and returns the command that runs it."""

    def build_example(source, graph, *, compiling=(), linking=()):
        folder, lib = tmp_path_factory.mktemp("example"), build / "lib"
        program, executable = folder / "program.tgp", folder / "example"
        _tool(build / "bin/tosa-compile")(None, graph, "-o", program, *compiling)
        strict = "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"
        if sanitizers := os.environ.get("TOSAGPU_SANITIZERS"):
            # Without it, a leak's stack ends at `new`, and the driver's cannot be told.
            strict += (sanitizers, "-fsanitize-link-c++-runtime")
        link = f"-L{lib}", f"-Wl,-rpath,{lib}", "-ltosagpu_runtime", *linking
        clang = _tool("clang-22", *strict, f"-I{ROOT}/include")
        clang(None, source, *link, "-o", executable)
        return executable, program

    return build_example


@pytest.fixture(scope="session")
def example(build_example):
    return build_example(EXAMPLE / "sqrt.c", EXAMPLE / "sqrt.mlir")


@pytest.fixture(scope="session")
def prefix(build, tmp_path_factory):
    """The installed tree, after it has been moved."""
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", build, "--strip", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def installed(prefix, tmp_path, monkeypatch):
    """An empty folder, from which tools and build systems find that tree."""
    monkeypatch.chdir(tmp_path)
    for name, folder in [
        ("PATH", "bin"),
        ("LD_LIBRARY_PATH", "lib"),
        ("PKG_CONFIG_PATH", "lib/pkgconfig"),
        ("CMAKE_PREFIX_PATH", ""),
    ]:
        monkeypatch.setenv(name, str(prefix / folder), prepend=os.pathsep)
    monkeypatch.setenv("CC", "clang-22")
    monkeypatch.setenv("CXX", "clang++-22")

"""The runtime, built by itself."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from .places import EXAMPLE, copy_sources
from .processes import output_of


@pytest.mark.uninstrumented("it makes a build of its own")
def test_gcc_builds_it_without_llvm_or_the_compiler(build, compile):
    copy_sources(source := Path("source"))
    shutil.rmtree(source / "tools/scripts")
    for layer in (source / "lib").glob("*/"):
        if layer.name not in ("Base", "Target", "Program", "Runtime", "Embedding"):
            shutil.rmtree(layer)
    cache = (build / "CMakeCache.txt").read_text()
    headers = re.search("TOSAGPU_KHRONOS_INCLUDE_DIR.*", cache)[0]
    flags = "-DTOSAGPU_RUNTIME_ONLY=ON", f"-D{headers}", "-DCMAKE_CXX_FLAGS=-Werror"
    compilers = "-DCMAKE_C_COMPILER=gcc-12", "-DCMAKE_CXX_COMPILER=g++-12"
    output_of("cmake", "-G", "Ninja", "-S", source, "-B", "out", *flags, *compilers)
    subprocess.run(["ninja", "-C", "out"], check=True)
    for listing in "commands", "deps":
        assert "/llvm" not in output_of("ninja", "-C", "out", "-t", listing).lower()

    output_of("cmake", "--install", "out", "--prefix", "prefix")
    assert sorted(path.name for path in Path("prefix/include/tosagpu").iterdir()) == [
        "Runtime.h",
        "Vulkan.h",
    ]
    lib = Path("prefix/lib").absolute()
    link = f"-L{lib}", f"-Wl,-rpath,{lib}", "-ltosagpu_runtime"
    output_of("gcc-12", "-Iprefix/include", EXAMPLE / "sqrt.c", *link, "-o", "sqrt")
    compile(None, EXAMPLE / "sqrt.mlir", "-o", "sqrt.tgp")
    assert output_of("./sqrt") == "1.4142 3.0000 3.1623 12.0000\n"

"""Which folders of lib may not depend on which."""

import re

import pytest

from .places import ROOT

CODE_GENERATION = {"Kernels", "KernelIR", "Spirv", "Ptx"}
FORBIDDEN = {
    # An application that only runs programs carries no compiler.
    **dict.fromkeys(
        ["Base", "Target", "Program", "Runtime", "Embedding"],
        CODE_GENERATION | {"Support", "llvm", "mlir"},
    ),
    # Launch policies serve every family, and know none.
    "Launch": {"Kernels"},
}


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_includes_nothing_forbidden(layer):
    sources = [p for p in (ROOT / "lib" / layer).rglob("*") if p.is_file()]
    assert sources
    found = [
        f"{source.relative_to(ROOT)} includes {header}"
        for source in sources
        for header in re.findall(r'^#include ["<](.*)[">]', source.read_text(), re.M)
        if FORBIDDEN[layer] & set(header.split("/"))
    ]
    assert not found


@pytest.mark.parametrize("layer", ["KernelIR", "Kernels", "Launch", "Transforms"])
def test_a_layer_asks_for_capabilities_and_not_for_an_architecture(layer):
    naming = [
        str(source.relative_to(ROOT))
        for source in (ROOT / "lib" / layer).rglob("*.*")
        if re.search(r"\.sm\b|\bk(Ampere|Hopper)\b", source.read_text())
    ]
    assert not naming


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_links_nothing_forbidden(layer):
    script = (ROOT / "lib" / layer / "CMakeLists.txt").read_text()
    linked = " ".join(re.findall(r"(?:USES|target_link_libraries\()([^)]*)", script))
    assert not FORBIDDEN[layer] & set(linked.replace("TosaGpu", "").split())

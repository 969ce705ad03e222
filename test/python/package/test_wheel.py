"""The package as users install it, far from the checkout."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from tool.places import DIGITS, ROOT, copy_sources
from tool.processes import output_of

SYSTEM_LIBRARIES = {"c", "m", "stdc++", "gcc_s", "z"}
READ_DIGITS = f"""
import numpy, tosagpu
model = tosagpu.compile("{DIGITS}/digits.mlir")
print(*model(numpy.load("{DIGITS}/images.npy"))[0], tosagpu._native.__file__)
"""
RUN_A_MODULE = """
import torch, tosagpu
module = torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.Tanh())
x = torch.randn(2, 4)
for model in tosagpu.compile(module, (x,)), torch.compile(module, backend="tosagpu"):
    with torch.no_grad():
        torch.testing.assert_close(model(x), module(x))
"""


@pytest.fixture
def wheel():
    if "TOSAGPU_WHEEL" not in os.environ:
        pytest.skip("TOSAGPU_WHEEL is not set, as tools/dev python sets it")
    return Path(os.environ["TOSAGPU_WHEEL"])


def install(python, requirement):
    """Into a new environment, whose folder of programs it returns."""
    output_of(python, "-m", "venv", "venv")
    output_of("venv/bin/pip", "install", "--no-compile", requirement)
    return Path("venv/bin").absolute()


def check_the_digits(programs):
    """Returns the name of the extension module that read them."""
    *digits, module = output_of(programs / "python", "-I", "-c", READ_DIGITS).split()
    assert digits == list("0123456789")
    assert Path(module).is_relative_to(programs.parent)
    output_of(programs / "tosa-compile", DIGITS / "digits.mlir", "-o", "digits.tgp")
    ran = output_of(
        programs / "tosa-run", "digits.tgp", f"--input=@{DIGITS}/images.npy"
    )
    assert "10xi32=0 1 2 3 4 5 6 7 8 9" in ran
    assert "--max-new-tokens" in output_of(programs / "tosagpu", "generate", "--help")
    return Path(module).name


def test_the_wheel_is_small_and_needs_only_the_systems_libraries(wheel):
    assert "-cp311-abi3-" in wheel.name
    assert wheel.stat().st_size < 30e6
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall()
    assert Path("tosagpu/py.typed").exists()
    modules, tools = list(Path().glob("tosagpu/*.so")), list(Path().glob("*/scripts/*"))
    assert (len(modules), len(tools)) == (2, 2)
    for file in modules + tools:
        headers = output_of("objdump", "-p", file)
        assert set(re.findall(r"NEEDED\s+lib(.+?)\.so", headers)) <= SYSTEM_LIBRARIES
        assert "PATH" not in headers
    for file in modules:
        exported = output_of("nm", "--dynamic", "--defined-only", "-j", file)
        assert exported == "PyInit__native\n"


@pytest.mark.parametrize(
    ("python", "suffix"),
    [(sys.executable, "cpython-311"), (ROOT / ".deps/conda/bin/python3.12", "abi3")],
    ids=["3.11", "3.12"],
)
def test_the_wheel_runs_in_a_clean_environment(wheel, python, suffix):
    programs = install(python, wheel)
    installed = Path("venv").glob("lib/*/site-packages/*.dist-info")
    names = {path.name.split("-")[0] for path in installed}
    assert names - {"pip", "setuptools"} == {"numpy", "tosagpu"}
    assert suffix in check_the_digits(programs)


@pytest.mark.long
def test_the_extras_install_together(wheel):
    programs = install(sys.executable, f"{wheel}[torch,onnx,tflite]")
    output_of(programs / "python", "-I", "-c", RUN_A_MODULE)
    importers = "import tosagpu._onnx, tosagpu._tflite"
    output_of(programs / "python", "-I", "-c", importers)
    shutil.rmtree("venv")


@pytest.mark.skipif(
    "TOSAGPU_SLOW_TESTS" not in os.environ,
    reason="it builds the compiler again; set TOSAGPU_SLOW_TESTS",
)
def test_pip_installs_from_a_git_repository(monkeypatch):
    repository = Path("repository").absolute()
    copy_sources(repository)
    git = "git", "-C", repository, "-c", "user.name=test", "-c", "user.email="
    for command in "init -b main", "add .", "commit --no-gpg-sign -m Sources":
        output_of(*git, *command.split())
    with monkeypatch.context() as bare:
        bare.setenv("PATH", "/usr/bin:/bin")
        bare.delenv("LD_LIBRARY_PATH", raising=False)
        programs = install(
            sys.executable, f"tosagpu[torch] @ git+file://localhost{repository}"
        )
    check_the_digits(programs)
    output_of(programs / "python", "-I", "-c", RUN_A_MODULE)
    shutil.rmtree("venv")

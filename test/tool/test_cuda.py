"""The tools with PTX. A mock stands in for the driver, so no kernel runs."""

import ctypes
import json
import os
import re
import runpy
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numerics.printer import to_mlir
from numerics.test_attention import attention
from numerics.tosa import argument

from .graphs import SUM_AND_DIFFERENCE, matmuls
from .places import HOPPER, ROOT, VERSION_1, VERSION_2

INPUTS = "--input=random", "--input=random"
SANITIZE = ROOT / "test/sanitize_kernels.py"


@pytest.fixture
def with_card(run, build):
    path = f"{build}/test/mock-cuda:{os.environ.get('LD_LIBRARY_PATH', '')}"
    return lambda *arguments, **options: run(
        *arguments, env={"LD_LIBRARY_PATH": path}, **options
    )


@pytest.mark.parametrize("flag", ["--device=cuda", "--target=sm_80"])
def test_a_missing_driver_is_named(run, flag):
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        errors = run(SUM_AND_DIFFERENCE, *INPUTS, flag, status=4).stderr
        assert "no CUDA driver was found" in errors
    else:
        pytest.skip("this machine has a CUDA driver")


def test_an_old_driver_is_named(run, build):
    # Any library without the driver's functions will do.
    Path("libcuda.so.1").symlink_to(build / "lib/libtosagpu_runtime.so")
    flags = "--list-devices", "--device=cuda"
    done = run(None, *flags, env={"LD_LIBRARY_PATH": "."}, status=4)
    assert "the CUDA driver is too old" in done.stderr


def test_cards_are_listed_after_vulkans_devices(with_card):
    listed = json.loads(with_card(None, "--list-devices").stdout)
    assert (listed[0]["device"], listed[-1]["device"]) == ("vulkan:0", "cuda:0")
    names = {"device": "cuda:0", "driver": "CUDA 12.3", "name": "Mock 90"}
    assert listed[-1] == json.loads(HOPPER.read_text()) | names


def test_ptx_chooses_cuda_unless_a_device_is_named(with_card, compile):
    compile(SUM_AND_DIFFERENCE, "--target=sm_80", "-o", "p.tgp")
    for flags in ["graph.mlir", "--target=sm_90a"], ["p.tgp"]:
        assert "device cuda:0: " in with_card(None, *flags, *INPUTS).stderr
        errors = with_card(None, *flags, *INPUTS, "--device=vulkan", status=3).stderr
        assert "graph.mlir:" in errors
        assert "is PTX, which needs CUDA; use a CUDA device" in errors
    assert "device vulkan:0: " in with_card(None, "graph.mlir", *INPUTS).stderr


def test_spirv_is_refused_on_cuda(with_card):
    flags = "--device=cuda", "--target=baseline"
    errors = with_card(SUM_AND_DIFFERENCE, *INPUTS, *flags, status=3).stderr
    assert "is SPIR-V, which needs Vulkan; use a Vulkan device" in errors


def test_dumped_kernels_assemble(compile):
    source = VERSION_1 / "source.mlir"
    compile(None, source, "--target=sm_80", "-o", "p.tgp", "--dump-kernels=k")
    assert struct.unpack_from("<I", Path("p.tgp").read_bytes(), 8) == (2,)
    assert {path.suffix for path in Path("k").iterdir()} == {".kir", ".ptx"}
    kernels = list(Path("k").glob("*.ptx"))
    subprocess.run(["ptxas", "-arch=sm_80", kernels[0], "-o", "k.cubin"], check=True)


def gemms(element, result):
    sizes = (3840, 4608, 4352), (3072, 768, 768), (25088, 384, 96), (128, 8192, 512)
    return matmuls(*sizes, element=element, result=result)


def attentions():
    def one(*shape):
        return attention(*(argument(np.zeros(shape, np.float16)) for _ in range(3)))

    return to_mlir([one(96, 384, 64), one(8, 1500, 64), one(64, 192, 128)])[0]


WITH_WGMMA = {
    "f16": gemms("f16", "f16"),
    "f16 to f32": gemms("f16", "f32"),
    "f32": gemms("f32", "f32"),
    "fp8": gemms("f8E4M3FN", "f16"),
    "int8": gemms("i8", "i32"),
    "attention": attentions(),
}


@pytest.mark.parametrize("graph", WITH_WGMMA.values(), ids=WITH_WGMMA.keys())
def test_ptxas_serialises_no_wgmma(compile, graph):
    """It would say so, and wait for each one before it issues the next."""
    compile(graph, "--target=sm_90a", "-o", "p.tgp", "--dump-kernels=k")
    kernels = list(Path("k").glob("*warpgroup.ptx"))
    assert kernels
    for kernel in kernels:
        command = "ptxas", "-v", "-arch=sm_90a", kernel, "-o", "k.cubin"
        said = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
        assert "serialized" not in said


@pytest.mark.parametrize("name", ["program.tgp", "lowered.mlir"])
def test_files_of_version_2_still_load(with_card, name):
    with_card(None, VERSION_2 / name, "--input=random", "--report=r.json")
    dispatches = json.loads(Path("r.json").read_text())["dispatches"]
    assert [dispatch["barrier"] for dispatch in dispatches] == [0, 0, 1, 1]


@pytest.mark.parametrize("card", ["sm_80", HOPPER])
def test_slices_of_one_tensor_share_a_kernel(with_card, compile, card):
    whole, part = "tensor<8x256x256xf16>", "tensor<1x256x256xf16>"
    shape = "tosa.const_shape {{values = dense<{}> : tensor<3xindex>}} : () -> !s"
    steps = (
        f"""%at{i} = {shape.format([i, 0, 0])}
        %w{i} = tosa.slice %w, %at{i}, %size : ({whole}, !s, !s) -> !m
        %y{i + 1} = tosa.matmul %y{i}, %w{i}, %zero, %zero : (!m, !m, !z, !z) -> !m
        """
        for i in range(8)
    )
    graph = f"""!m = {part}
    !z = tensor<1xf16>
    !s = !tosa.shape<3>
    func.func @main(%y0: !m, %w: {whole}) -> !m {{
      %zero = "tosa.const"() {{values = dense<0.0> : !z}} : () -> !z
      %size = {shape.format([1, 256, 256])}
      {"".join(steps)}
      return %y8 : !m
    }}"""
    compile(graph, f"--target={card}", "-o", "p.tgp", "--dump-kernels=k")
    with_card(None, "p.tgp", *INPUTS, "--report=r.json")
    report = json.loads(Path("r.json").read_text())
    assert (len(report["dispatches"]), report["pipelines"]) == (8, 1)
    assert len(list(Path("k").glob("*.ptx"))) == 1


def test_the_sanitizers_sample_has_every_family(compile):
    graph = runpy.run_path(str(SANITIZE))["sample"]().text()
    for target in HOPPER, "sm_80":
        compile(graph, f"--target={target}", "-o", "p.tgp", "--dump-kernels=k")
    headers = "".join(path.read_text() for path in (ROOT / "lib/Kernels").rglob("*.h"))
    assert {path.stem.split("_", 1)[1] for path in Path("k").iterdir()} == set(
        re.findall(r'kFamily = "(\w+)"', headers)
    )
    code = "".join(path.read_text() for path in Path("k").iterdir())
    for mode in (
        "relay",
        "stream_k",
        "rhs_fragments",
        "cluster = 2",
        "stationary_rhs",
        "split_keys",
        "decodes",
        "async_copy",
        "destination = tma",
    ):
        assert mode in code, mode


def test_a_finding_of_the_sanitizer_is_shown(binary, tmp_path):
    sanitizer = tmp_path / "sanitizer"
    sanitizer.write_text('#!/bin/sh\necho "a hazard"\n[ "$1" != --tool=racecheck ]\n')
    sanitizer.chmod(0o755)
    flags = f"--sanitizer={sanitizer}", f"--tosa-run={binary}", "--targets", "sm_80"
    done = subprocess.run([sys.executable, SANITIZE, *flags], capture_output=True)
    assert done.returncode == 1
    assert b"memcheck, sm_80 target: clean" in done.stdout
    assert b"racecheck, sm_80 target: failed\na hazard" in done.stdout

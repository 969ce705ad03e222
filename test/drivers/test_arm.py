"""The runtime on 64-bit Arm, under qemu."""

import subprocess
from pathlib import Path

import numpy as np
from models.test_models import DATA
from tool.places import ROOT

from . import mesa


def test_an_int8_model_gives_the_same_bits(arm_build, binary, tosa_compile, tmp_path):
    folder, lib = DATA / "int8-resnet", arm_build / "lib"
    program = tosa_compile(
        folder / "model.mlir", "--target=mali-g610", "--target=baseline"
    )
    host = tmp_path / "host.npy"
    flags = f"--input=@{folder}/input0.npy", f"--output=@{host}"
    subprocess.run([binary, program, *flags], check=True)

    runner, source = tmp_path / "run_program", Path(__file__).with_name("run_program.c")
    link = f"-L{lib}", f"-Wl,-rpath,{lib}", "-ltosagpu_runtime"
    command = "aarch64-linux-gnu-gcc-12", f"-I{ROOT}/include", source, *link
    subprocess.run([*command, "-o", runner], check=True)
    np.load(folder / "input0.npy").tofile(tmp_path / "input")
    files = (tmp_path / name for name in ("input", "output", "cache"))
    mesa.run(mesa.ARM_LAVAPIPE, runner, program, *files)

    expected = np.load(folder / "output0.npy").tobytes()
    assert (tmp_path / "output").read_bytes() == np.load(host).tobytes() == expected
    # The process had no home folder.
    assert list((tmp_path / "cache").glob("vulkan-*.cache"))

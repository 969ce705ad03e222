"""Runs programs against Debian 13's Mesa, whose shims stand in for the GPUs."""

import os
import re
import subprocess
from typing import NamedTuple

from tool.places import ROOT

DRIVERS = ROOT / ".deps/drivers"
_TIMEOUT_SECONDS = 1200


class Driver(NamedTuple):
    architecture: str
    manifest: str
    shim: str | None = None
    variables: tuple[str, ...] = ()


# By named target. Debian builds no shim for Intel, and Mali's driver only for Arm.
COMPILERS = {
    "rdna2": Driver("amd64", "radeon", "amdgpu", ("AMDGPU_GPU_ID=navi21",)),
    "rdna3": Driver("amd64", "radeon", "amdgpu", ("AMDGPU_GPU_ID=navi31",)),
    "adreno-740": Driver("amd64", "freedreno", "freedreno", ("FD_GPU_ID=740",)),
    "mali-g610": Driver("arm64", "panfrost", "panfrost", ("PAN_GPU_ID=a867",)),
}
# Its subgroups have one size, which a pipeline cannot ask for.
POLARIS = Driver("amd64", "radeon", "amdgpu", ("AMDGPU_GPU_ID=polaris10",))
# It has matrix units for bf16, which lavapipe lacks.
RDNA4 = Driver("amd64", "radeon", "amdgpu", ("AMDGPU_GPU_ID=gfx1201",))
ARM_LAVAPIPE = Driver("arm64", "lvp")


def run(driver, *command, variables=()):
    """Through the root's own dynamic linker, since Mesa needs its C library."""
    root = DRIVERS / driver.architecture
    [libraries] = root.glob("usr/lib/*-linux-gnu")
    [linker] = libraries.glob("ld-linux*")
    # The default processor authenticates pointers, which takes qemu most of its time.
    start = ["qemu-aarch64", "-cpu", "cortex-a72"] * (driver.architecture == "arm64")
    start += [linker, "--library-path", libraries]
    if driver.shim:
        start += ["--preload", libraries / f"lib{driver.shim}_noop_drm_shim.so"]
    [manifest] = root.glob(f"usr/share/vulkan/icd.d/{driver.manifest}_icd*")
    environment = {
        "PATH": os.environ["PATH"],
        "VK_DRIVER_FILES": str(manifest),
        "VK_LOADER_LAYERS_DISABLE": "~implicit~",
        "MESA_SHADER_CACHE_DISABLE": "true",
    } | dict(each.split("=", 1) for each in (*driver.variables, *variables))
    done = subprocess.run(
        [*start, *command],
        env=environment,
        capture_output=True,
        text=True,
        timeout=_TIMEOUT_SECONDS,
    )
    assert done.returncode == 0, done.stderr[-4000:]
    return done


class Pipeline(NamedTuple):
    registers: int
    spills: int
    instructions: int
    key: str


def pipelines_in(table):
    rows = re.findall(r"^ *(\d+) +(\d+) +(\d+)  (\w+<.*)", table, re.M)
    assert rows
    assert "?" not in table
    return [Pipeline(*map(int, row[:3]), row[3]) for row in rows]

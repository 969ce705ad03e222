"""Running other programs."""

import ctypes
import os
import re
import subprocess
from pathlib import Path


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def loader_variables(build, name):
    """Those that put a mock in the place of Vulkan's loader."""
    ctypes.CDLL("libvulkan.so.1")
    real = re.search(r"/.*/libvulkan\.so.*", Path("/proc/self/maps").read_text())[0]
    path = f"{build}/test/loaders/{name}:{os.environ.get('LD_LIBRARY_PATH', '')}"
    return {"REAL_LOADER": real, "LD_LIBRARY_PATH": path}

import os
from pathlib import Path

import lit.formats

# lit defines these two before it runs this file.
config, params = globals()["config"], globals()["lit_config"].params
build, here = Path(params["build"]), Path(__file__).parent

config.name = "tosa-gpu"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "test" / "lit")

# The Vulkan loader finds its drivers and layers through the environment.
config.environment = dict(os.environ)
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), params["llvm"], os.environ["PATH"]]
)
config.substitutions += [
    ("%plugin", str(build / "lib" / "TosaGpuPlugin.so")),
    ("%gpu", str(here / "Inputs" / "gpu.json")),
]
if os.environ.get("TOSAGPU_SANITIZERS"):
    config.available_features.add("sanitizers")

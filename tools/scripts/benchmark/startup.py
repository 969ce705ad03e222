"""Times a PyTorch model's first result, from empty caches and in a second process.

Needs the package with its `torch` extra, and torchvision. The weights are random, so
nothing is downloaded. Each figure is from a process of its own, whose clock starts
once the model and its input exist.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

MODELS = "resnet50", "bert-base"
# The compilers' own, and those of the drivers for PTX and for shaders.
CACHES = (
    "TOSAGPU_CACHE_DIR",
    "TORCHINDUCTOR_CACHE_DIR",
    "TRITON_CACHE_DIR",
    "CUDA_CACHE_PATH",
    "__GL_SHADER_DISK_CACHE_PATH",
    "MESA_SHADER_CACHE_DIR",
)
MOST_SECOND_PROCESS = 2.0
MOST_SHARE = 0.5


def example(name: str) -> tuple[Any, Any]:
    import torch

    # The cache's key covers the weights, so each process needs the same.
    torch.manual_seed(0)
    if name == "resnet50":
        import torchvision

        return torchvision.models.resnet50(), torch.randn(1, 3, 224, 224)
    import transformers

    model = transformers.BertModel(transformers.BertConfig())
    return model, torch.randint(1000, (1, 128))


def first_result(name: str, compiler: str, device: str, type: str) -> float:
    import torch
    import tosagpu

    dtype = torch.float16 if type == "f16" else torch.float32
    model, x = example(name)
    model.eval().to(dtype)
    x = x.to(dtype) if x.is_floating_point() else x
    if compiler == "torch.compile":
        model, x = model.cuda(), x.cuda()
        torch.cuda.synchronize()

    start = time.perf_counter()
    with torch.no_grad():
        if compiler == "torch.compile":
            torch.compile(model)(x)
            torch.cuda.synchronize()
        else:
            tosagpu.compile(model, (x,), device=device)(x)
    return time.perf_counter() - start


def in_process(name: str, compiler: str, caches: str) -> float:
    folders = {variable: Path(caches, variable) for variable in CACHES}
    for folder in folders.values():
        folder.mkdir(exist_ok=True)
    done = subprocess.run(
        [sys.executable, __file__, *sys.argv[1:], "--child", name, compiler],
        env={**os.environ, **{key: str(path) for key, path in folders.items()}},
        stdout=subprocess.PIPE,
        check=True,
    )
    return float(done.stdout.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--type", choices=["f16", "f32"], default="f16")
    parser.add_argument("--model", action="append", choices=MODELS, help="default: all")
    parser.add_argument(
        "--no-peer", action="store_true", help="skip torch.compile, which needs CUDA"
    )
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        name, compiler = options.child
        print(first_result(name, compiler, options.device, options.type))
        return

    print("| Model | First, s | Second process, s | `torch.compile`, s | Share |")
    print("|---|--:|--:|--:|--:|")
    for name in options.model or MODELS:
        with tempfile.TemporaryDirectory() as caches:
            cold, warm = (in_process(name, "tosagpu", caches) for _ in range(2))
        cells = "|  |"
        if not options.no_peer:
            with tempfile.TemporaryDirectory() as caches:
                peer = in_process(name, "torch.compile", caches)
            cells = f"{peer:.1f} | {cold / peer:.2f} |"
        print(f"| `{name}` | {cold:.1f} | {warm:.2f} | {cells}", flush=True)
    print(
        f"\nTargets: a share under {MOST_SHARE}, and {MOST_SECOND_PROCESS} s for "
        "ResNet-50's second process"
    )


if __name__ == "__main__":
    main()

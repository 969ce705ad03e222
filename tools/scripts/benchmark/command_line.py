"""The flags that both benchmarks take."""

import argparse
import os
import re
from pathlib import Path

import torch

BUILT = Path(__file__).resolve().parents[3] / "build/bin/tosa-run"
# tosa-run's flags for each value of --device.
DEVICES = {
    "vulkan": ["--device=vulkan"],
    "cuda": ["--device=cuda"],
    "sm_80": ["--device=cuda", "--target=sm_80"],
}


def parser(description: str, names: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--tosa-run",
        type=lambda path: Path(path).resolve(),
        default=os.environ.get("TOSA_RUN", BUILT),
        metavar="PATH",
        help="default: $TOSA_RUN, or the one in this checkout's build folder",
    )
    parser.add_argument(
        "--device",
        dest="devices",
        action="append",
        choices=DEVICES,
        help="sm_80 is cuda with that target; may be repeated (default: vulkan)",
    )
    parser.add_argument(
        "--only",
        type=re.compile,
        default="",
        metavar="REGEX",
        help=f"run the cases in whose '{names}' this is found",
    )
    parser.add_argument(
        "--json", type=Path, metavar="FILE", help="also write every figure here"
    )
    return parser


def check(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    args.devices = list(dict.fromkeys(args.devices or ["vulkan"]))
    if not args.tosa_run.is_file():
        parser.error(f"{args.tosa_run} does not exist; run tools/dev build")
    if not torch.cuda.is_available():
        parser.error("PyTorch finds no CUDA device")

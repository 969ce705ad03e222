"""Exports a model to TOSA, with its weights, inputs and PyTorch's outputs.

Needs the packages in requirements.txt. Prints the command that checks tosa-run
against PyTorch.
"""

import argparse
import shlex
from pathlib import Path

import hub_models
import random_models
import torch
from tensor_files import save
from to_tosa import export
from torch.utils._pytree import tree_leaves

TYPES = {"f32": torch.float32, "f16": torch.float16}
# As a share of the largest output, or of 1 if that is smaller. In f16, PyTorch itself
# is off by 8e-3 on MiniLM.
TOLERANCES = {"f32": 1e-5, "f16": 2e-2}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "model",
        choices=hub_models.NAMES + random_models.NAMES,
        help=f"{', '.join(random_models.NAMES)} get random weights",
    )
    parser.add_argument("folder", type=Path, help="receives the model and the tensors")
    parser.add_argument("--type", choices=TYPES, default="f32")
    parser.add_argument(
        "--batch", type=int, help="default: 1, or the number of --sentence"
    )
    parser.add_argument(
        "--sentence",
        action="append",
        default=[],
        help="a text model's input in place of the built-in ones; may be repeated",
    )
    parser.add_argument(
        "--no-outputs", action="store_true", help="do not run the model in PyTorch"
    )
    args = parser.parse_args()
    if args.batch is None:
        args.batch = len(args.sentence) or 1
    if args.batch < max(len(args.sentence), 1):
        parser.error("--batch must be positive, and hold every --sentence")
    return args


def load(name: str, batch: int, sentences: list[str]) -> hub_models.Example:
    if name in random_models.NAMES:
        return random_models.random_model(name), [random_models.images(batch)]
    return hub_models.hub_model(name, batch, sentences or hub_models.SENTENCES)


def cast(tensors: list[torch.Tensor], dtype: torch.dtype) -> list[torch.Tensor]:
    return [x.to(dtype) if x.is_floating_point() else x for x in tensors]


def main() -> None:
    args = parse_arguments()
    folder, dtype = args.folder, TYPES[args.type]
    model, inputs = load(args.model, args.batch, args.sentence)
    model.eval().requires_grad_(False).to(dtype)
    inputs = cast(inputs, dtype)
    export(model, inputs, folder)

    command = ["tools/dev", "run", str(folder / "model.mlir")]
    command.append(f"--weights={folder / 'weights.safetensors'}")
    command += save("--input", folder / "input", inputs)
    if not args.no_outputs:
        # In f32 from the rounded weights and inputs, so that an error is tosa-run's.
        outputs = tree_leaves(model.float()(*cast(inputs, torch.float32)))
        command += save("--expected_output", folder / "output", cast(outputs, dtype))
        largest = max(1, *(float(output.abs().max()) for output in outputs))
        command += [f"--atol={TOLERANCES[args.type] * largest:.1e}", "--rtol=0"]
    print(shlex.join(command))


if __name__ == "__main__":
    main()

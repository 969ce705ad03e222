"""Exports a language model whose projections are quantised to NVFP4.

Needs the packages in requirements.txt. Prints the command that checks tosa-run's
logits against those that PyTorch gives with the same weights, dequantised.
"""

import argparse
import shlex
from pathlib import Path

import nvfp4
import torch
import transformers
from safetensors.torch import save_file
from tensor_files import save
from to_tosa import to_tosa

# As a share of the largest logit. Matrix units take the activations as f16.
TOLERANCE = 5e-3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="receives the model and the tensors")
    parser.add_argument(
        "--model",
        default="HuggingFaceTB/SmolLM2-135M-Instruct",
        help="a name on the Hugging Face hub, or a folder (default: %(default)s)",
    )
    parser.add_argument(
        "--prompt",
        default="A compiler turns a graph into kernels, and the capital of France is",
    )
    return parser.parse_args()


def quantize_projections(model: torch.nn.Module) -> dict[str, nvfp4.Quantized]:
    """Leaves the model with the dequantised weights. Its output layer stays."""
    quantized = {}
    for name, layer in model.named_modules():
        if (
            isinstance(layer, torch.nn.Linear)
            and layer is not model.get_output_embeddings()
            and layer.in_features % nvfp4.BLOCK == 0
        ):
            weight = quantized[f"{name}.weight"] = nvfp4.quantize(layer.weight)
            layer.weight.copy_(weight.dequantize())
    return quantized


def main() -> None:
    args = parse_arguments()
    tokenizer = transformers.AutoTokenizer.from_pretrained(args.model)
    tokens = tokenizer(args.prompt, return_tensors="pt")["input_ids"]
    if not tokens.numel():
        raise SystemExit("the prompt is empty")
    model = transformers.AutoModelForCausalLM.from_pretrained(
        args.model, attn_implementation="eager", use_cache=False, dtype=torch.float32
    )
    quantized = quantize_projections(model.eval().requires_grad_(False))
    if not quantized:
        raise SystemExit(f"{args.model} has no torch.nn.Linear to quantise")

    graph, weights = to_tosa(model, [tokens])
    for name, weight in quantized.items():
        weights |= weight.entries(name)
    folder = args.folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.mlir").write_text(nvfp4.use_quantized(graph, quantized))
    save_file(weights, folder / "weights.safetensors")

    logits = model(tokens).logits
    command = ["tools/dev", "run", str(folder / "model.mlir")]
    command.append(f"--weights={folder / 'weights.safetensors'}")
    command += save("--input", folder / "input", [tokens])
    command += save("--expected_output", folder / "output", [logits])
    command += [f"--atol={TOLERANCE * float(logits.abs().max()):.1e}", "--rtol=0"]
    print(shlex.join(command))


if __name__ == "__main__":
    main()

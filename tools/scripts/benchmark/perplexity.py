"""Prints a language model's perplexity in each weight format, beside transformers'.

Needs the package with its `torch` extra.
"""

import argparse
from pathlib import Path
from statistics import geometric_mean

import torch
import tosagpu
import transformers

FORMATS = "f32", "f16", "bf16", "int8", "int4", "nvfp4"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a file in UTF-8")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--tokens", type=int, default=1024, help="from its start")
    parser.add_argument("--context", type=int, default=512, help="tokens in a window")
    parser.add_argument("--weights", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--device", default="vulkan")
    options = parser.parse_args()

    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    text = options.text.read_text(encoding="utf-8-sig")
    ids = tokenizer.encode(text, verbose=False)[: options.tokens]
    count = len(ids) // options.context
    if not count:
        parser.error(f"{len(ids)} tokens do not fill a window of {options.context}")
    windows = torch.tensor(ids[: count * options.context]).view(count, -1)
    module = transformers.AutoModelForCausalLM.from_pretrained(
        options.model, dtype=torch.float32
    )
    with torch.no_grad():
        original = geometric_mean(
            float(module(x, labels=x).loss.exp()) for x in windows.split(1)
        )
    del module

    print(f"{options.model}, on {count} windows of {options.context} tokens\n")
    print("| Weights | Perplexity | Over the original |\n|---|--:|--:|")
    print(f"| transformers, f32 | {original:.3f} | |", flush=True)
    for weights in options.weights:
        model = tosagpu.LanguageModel(
            options.model,
            weights=weights,
            capacity=options.context,
            device=options.device,
        )
        ours = geometric_mean(map(model.perplexity, windows))
        print(f"| `{weights}` | {ours:.3f} | {ours / original - 1:+.1%} |", flush=True)
        del model


if __name__ == "__main__":
    main()

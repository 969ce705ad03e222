"""Writes the graphs in data/ again, with their inputs and expected outputs.

Needs both lists of packages in tools/scripts/export. The models are transformers' own
classes, made small, and go through the same exporters as the trained ones.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import seeded
import torch
import transformers
from torch.utils._pytree import tree_leaves

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools/scripts/export"))
import from_tflite
import int8_resnet
from export import TYPES, cast
from hub_models import Example
from to_tosa import to_tosa

DATA = Path(__file__).with_name("data")
WORDS = 50
# Source locations name files of the machine that exports.
LOCATION = re.compile(r"^#loc.*\n| loc\((#loc\d*|unknown)\)", re.MULTILINE)


def images(batch: int, size: int) -> torch.Tensor:
    # Exact in f16, so that both types share their inputs and expected outputs.
    pixels = int8_resnet.synthetic_images(batch, size).transpose(0, 3, 1, 2)
    return torch.from_numpy(pixels.copy()).half().float()


def tokens(batch: int, length: int) -> torch.Tensor:
    return torch.from_numpy(
        np.random.default_rng(0).integers(0, WORDS, (batch, length))
    )


def resnet() -> Example:
    """A shortcut with a convolution, one without, and one with a stride."""
    config = transformers.ResNetConfig(
        embedding_size=16, hidden_sizes=[32, 64], depths=[2, 1], num_labels=40
    )
    return transformers.ResNetForImageClassification(config), [images(2, 32)]


def vit() -> Example:
    """Heads of 64, and an odd number of tokens, as in ViT-B/16."""
    config = transformers.ViTConfig(
        hidden_size=128,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=192,
        image_size=32,
        patch_size=8,
        num_labels=40,
    )
    return transformers.ViTForImageClassification(config), [images(2, 32)]


def minilm() -> Example:
    """Heads of 32. The second sentence is padded."""
    config = transformers.BertConfig(
        vocab_size=WORDS,
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=128,
        max_position_embeddings=16,
        attn_implementation="eager",
    )
    mask = (torch.arange(11) < torch.tensor([[11], [6]])).long()
    return transformers.BertModel(config), [tokens(2, 11), mask, tokens(2, 11) % 2]


def gpt2() -> Example:
    config = transformers.GPT2Config(
        vocab_size=WORDS,
        n_embd=128,
        n_layer=2,
        n_head=2,
        n_positions=16,
        bos_token_id=0,
        eos_token_id=0,
        use_cache=False,
        attn_implementation="eager",
    )
    return transformers.GPT2LMHeadModel(config), [tokens(2, 9)]


def seed(model: torch.nn.Module) -> dict[str, np.ndarray]:
    """Under the names that the exporter gives, also to weights that are tied."""
    weights = {}
    for name, tensor in [*model.named_parameters(), *model.named_buffers()]:
        if tensor.is_floating_point():
            weights[name] = seeded.weight(name, tuple(tensor.shape))
            tensor.data = torch.tensor(weights[name])
    model.eval().requires_grad_(False)
    return weights


def write_float(
    folder: Path, model: torch.nn.Module, inputs: list[torch.Tensor]
) -> None:
    weights = seed(model)
    folder.mkdir()
    tensors = {f"input{n}": x for n, x in enumerate(inputs)}
    tensors |= {f"output{n}": y for n, y in enumerate(tree_leaves(model(*inputs)))}
    for name, dtype in TYPES.items():
        graph, named = to_tosa(model.to(dtype), cast(inputs, dtype))
        (folder / f"{name}.mlir").write_text(LOCATION.sub("", graph))
        # Such as a table of positions.
        tensors |= {key: x for key, x in named.items() if key not in weights}
    np.savez_compressed(folder / "tensors.npz", **tensors)


def write_int8(folder: Path) -> None:
    weights = seed(resnet()[0])
    calibration = int8_resnet.synthetic_images(8, 32)
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model.tflite")
        model.write_bytes(int8_resnet.int8_resnet(weights, calibration))
        from_tflite.export(model, folder, paths=[], outputs=True)


def main() -> None:
    shutil.rmtree(DATA, ignore_errors=True)
    DATA.mkdir()
    for make in resnet, vit, minilm, gpt2:
        write_float(DATA / make.__name__, *make())
    write_int8(DATA / "int8-resnet")


if __name__ == "__main__":
    main()

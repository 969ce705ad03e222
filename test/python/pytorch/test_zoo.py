"""Each architecture is compiled as a user would, and called twice beside PyTorch."""

import pytest
import torch
import tosagpu
from torch.utils._pytree import tree_leaves

from .architectures import ZOO
from .comparison import assert_same, enliven

# One or two of each kind. The others are marked `long`.
SPREAD = [
    "test_resnet",
    "vit_tiny_patch16_224",
    "yolos",
    "segformer",
    "dpt",
    "bert",
    "llama",
    "t5",
    "mixtral",
    "mamba",
    "lstm",
    "wav2vec2",
    "whisper",
]


@pytest.mark.parametrize(
    "name",
    [pytest.param(x, marks=() if x in SPREAD else pytest.mark.long) for x in ZOO],
)
@torch.no_grad()
def test_an_architecture_matches_pytorch(name, device):
    torch.manual_seed(0)
    architecture = ZOO[name]
    module = enliven(architecture.make(), *architecture.inputs())
    model = tosagpu.compile(module, *architecture.inputs(), device=device)

    for _ in range(2):
        args, kwargs = architecture.inputs()
        result, expected = model(*args, **kwargs), module(*args, **kwargs)
        assert tree_leaves(expected)[0].isfinite().all()
        assert_same(result, expected)

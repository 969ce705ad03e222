"""Each format of weights, against PyTorch on the numbers that it stands for."""

import copy

import ml_dtypes
import numpy as np
import pytest
import torch
import tosagpu
from tosagpu._language import quantization

from . import tiny


def integers(weight, bits):
    codes, scales = quantization.to_integers(weight, bits, torch.float32)
    assert -(2 ** (bits - 1)) <= int(codes.min()) <= int(codes.max()) < 2 ** (bits - 1)
    return codes * scales.repeat_interleave(32, 1)


def nvfp4(weight):
    packed, scales, tensor_scale = quantization.to_nvfp4(weight)
    bits = packed.numpy().view(np.uint8)
    codes = np.stack([bits & 15, bits >> 4], -1).reshape(weight.shape)
    values = torch.from_numpy(codes.view(ml_dtypes.float4_e2m1fn).astype("f4"))
    return values * scales.float().repeat_interleave(16, 1) * tensor_scale


ROUNDED = {
    "int8": lambda weight: integers(weight, 8),
    "int4": lambda weight: integers(weight, 4),
    "nvfp4": nvfp4,
}


@pytest.mark.parametrize(
    ("format", "error"), [("int8", 0.006), ("int4", 0.09), ("nvfp4", 0.1)]
)
def test_rounding_errs_as_little_as_the_format_allows(format, error, monkeypatch):
    monkeypatch.setattr(quantization, "_SLAB", 1000)
    weight = torch.randn(64, 256, generator=torch.Generator().manual_seed(0))
    weight[5] = 0
    rounded = ROUNDED[format](weight)
    assert error / 2 < (rounded - weight).norm() / weight.norm() < error
    assert not rounded[5].any()


@torch.no_grad()
def rounded_copy(module, format):
    module = copy.deepcopy(module)
    tables = {module.get_input_embeddings().weight, module.lm_head.weight}
    for name, weight in module.named_parameters():
        if weight in tables:
            weight.copy_(ROUNDED["int8"](weight))
        elif weight.dim() == 2 and "wpe" not in name:
            # GPT-2 stores its layers as [k, n].
            matrix = weight.t() if ".c_" in name else weight
            matrix.copy_(ROUNDED[format](matrix))
    return module


@pytest.mark.parametrize(
    ("family", "format"), [("llama", "int8"), ("gemma", "int4"), ("gpt2", "nvfp4")]
)
def test_a_quantised_model_is_its_rounded_weights(family, format, device):
    module, ids = tiny.build(family, num_hidden_layers=1), tiny.prompt(12)
    original = copy.deepcopy(module.state_dict())
    lm = tosagpu.LanguageModel(
        module, weights=format, activations="f32", capacity=12, device=device
    )
    expected = tiny.perplexity(rounded_copy(module, format), ids)
    assert lm.perplexity(ids) == pytest.approx(expected, rel=1e-4)
    assert expected != pytest.approx(tiny.perplexity(module, ids), rel=5e-4)
    torch.testing.assert_close(module.state_dict(), original, rtol=0, atol=0)
    assert module.config._attn_implementation == "eager"


@pytest.mark.parametrize(
    ("format", "dtype", "tolerance"),
    [("bf16", "bfloat16", 0.05), ("int4", "float16", 0.01)],
)
@torch.no_grad()
def test_narrow_activations_stay_near_f32(format, dtype, tolerance, device):
    module, ids = tiny.build(num_hidden_layers=1), tiny.prompt(6)
    lm = tosagpu.LanguageModel(module, weights=format, capacity=8, device=device)
    first, _ = lm.generate(ids, 2)
    logits = lm._engine.model.variables["batches.1.logits"]
    assert logits.dtype.name == dtype
    reference = rounded_copy(module, format) if format in ROUNDED else module
    expected = reference(torch.tensor([[*ids, first]])).logits[:, -1].numpy()
    assert abs(logits.astype("f4") - expected).max() < tolerance * abs(expected).max()

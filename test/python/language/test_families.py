"""Each family of models gives transformers' tokens."""

import pytest
import torch
import tosagpu

from . import tiny

ALWAYS = "qwen3", "mistral", "gemma2", "phi3", "gpt2"


@pytest.mark.parametrize(
    "family",
    [
        pytest.param(name, marks=() if name in ALWAYS else pytest.mark.long)
        for name in tiny.FAMILIES
    ],
)
def test_greedy_tokens_are_transformers(family, device):
    module = tiny.build(family)
    lm = tosagpu.LanguageModel(module, capacity=40, device=device)
    # Random Gemmas mostly repeat a token, which would hide a wrong position.
    for seed in range(100):
        ids = tiny.prompt(21, seed)
        if len(set(expected := tiny.greedy(module, ids, 12))) > 2:
            break
    assert len(set(expected)) > 2
    assert list(lm.generate(ids, 12)) == expected
    # Tokens alone would hide a small error.
    with torch.no_grad():
        logits = module(torch.tensor([ids + expected[:-1]])).logits[:, -1]
    ours = lm._engine.model.variables["batches.1.logits"]
    torch.testing.assert_close(torch.from_numpy(ours), logits, atol=2e-4, rtol=0)


def test_long_rope_takes_the_frequencies_of_a_full_cache(device):
    module, ids = tiny.build("phi3"), tiny.prompt(70)
    lm = tosagpu.LanguageModel(module, capacity=96, device=device)
    assert list(lm.generate(ids, 1)) == tiny.greedy(module, ids, 1)


@pytest.mark.parametrize(
    ("family", "options", "reason"),
    [
        ("mamba", {}, "only keys and values"),
        ("recurrent_gemma", {"num_hidden_layers": 3}, "only keys and values"),
        ("lfm2", tiny.GATED | {"layer_types": ["conv", "full_attention"]}, "conv"),
        ("bloom", {}, "AttentionInterface"),
        ("bert", {"intermediate_size": 32}, "not causal"),
    ],
)
def test_a_model_that_cannot_be_cached_is_refused(family, options, reason, device):
    with pytest.raises(tosagpu.UnsupportedError, match=reason):
        tosagpu.LanguageModel(tiny.build(family, **options), device=device)

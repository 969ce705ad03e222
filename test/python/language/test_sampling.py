"""Sampling, against transformers' filters and the softmax's probabilities."""

import pytest
import torch
import tosagpu
import transformers
from tosagpu._language import engine, sampling

from . import tiny


def probabilities(logits, temperature, top_k=None, top_p=None):
    scores = logits.double() / temperature
    if top_k:
        scores = transformers.TopKLogitsWarper(top_k)(None, scores)
    if top_p:
        scores = transformers.TopPLogitsWarper(top_p)(None, scores)
    return scores.softmax(-1)


def assert_drawn_from(tokens, expected):
    counts = torch.bincount(tokens.flatten(), minlength=len(expected))
    assert not counts[expected == 0].any()
    mean = expected * tokens.numel()
    assert ((counts - mean).abs() <= 4.5 * mean.sqrt() + 1).all()


@pytest.mark.parametrize(
    ("temperature", "top_k", "top_p"),
    [
        (1, 1, None),
        (1e4, 7, None),
        (2, 400, None),
        (1, None, 0.9),
        (0.3, None, 0.99),
        (1, None, 1e-6),
        (2, 20, 0.5),
    ],
)
def test_the_filters_keep_the_tokens_that_transformers_does(temperature, top_k, top_p):
    """A token is kept exactly if enough noise makes it win."""
    logits = torch.randn(1, 300, generator=torch.Generator().manual_seed(0)) * 3
    settings = [x and torch.tensor(float(x)) for x in (temperature, top_k, top_p)]
    won = sampling.sample(logits.expand(300, -1), torch.eye(300) * 1e4, *settings)
    expected = probabilities(logits, temperature, top_k, top_p)[0] > 0
    assert (won[:, 0] == torch.arange(300)).tolist() == expected.tolist()


def test_draws_on_the_device_follow_the_distribution(device):
    def draw(logits, seeds, positions, settings):
        noise = sampling.gumbel(seeds, positions, logits.shape[1])
        return sampling.sample(logits, noise, *settings)

    logits = torch.randn(1, 24, generator=torch.Generator().manual_seed(0))
    logits[0, 3] = -torch.inf
    rows = logits.expand(4096, -1)
    counting = torch.arange(4096, dtype=torch.int32)[:, None]
    model = tosagpu.compile(draw, device=device)
    for settings in [0.7, 24, 1], [1.5, 9, 0.8]:
        expected = probabilities(logits, *settings)[0]
        for pair in (counting, counting * 0), (counting * 0, counting):
            assert_drawn_from(model(rows, *pair, torch.tensor(settings)), expected)


def test_a_seed_repeats_however_the_steps_are_queued(lm, monkeypatch):
    def stream(seed):
        return lm.generate([5, 6], 24, temperature=1.5, top_k=40, top_p=0.9, seed=seed)

    first = list(stream(1))
    assert first != list(stream(2))
    assert list(stream(None)) != list(stream(None))
    monkeypatch.setattr(engine, "GROUP_SECONDS", 1e9)
    assert list(stream(1)) == first
    assert [token for token, _ in zip(stream(1), stream(2), strict=True)] == first


@torch.no_grad()
def test_each_sampled_token_is_one_that_the_filters_keep(lm, module):
    options = {"temperature": 2.0, "top_k": 4, "top_p": 0.8}
    tokens = list(lm.generate([5, 6], 40, seed=0, **options))
    logits = module(torch.tensor([[5, 6, *tokens[:-1]]])).logits[0, 1:]
    assert probabilities(logits, **options)[range(40), tokens].all()
    assert tokens != logits.argmax(1).tolist()


def test_filters_that_keep_one_token_are_greedy(lm, module):
    expected = tiny.greedy(module, [5, 6], 8)
    for options in (
        {"temperature": 0, "top_k": 5},
        {"temperature": 9.0, "top_k": 1, "top_p": 0.9},
        {"temperature": 1e-50, "top_k": 50, "top_p": 0.9},
    ):
        assert list(lm.generate([5, 6], 8, **options)) == expected


def test_equal_prompts_in_a_batch_draw_apart(lm):
    steps = lm.generate([[5, 6]] * 3, 8, temperature=3.0, seed=0)
    assert len(set(zip(*steps, strict=True))) == 3

"""Streams of tokens, batches, stops and the capacity."""

import itertools
import threading

import numpy as np
import pytest
import torch
import tosagpu
from tosagpu._language import engine

from . import tiny


@pytest.mark.parametrize("length", [1, 16, 17, 32, 33, 90])
def test_a_prompt_of_any_length_is_prefilled(lm, module, length):
    ids = tiny.prompt(length, seed=length)
    assert list(lm.generate(ids, 5)) == tiny.greedy(module, ids, 5)


@pytest.mark.parametrize("largest", [5, 16, 100, 1024])
def test_chunks_cover_a_prompt_without_much_padding(largest):
    for count in range(1, 2200):
        plan = engine.plan_chunks(count, largest)
        assert sum(taken for _, taken in plan) == count
        assert all(0 < taken <= size <= largest for size, taken in plan)
        assert sum(size for size, _ in plan) <= max(4 * count, 16)


@pytest.mark.parametrize("seconds", [0, 1e9], ids=["singly", "in groups"])
def test_tokens_are_right_however_many_share_a_read(lm, module, monkeypatch, seconds):
    monkeypatch.setattr(engine, "GROUP_SECONDS", seconds)
    ids = tiny.prompt(7)
    assert list(lm.generate(ids, 85)) == tiny.greedy(module, ids, 85)


def test_steps_are_queued_before_a_token_is_given(lm, monkeypatch):
    monkeypatch.setattr(engine, "GROUP_SECONDS", 0)
    stream = lm.generate(tiny.prompt(7), 20)
    for given in range(1, 5):
        next(stream)
        position = lm._engine.model.variables["batches.1.position"].item()
        assert position == 7 + given


def test_a_step_updates_each_cache_with_one_scatter(lm):
    ids, one = np.zeros((1, 16), np.int32), np.ones((1, 1), np.int32)
    for call in ("decode", 1), ("prefill", 1, ids, one, one):
        dispatches = lm._engine.model.profile(*call).dispatches
        assert not any("scatter_winners" in x.kernel for x in dispatches)
        copies = [x for x in dispatches if x.kernel.startswith("move")]
        # No copy is as large as one table of 2 heads, 96 slots and 8 floats.
        assert all(x.bytes < 2 * 96 * 8 * 4 for x in copies)


@pytest.mark.parametrize("weights", ["f16", "int4"])
def test_a_layer_decodes_in_six_dispatches(weights, device):
    def count(layers):
        module = tiny.build(num_hidden_layers=layers)
        lm = tosagpu.LanguageModel(module, weights=weights, device=device)
        list(lm.generate([1], 2))
        return len(lm._engine.model.profile("decode", 1).dispatches)

    assert 5 <= count(3) - count(2) <= 6


@pytest.mark.parametrize("kind", [tuple, np.array, torch.tensor])
def test_ids_may_be_of_any_kind(lm, module, kind):
    tokens = list(lm.generate(kind([3, 4, 5]), 3))
    assert tokens == tiny.greedy(module, [3, 4, 5], 3)
    assert {type(token) for token in tokens} == {int}


def test_a_batch_of_unequal_prompts_gives_each_its_own_tokens(lm, module):
    prompts = [tiny.prompt(length, seed=length) for length in (30, 1, 17)]
    stop = tiny.greedy(module, prompts[1], 3)[-1]
    steps = list(lm.generate(prompts, 8, stop_tokens=[stop]))
    for ids, column in zip(prompts, zip(*steps, strict=True), strict=True):
        expected = tiny.greedy(module, ids, 8, [stop])
        assert list(column) == expected + [None] * (len(steps) - len(expected))
    assert steps[-1][1] is None


def test_one_full_row_does_not_end_the_others(lm, module):
    prompts = [tiny.prompt(95), tiny.prompt(3), tiny.prompt(4)]
    with pytest.warns(UserWarning, match="capacity of 96"):
        full, short, _ = zip(*lm.generate(prompts, 6), strict=True)
    assert list(full) == tiny.greedy(module, prompts[0], 2) + [None] * 4
    assert list(short) == tiny.greedy(module, prompts[1], 6)


def test_the_models_own_stop_tokens_end_a_stream(module, device):
    ids, stopping = tiny.prompt(5), tiny.build()
    expected = tiny.greedy(module, ids, 9)
    stopping.generation_config.eos_token_id = [287, expected[3]]
    lm = tosagpu.LanguageModel(stopping, capacity=96, device=device)
    theirs = stopping.generate(torch.tensor([ids]), max_new_tokens=9, pad_token_id=0)
    assert list(lm.generate(ids, 9)) == theirs[0, 5:].tolist() != expected
    assert list(lm.generate(ids, 9, stop_tokens=[])) == expected


def test_streams_may_be_abandoned_and_interleaved(lm, module):
    prompts = tiny.prompt(9), tiny.prompt(20, seed=1)
    next(lm.generate(tiny.prompt(30, seed=2), 50))
    pairs = zip(*(lm.generate(ids, 6) for ids in prompts), strict=True)
    for ids, tokens in zip(prompts, zip(*pairs, strict=True), strict=True):
        assert list(tokens) == tiny.greedy(module, ids, 6)


def test_threads_share_a_model(lm, module):
    results = {}

    def work(seed):
        results[seed] = list(lm.generate(tiny.prompt(6, seed), 6))

    threads = [threading.Thread(target=work, args=(seed,)) for seed in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {i: tiny.greedy(module, tiny.prompt(6, i), 6) for i in range(3)}


def test_the_capacity_bounds_prompts_and_replies(lm, module):
    with pytest.raises(tosagpu.BadInputError, match=r"97 tokens.*capacity of 96"):
        lm.generate(tiny.prompt(97))
    for length, limit in itertools.product((90, 96), (None, 50)):
        ids = tiny.prompt(length)
        with pytest.warns(UserWarning, match="cut short"):
            tokens = list(lm.generate(ids, limit))
        assert tokens == tiny.greedy(module, ids, 97 - length)
    assert list(lm.generate([1], 0)) == []


def test_perplexity_is_transformers(lm, module, monkeypatch):
    monkeypatch.setattr(engine, "SCORED", 16)
    ids = tiny.prompt(40)
    assert lm.perplexity(ids) == pytest.approx(tiny.perplexity(module, ids), rel=1e-4)


def test_logits_that_are_not_finite_are_an_error_that_passes(device):
    module = tiny.build()
    with torch.no_grad():
        module.get_input_embeddings().weight[7] = torch.inf
    lm = tosagpu.LanguageModel(module, capacity=96, device=device)
    with pytest.raises(tosagpu.UnsupportedError, match="not finite"):
        list(lm.generate([1] * 25 + [7], 3))
    assert list(lm.generate([1, 2], 3)) == tiny.greedy(module, [1, 2], 3)


@pytest.mark.parametrize(
    ("prompt", "options", "message"),
    [
        ([], {}, "the prompt is empty"),
        ("", {}, "the prompt is empty"),
        ([[1], []], {}, "prompt 1 is empty"),
        ([1, 288], {}, "288 at 1.*0 to 287"),
        ([-1], {}, "-1 at 0"),
        ([1.5], {}, "1.5 at 0"),
        (b"bytes", {}, "is a bytes"),
        (None, {}, "is a NoneType"),
        ("a\ud800", {}, "Unicode at character 1"),
        ([{"role": "user"}], {}, "message 0 needs"),
        ([1], {"max_new_tokens": -1}, "max_new_tokens"),
        ([1], {"temperature": -1}, "temperature"),
        ([1], {"temperature": float("nan")}, "temperature"),
        ([1], {"top_k": 0.5}, "top_k"),
        ([1], {"top_p": 0}, "top_p"),
        ([1], {"seed": "x"}, "seed"),
        ([1], {"stop": ""}, "stop takes strings"),
        ([1], {"stop": [3]}, "stop_tokens"),
        ([1], {"stop_tokens": [999]}, "stop_tokens has 999"),
    ],
)
def test_a_bad_call_is_refused_at_once(lm, prompt, options, message):
    with pytest.raises(tosagpu.BadInputError, match=message):
        lm.generate(prompt, **options)

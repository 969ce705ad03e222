"""Models with their trained weights, from the hub."""

import pytest
import torch
import tosagpu
import transformers

pytestmark = pytest.mark.long

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.parametrize("name", [SMOL, "distilbert/distilgpt2"])
def test_greedy_tokens_and_text_are_transformers(name, device):
    module = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="float32")
    lm = tosagpu.LanguageModel(name, weights="f32", capacity=64, device=device)

    def theirs(ids, count):
        result = module.generate(torch.tensor([ids]), max_new_tokens=count)
        return result[0, len(ids) :].tolist()

    text = "A compiler turns a graph into kernels, and the capital of France is"
    ids = lm.tokenizer.encode(text)
    expected = theirs(ids, 32)
    assert list(lm.generate(ids, 32)) == expected
    assert "".join(lm.generate(text, 8)) == lm.tokenizer.decode(expected[:8])

    lm.messages = [{"role": "system", "content": "Be brief."}]
    for question in ["What is 2 + 2?", "And twice that?"] * (name == SMOL):
        turns = [*lm.messages, {"role": "user", "content": question}]
        given = lm.tokenizer.apply_chat_template(turns, add_generation_prompt=True)
        reply = theirs(given["input_ids"], 12)
        assert "".join(lm.chat(question, 12)) == lm.tokenizer.decode(
            reply, skip_special_tokens=True
        )


@pytest.mark.parametrize(
    ("weights", "tolerance"),
    [("f16", 0.01), ("bf16", 0.03), ("int8", 0.03), ("int4", 0.5), ("nvfp4", 0.5)],
)
@torch.no_grad()
def test_a_format_keeps_the_perplexity(weights, tolerance, device):
    module = transformers.AutoModelForCausalLM.from_pretrained(SMOL, dtype="float32")
    lm = tosagpu.LanguageModel(SMOL, weights=weights, capacity=32, device=device)
    ids = lm.tokenizer.encode(
        "The train left the station at seven in the morning, and by noon it had "
        "crossed the river and begun to climb into the mountains."
    )
    expected = module(torch.tensor([ids]), labels=torch.tensor([ids])).loss.exp()
    assert lm.perplexity(ids) == pytest.approx(float(expected), rel=tolerance)

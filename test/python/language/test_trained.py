"""Models with their trained weights, from the hub."""

import subprocess
import sys

import pytest
import torch
import tosagpu
import transformers
from tool.places import ROOT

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
    [
        ("f32", 0.001),
        ("f16", 0.003),
        ("bf16", 0.01),
        ("int8", 0.01),
        ("int4", 0.25),
        ("nvfp4", 0.25),
    ],
)
def test_a_format_keeps_the_perplexity(weights, tolerance, device):
    script = ROOT / "tools/scripts/benchmark/perplexity.py"
    flags = "--tokens=512", "--context=64", f"--weights={weights}", f"--device={device}"
    command = [sys.executable, script, "/usr/share/common-licenses/GPL-3", *flags]
    rows = subprocess.check_output(command, text=True).splitlines()[-2:]
    original, ours = (float(row.split("|")[2]) for row in rows)
    assert ours == pytest.approx(original, rel=tolerance)

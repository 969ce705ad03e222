"""Folders as users have them, and the command."""

import io
import json
import shutil
import subprocess
import sys

import pytest
import safetensors.torch
import torch
import tosagpu
from tosagpu.__main__ import main

from . import tiny


@pytest.fixture
def saved(module, tmp_path):
    """In one file, and without a tokenizer."""
    module.save_pretrained(tmp_path / "model")
    return tmp_path / "model"


def test_a_folder_without_a_tokenizer_takes_ids(saved, module, device, monkeypatch):
    # As a trainer, Windows and macOS leave it, and in the home folder.
    config = saved / "config.json"
    trained = {"use_cache": False, "attn_implementation": "flash_attention_2"}
    text = json.dumps(json.loads(config.read_text()) | trained, indent=1)
    config.write_text(text, newline="\r\n")
    (saved / "._model.safetensors").write_bytes(b"\0\5\x16\7")
    monkeypatch.setenv("HOME", str(saved.parent))
    lm = tosagpu.LanguageModel("~/model/", capacity=96, device=device)
    assert list(lm.generate([1, 2], 1)) == tiny.greedy(module, [1, 2], 1)
    with pytest.raises(tosagpu.BadInputError, match="no tokenizer"):
        lm.generate("text")
    lm.tokenizer = tiny.tokenizer()
    lm.tokenizer.chat_template = None
    with pytest.raises(tosagpu.BadInputError, match="no chat template"):
        lm.chat("text")


def test_weights_stay_as_stored_unless_asked(tmp_path, device):
    tiny.build().bfloat16().save_pretrained(tmp_path)
    for weights, dtype in (None, torch.bfloat16), ("f32", torch.float32):
        lm = tosagpu.LanguageModel(tmp_path, weights=weights, device=device)
        assert {x.dtype for x in lm._engine.decoder.parameters()} == {dtype}
        assert lm.capacity == 256


def drop_a_weight(folder):
    tensors = safetensors.torch.load_file(folder / "model.safetensors")
    del tensors["model.norm.weight"]
    safetensors.torch.save_file(tensors, folder / "model.safetensors")


def cut_the_weights(folder):
    file = folder / "model.safetensors"
    file.write_bytes(file.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (drop_a_weight, "lacks 'model.norm.weight'"),
        (cut_the_weights, "cannot load a causal language model from"),
        (lambda folder: (folder / "config.json").unlink(), "holds no config.json"),
        (lambda folder: (folder / "config.json").write_text("{"), "configuration"),
        (shutil.rmtree, "there is no folder"),
    ],
)
def test_a_damaged_folder_is_named(saved, device, damage, message):
    damage(saved)
    with pytest.raises(tosagpu.BadInputError, match=message) as caught:
        tosagpu.LanguageModel(saved, device=device)
    assert str(saved) in str(caught.value)


def test_a_quantised_checkpoint_is_refused(saved, device):
    config = json.loads((saved / "config.json").read_text())
    config["quantization_config"] = {"quant_method": "awq"}
    (saved / "config.json").write_text(json.dumps(config))
    with pytest.raises(tosagpu.UnsupportedError, match="quantised already"):
        tosagpu.LanguageModel(saved, device=device)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": "q4"}, "f32, f16, bf16, int8, int4, nvfp4, not 'q4'"),
        ({"weights": "f16", "activations": "f32"}, "need f16 activations"),
        ({"capacity": 0}, "capacity is a whole number"),
        ({"capacity": 257}, "past the 256 positions"),
        ({"device": "tpu"}, "unknown device"),
        ({"model": 3}, "got int"),
    ],
)
def test_a_bad_option_is_refused(module, device, options, message):
    with pytest.raises(tosagpu.BadInputError, match=message):
        tosagpu.LanguageModel(**{"model": module, "device": device} | options)


def test_the_command_prints_what_python_gives(lm, folder, device):
    options = "--temperature=2", "--top-k=9", "--top-p=0.9", "--seed=3"
    command = [sys.executable, "-m", "tosagpu", "generate", folder, "Größe", *options]
    command += ["--max-new-tokens=9", "--capacity=96", f"--device={device}"]
    pieces = lm.generate("Größe", 9, temperature=2, top_k=9, top_p=0.9, seed=3)
    assert subprocess.check_output(command).decode() == "".join(pieces) + "\n"


def test_the_command_chats_on_after_a_line_past_the_capacity(
    lm, folder, device, monkeypatch, capsys
):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"\ufeffOne\r\n\n{'x' * 90}\nTwo"))
    flags = "--system=Hi", "--max-new-tokens=4", "--capacity=96", f"--device={device}"
    assert main(["generate", str(folder), *flags]) == 2
    printed = capsys.readouterr()
    assert "past the capacity of 96" in printed.err
    lm.messages.append({"role": "system", "content": "Hi"})
    assert printed.out == "".join("".join(lm.chat(x, 4)) + "\n" for x in ["One", "Two"])


def test_the_command_reports_an_error_in_one_line(tmp_path, device, capsys):
    assert main(["generate", str(tmp_path), "Hi", f"--device={device}"]) == 2
    assert (
        capsys.readouterr().err == f"tosagpu: error: {tmp_path} holds no config.json\n"
    )

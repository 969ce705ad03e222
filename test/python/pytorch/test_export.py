"""Files for the tools, models without data, and what the compiler makes of a graph."""

import json
import re
import subprocess

import numpy as np
import pytest
import safetensors.torch
import torch
import torch.nn.functional as F
import tosagpu
import transformers
from torch import nn

from .architectures import small_config, words
from .comparison import assert_same
from .test_modules import Average


def tool(name, folder, *flags):
    command = [name, folder / "model.mlir", *flags]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def run(folder, weights, x, device, *flags, results=1):
    np.save(folder / "x.npy", x)
    outputs = [f"--output=@{folder}/y{i}.npy" for i in range(results)]
    given = f"--weights={weights}", f"--input=@{folder}/x.npy", f"--device={device}"
    tool("tosa-run", folder, *given, *outputs, *flags)
    return torch.from_numpy(np.load(folder / "y0.npy"))


def network():
    return nn.Sequential(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU()).eval()


@torch.no_grad()
def test_the_tools_run_an_export(tmp_path, device):
    module, x = network(), torch.randn(1, 3, 6, 6)
    module.register_parameter('a "naïve" name', nn.Parameter(module[0].bias[:1]))
    module.register_forward_hook(lambda m, _, y: y + getattr(m, 'a "naïve" name'))
    folder = tmp_path / "new" / "folder"
    tosagpu.export(module, (x,), folder)

    weights = folder / "weights.safetensors"
    assert_same(run(folder, weights, x, device), module(x))
    assert set(safetensors.torch.load_file(weights)) <= set(module.state_dict())


def test_an_exported_buffer_lasts_from_run_to_run(tmp_path, device):
    module, x = Average(), torch.randn(2, 3)
    tosagpu.export(module, (x,), tmp_path)
    weights = tmp_path / "weights.safetensors"
    result = run(tmp_path, weights, x, device, "--runs=3", results=2)
    assert_same(result, [module(x) for _ in range(3)][-1][0])


@torch.no_grad()
def test_an_export_needs_no_weights(tmp_path, device):
    """The checkpoint lacks the rotary frequencies, and must not be overwritten."""
    config = small_config("llama", use_cache=False)
    trained, tokens = transformers.LlamaForCausalLM(config).eval(), words(5)
    checkpoint = tmp_path / "weights.safetensors"
    safetensors.torch.save_model(trained, checkpoint)
    with torch.device("meta"):
        module = transformers.LlamaForCausalLM(config).eval()
        tosagpu.export(module, (words(5),), tmp_path)
    assert_same(run(tmp_path, checkpoint, tokens, device), trained(tokens).logits)


@torch.no_grad()
def test_a_model_on_the_meta_device_takes_a_checkpoint(tmp_path, device):
    """It is sharded, and lacks a tied weight and the rotary frequencies."""
    config = small_config("llama", tie_word_embeddings=True)
    trained = transformers.LlamaForCausalLM(config).eval()
    trained.save_pretrained(tmp_path, max_shard_size="30KB")
    with torch.device("meta"):
        module = transformers.LlamaForCausalLM(config).eval()

    tokens = words(5)
    model = tosagpu.compile(module, (tokens,), weights=tmp_path, device=device)
    assert_same(model(tokens), trained(tokens))


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (None, "no data for 'weight'.*pass a checkpoint"),
        ({"weight": torch.zeros(2, 3)}, "no data for 'bias'"),
        ({"weight": torch.zeros(3, 2)}, r"'weight' has the shape \[3, 2\]"),
        (__file__, "cannot read .* as safetensors"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_an_error(weights, message, device):
    module = nn.Linear(3, 2, device="meta")
    with pytest.raises(tosagpu.BadInputError, match=message):
        tosagpu.compile(module, (torch.randn(3),), weights=weights, device=device)


def test_a_failed_export_leaves_the_last_one(tmp_path):
    tosagpu.export(nn.ReLU(), (torch.randn(3),), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(tosagpu.UnsupportedError):
        tosagpu.export(nn.Dropout(), (torch.randn(3),), tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def dispatches(module, args, folder):
    tosagpu.export(module, args, folder)
    report = folder / "report.json"
    flags = f"--weights={folder}/weights.safetensors", f"--report={report}"
    tool("tosa-compile", folder, "--target=sm_90a", *flags, "-o", folder / "model.tgp")
    return json.loads(report.read_text())["dispatches"]


def families(*args):
    return [re.match("[a-z]+", x["key"])[0] for x in dispatches(*args)]


def test_the_compilers_fusions_apply(tmp_path):
    x = torch.randn(2, 4, 64, 64).half()

    def attention(q, k, v, mask=None):
        return F.scaled_dot_product_attention(q, k, v, mask)

    assert families(attention, (x, x, x), tmp_path) == ["attention"]
    assert families(attention, (x, x, x, x > 0), tmp_path) == ["mask", "attention"]
    assert families(nn.LayerNorm(64).half(), (x,), tmp_path) == ["row"]
    assert families(nn.Softmax(-1), (x,), tmp_path) == ["row"]
    assert families(
        nn.Sequential(nn.Linear(64, 64), nn.GELU()).half(), (x,), tmp_path
    ) == ["matmul"]
    convolution = dispatches(network().half(), (x[:, :3],), tmp_path)
    [key] = [x["key"] for x in convolution if x["key"].startswith("stem")]
    assert "scaled" in key


def test_groups_and_their_batch_norm_are_one_dispatch(tmp_path):
    block = nn.Sequential(
        nn.Conv2d(8, 24, 1), nn.Conv2d(24, 24, 3, 2, 1, groups=3), nn.BatchNorm2d(24)
    )
    run = dispatches(block.eval().half(), (torch.randn(2, 8, 10, 10).half(),), tmp_path)
    [key] = [x["key"] for x in run if x["key"].startswith("conv")]
    assert "grouped" in key
    assert "scaled" in key


def test_a_dispatch_names_the_users_line(tmp_path):
    def forward(x):
        return x.exp()

    [dispatch] = dispatches(forward, (torch.randn(3),), tmp_path)
    assert (
        f"test_export.py:{forward.__code__.co_firstlineno + 1}:" in dispatch["location"]
    )


def test_positions_are_counted_in_one_dispatch(tmp_path):
    class Positions(nn.Module):
        def forward(self, mask):
            return mask.cumsum(1) * mask

    mask = torch.ones(8, 256, dtype=torch.int64)
    assert len(dispatches(Positions(), (mask,), tmp_path)) == 1


def test_a_weight_norm_is_computed_on_loading(tmp_path):
    layer = nn.utils.parametrizations.weight_norm(nn.Conv1d(96, 96, 16), dim=2)
    run = dispatches(layer.eval().half(), (torch.randn(1, 96, 40).half(),), tmp_path)
    assert not [x for x in run if re.search("rsqrt|^cast", x["key"])]


def test_a_volume_is_pooled_where_it_lies(tmp_path):
    layers = nn.Conv3d(8, 8, 3), nn.MaxPool3d(3, 2, 1), nn.Conv3d(8, 8, 3)
    x = torch.randn(2, 8, 9, 10, 12).half()
    run = families(nn.Sequential(*layers).half(), (x,), tmp_path)
    assert run[run.index("conv") :][:4] == ["conv", "max", "max", "conv"]

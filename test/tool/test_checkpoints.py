"""--weights, with checkpoints as the Hugging Face hub has them."""

import json
from pathlib import Path

import numpy as np
import pytest

from .safetensors_files import WEIGHTS, entry, framed, save
from .test_other_formats import LFS_POINTER
from .test_weights import CHECKED, SCALED, TENSORS

INDEX = "model.safetensors.index.json"
WRONG = {name: tensor + 1 for name, tensor in TENSORS.items()}


@pytest.fixture
def folder(run):
    Path("m").mkdir()
    Path("m/config.json").write_text('{"model_type": "gpt2"}')
    return Path("m")


def save_shards(folder, tensors=TENSORS, stem="model", index=INDEX, ties=None):
    """A shard for each tensor."""
    weight_map = {
        name: f"{stem}-{number:05}-of-{len(tensors):05}.safetensors"
        for number, name in enumerate(tensors, 1)
    }
    for name, shard in weight_map.items():
        save({name: tensors[name]}, folder / shard)
    metadata = {"total_size": 12} | (ties or {})
    if index:
        text = json.dumps({"metadata": metadata, "weight_map": weight_map}, indent=2)
        (folder / index).write_text(text)


def refusal(run, *weights):
    flags = [f"--weights={path}" for path in weights]
    return run(SCALED, *flags, *CHECKED, status=2).stderr


@pytest.mark.parametrize("given", ["m", "m/", f"m/{INDEX}"])
def test_an_index_chooses_the_shards(run, folder, given):
    save_shards(folder)
    save(WRONG, folder / "consolidated.safetensors")
    save_shards(folder, WRONG, "model.fp16", "model.safetensors.index.fp16.json")
    run(SCALED, f"--weights={given}", *CHECKED)


def test_an_index_may_lie_in_the_working_folder_and_come_from_windows(run):
    save_shards(Path())
    text = Path(INDEX).read_text().replace("\n", "\r\n")
    Path(INDEX).write_bytes(text.encode("utf-8-sig"))
    run(SCALED, f"--weights={INDEX}", *CHECKED)
    run(SCALED, "--weights=.", *CHECKED)


def test_a_header_whose_length_starts_with_a_brace_is_no_index(run):
    header = framed({"layer.0/w": entry()})[8:].ljust(ord("{"))
    Path("w.safetensors").write_bytes(framed(header, TENSORS["layer.0/w"].tobytes()))
    save({"b": TENSORS["b"]}, "b")
    run(SCALED, WEIGHTS, "--weights=b", *CHECKED)


def test_a_folder_without_an_index_gives_all_its_files(run, folder):
    save_shards(folder, index=None)
    (folder / "._model-00001-of-00002.safetensors").write_bytes(b"\0\5\x16\7")
    run(SCALED, "--weights=m", *CHECKED)
    save(WRONG, folder / "other.safetensors")
    assert "other.safetensors: tensor 'b' is also in m/model-0" in refusal(run, "m")


def test_the_usual_file_comes_before_its_variants(run, folder):
    save(TENSORS, folder / "model.safetensors")
    save(WRONG, folder / "model.fp16.safetensors")
    save_shards(folder, WRONG, "model.bf16", "model.safetensors.index.bf16.json")
    run(SCALED, "--weights=m", *CHECKED)


def test_the_only_index_may_have_any_name(run, folder):
    save_shards(folder, TENSORS, "unet", "unet.safetensors.index.json")
    save(WRONG, folder / "ema.safetensors")
    run(SCALED, "--weights=m", *CHECKED)
    save_shards(folder, WRONG, "vae", "vae.safetensors.index.json")
    assert "several checkpoints; pass one of: m/unet.safe" in refusal(run, "m")


def test_an_index_beside_the_usual_file_must_list_it(run, folder):
    save(TENSORS, folder / "model.safetensors")
    save_shards(folder, WRONG)
    assert f"pass one of: m/model.safetensors, m/{INDEX}" in refusal(run, "m")
    weight_map = dict.fromkeys(TENSORS, "model.safetensors")
    (folder / INDEX).write_text(json.dumps({"weight_map": weight_map}))
    run(SCALED, "--weights=m", *CHECKED)


def test_a_snapshot_in_the_hubs_cache_is_made_of_links(run):
    snapshot, blobs = Path("models--a--b/snapshots/0123"), Path("models--a--b/blobs")
    snapshot.mkdir(parents=True)
    blobs.mkdir()
    save_shards(snapshot)
    for number, file in enumerate(sorted(snapshot.iterdir())):
        file.rename(blobs / str(number))
        file.symlink_to(f"../../blobs/{number}")
    for given in snapshot, snapshot / INDEX:
        run(SCALED, f"--weights={given}", *CHECKED)
    assert "folders in models--a--b/snapshots" in refusal(run, "models--a--b")
    (blobs / "1").unlink()
    assert f"cannot read {snapshot}/model-00002-of-00002" in refusal(run, snapshot)


def test_a_file_and_its_variant_are_two_checkpoints(run):
    Path("unet").mkdir()
    for name in "unet/net.safetensors", "unet/net.fp16.safetensors":
        save(TENSORS, name)
    assert (
        "pass one of: unet/net.fp16" in run(SCALED, "--weights=unet", status=2).stderr
    )


def test_a_clone_without_lfs_is_told_from_its_small_files(run):
    Path("clone").mkdir()
    Path("clone/pytorch_model.bin").write_bytes(LFS_POINTER)
    Path("clone/tokenizer.json").write_text(json.dumps(list(range(999))))
    assert "git lfs pull" in run(SCALED, "--weights=clone", status=2).stderr


def test_a_folder_without_weights(run, folder):
    assert refusal(run, "m") == "error: m holds no .safetensors file\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"model_type": "gpt2"}', "has no 'weight_map'"),
        ('{"weight_map": {"b": "x"', "the index is not JSON"),
        ('{"weight_map": {"b": "x", "b": "y"}}', "the index names 'b' twice"),
        ('{"weight_map": {"b": 1}}', "tensor 'b': expected the name of a file"),
        ('{"weight_map": {"b": "../w.safetensors"}}', "in the index's folder"),
        ('{"weight_map": {"b": "/w.safetensors"}}', "in the index's folder"),
        ('{"weight_map": {"b": "absent"}}', "cannot read m/absent"),
        (f'{{"weight_map": {{"b": "{INDEX}"}}}}', "not a safetensors file"),
        pytest.param('{"a":' * 10**5, "nests too deeply", id="deep"),
    ],
)
def test_a_damaged_index_is_named(run, folder, text, message):
    save(TENSORS)
    (folder / INDEX).write_text(text)
    errors = refusal(run, "m")
    assert errors.startswith(f"error: m/{INDEX}: ")
    assert message in errors


@pytest.mark.parametrize("name", [INDEX, "model-00001-of-00002.safetensors"])
def test_no_output_replaces_a_part_of_a_checkpoint(run, compile, folder, name):
    save_shards(folder)
    for tool, flag in (compile, "-o="), (run, "--output=@"):
        errors = tool(SCALED, "--weights=m", f"{flag}m/{name}", status=2).stderr
        assert f"{name}: that would replace" in errors


KEPT = {"embedding": TENSORS["layer.0/w"], "b": TENSORS["b"]}
TIED = {"layer.0/w": "embedding"}


def test_a_files_metadata_names_tied_weights(run):
    save(KEPT, ties=TIED)
    run(SCALED, WEIGHTS, *CHECKED)


def test_an_indexs_metadata_names_tied_weights(run, folder):
    save_shards(folder, KEPT, ties=TIED)
    run(SCALED, "--weights=m", *CHECKED)


def test_a_tensor_comes_before_a_tie_of_its_name(run):
    save(TENSORS | {"embedding": WRONG["layer.0/w"]}, ties=TIED)
    run(SCALED, WEIGHTS, *CHECKED)


def test_a_tie_must_lead_to_one_tensor_that_fits(run):
    save(KEPT, "note", ties={"layer.0/w": "pt"})
    assert "there is no such tensor in note" in refusal(run, "note")
    save(KEPT, "part", ties={"layer.0/w": "b"})
    assert "holds F32 of shape (1) in the tied 'b'" in refusal(run, "part")
    save(KEPT, "first", ties=TIED)
    save({"head": np.float32([3, 4])}, "second", ties={"layer.0/w": "head"})
    assert "several tensors: embedding, head" in refusal(run, "first", "second")

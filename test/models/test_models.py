"""regenerate.py wrote the graphs, and the outputs of PyTorch and of Arm's reference."""

import math
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from tool.safetensors_files import save

from . import seeded

DATA = Path(__file__).with_name("data")
TYPES = {"f32": np.float32, "f16": np.float16}
# As a share of the largest output. PyTorch's outputs are computed in f32.
TOLERANCES = {"f32": 1e-5, "f16": 1e-2}


@pytest.fixture
def run(tosa_run, tmp_path):
    def run(graph, inputs, results, *flags):
        command = [*tosa_run, graph, *flags]
        for n, tensor in enumerate(inputs):
            np.save(tmp_path / f"input{n}.npy", tensor)
            command.append(f"--input=@{tmp_path / f'input{n}.npy'}")
        outputs = [tmp_path / f"output{n}.npy" for n in range(results)]
        command += [f"--output=@{path}" for path in outputs]
        done = subprocess.run(command, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr
        return [np.load(path) for path in outputs]

    return run


@pytest.mark.parametrize("element", TYPES)
@pytest.mark.parametrize("model", ["resnet", "vit", "minilm", "gpt2"])
def test_a_model_matches_pytorch(run, model, element, tmp_path):
    graph = DATA / model / f"{element}.mlir"
    stored = dict(np.load(DATA / model / "tensors.npz"))

    def typed(tensor):
        return tensor.astype(TYPES[element]) if tensor.dtype.kind == "f" else tensor

    save(seeded.weights_of(graph), tmp_path / "weights.safetensors")
    inputs = [typed(x) for name, x in stored.items() if name.startswith("input")]
    wanted = [y for name, y in stored.items() if name.startswith("output")]

    flag = f"--weights={tmp_path / 'weights.safetensors'}"
    results = run(graph, inputs, len(wanted), flag)

    assert results
    for result, expected in zip(results, wanted, strict=True):
        assert result.dtype == TYPES[element]
        allowed = TOLERANCES[element] * np.abs(expected).max()
        np.testing.assert_allclose(
            result.astype(np.float32), expected, rtol=0, atol=allowed, strict=True
        )


def test_the_int8_resnet_equals_the_reference_model(run):
    folder = DATA / "int8-resnet"
    expected = np.load(folder / "output0.npy")
    assert len(np.unique(expected)) > expected.size / 2, "saturation would hide errors"

    [result] = run(folder / "model.mlir", [np.load(folder / "input0.npy")], 1)

    np.testing.assert_array_equal(result, expected, strict=True)


def live_peak(planned):
    """The most bytes of arena buffers that are in use between two barriers."""
    sizes, owners, epochs, epoch = {}, {}, {}, 0
    for line in planned.splitlines():
        # A kernel's expressions number their steps in the same way.
        names = re.findall(r"%\w+", re.sub('"[^"]*"', "", line))
        if allocated := re.search(r"alloc at \d+ : memref<((?:\d+x)*)\D+(\d+)>", line):
            elements = math.prod(map(int, allocated[1].split("x")[:-1]))
            sizes[names[0]] = elements * math.ceil(int(allocated[2]) / 8)
        elif "tosagpu.view" in line:
            owners[names[0]] = owners.get(names[1], names[1])
        else:
            epoch += "tosagpu.barrier" in line
            for name in names:
                epochs.setdefault(owners.get(name, name), []).append(epoch)
    return max(
        sum(size for n, size in sizes.items() if epochs[n][0] <= at <= epochs[n][-1])
        for at in range(epoch + 1)
    )


@pytest.mark.parametrize(
    "graph", sorted(DATA.glob("*/*.mlir")), ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_the_arena_stays_near_the_live_peak(binary, graph):
    passes = (f"--tosagpu-{name}" for name in ("import", "simplify", "select", "plan"))
    command = binary.with_name("tosagpu-opt"), *passes, graph
    planned = subprocess.check_output(command, text=True)
    arena = int(re.search(r"arena_bytes = (\d+)", planned)[1])
    assert 1 <= arena / live_peak(planned) <= 1.2

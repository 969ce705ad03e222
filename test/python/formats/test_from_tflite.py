"""The script that writes a TFLite model's graph for the tools."""

import shlex
import subprocess
import sys

import numpy as np
import pytest
from ai_edge_quantizer import recipe
from test_tflite import classifier, quantized
from tflite_models import Writer, options, rng
from tool.places import ROOT


def from_tflite(*arguments):
    command = [sys.executable, ROOT / "tools/export/from_tflite.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def follow(binary, device):
    """Runs the command that the script printed."""

    def run(finished):
        assert finished.returncode == 0, finished.stderr
        *_, last = finished.stdout.splitlines()
        assert "--expected_output" in last
        subprocess.run(
            [binary, f"--device={device}", *shlex.split(last)[2:]], check=True
        )

    return run


def test_an_input_binds_the_batch_and_the_reference_model_agrees(tmp_path, follow):
    model = quantized(classifier(tmp_path / "model.tflite"), recipe.static_wi8_ai8())
    x = tmp_path / "x.npy"
    np.save(x, rng.integers(-128, 128, (2, 6, 6, 3), np.int8))
    follow(from_tflite(model, tmp_path / "out", f"--input={x}"))
    assert np.load(tmp_path / "out/output0.npy").shape == (2, 12)

    np.save(x, np.zeros((2, 6, 5, 3), np.int8))
    refused = from_tflite(model, tmp_path / "out", f"--input={x}")
    assert "holds int8[2, 6, 5, 3], but the model takes x0: int8[?, 6" in refused.stderr


def test_litert_stands_in_for_the_reference_model_beyond_tosa(tmp_path, follow):
    w = Writer()
    model = w.save(
        tmp_path / "model.tflite", w.add("GELU", [w.input((-1, 9))], options("Gelu"))
    )
    finished = from_tflite(model, tmp_path / "out")
    assert "the results are LiteRT's" in finished.stderr
    follow(finished)

"""The example that scores a data set across Ray actors."""

import os
import sys
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose
from tool.places import ROOT
from tool.processes import output_of

ROW_SUMS = """\
func.func @main(%x: tensor<?x3xf32>) -> tensor<?x1xf32> {
  %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}
"""


def offline():
    """An environment in which Ray talks only to itself, on the loopback interface."""
    # Without this file it asks the clouds' metadata services where it runs.
    Path("ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    return os.environ | {
        "HOME": os.getcwd(),
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
    }


def test_actors_score_every_sample_in_order(device):
    Path("model.mlir").write_text(ROW_SUMS)
    data = np.random.default_rng(0).random((70, 3), np.float32)
    np.save("data.npy", data)
    numbered = device if ":" in device else f"{device}:0"
    printed = output_of(
        sys.executable,
        ROOT / "docs/examples/ray/score.py",
        *["model.mlir", "data.npy", "scores.npy", "--batch=16"],
        *[f"--device={numbered}"] * 2,
        env=offline(),
        timeout=300,
    )
    assert f"70 samples in 5 batches, on {numbered}" in printed
    assert_allclose(np.load("scores.npy"), data.sum(1, keepdims=True), 1e-6)

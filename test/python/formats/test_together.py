"""Each converter has an MLIR of its own, and so has the package."""

import subprocess
import sys

from onnx_models import parse
from tflite_models import Writer

SCRIPT = """
import sys
import tosa_converter_for_tflite, torch, torch_mlir.ir, tosagpu

x, device = torch.tensor([-1.0, 2.0]), sys.argv[1]
for model in "model.onnx", "model.tflite", torch.nn.ReLU():
    print(tosagpu.compile(model, (x,), device=device)(x).tolist())
tosa_converter_for_tflite.tflite_flatbuffer_to_tosa_mlir("model.tflite", "model.mlirbc")
"""


def test_all_importers_work_in_one_process(tmp_path, device):
    parse(tmp_path / "model.onnx", "g (float[n] x) => (float[n] y) { y = Relu(x) }")
    w = Writer()
    w.save(tmp_path / "model.tflite", w.add("RELU", [w.input((2,))]))
    command = [sys.executable, "-c", SCRIPT, device]
    assert subprocess.check_output(command, cwd=tmp_path) == b"[0.0, 2.0]\n" * 3

"""The trained TFLite models in the folder TOSAGPU_TFLITE_MODELS, beside LiteRT."""

import os
from pathlib import Path

import numpy as np
import pytest
import tosagpu
from ai_edge_litert.interpreter import OpResolverType
from tflite_models import Oracle, rng

FOLDER = os.environ.get("TOSAGPU_TFLITE_MODELS")
PATHS = sorted(Path(FOLDER).rglob("*.tflite")) if FOLDER else []


def uniform(port):
    shape = [3 if extent is None else extent for extent in port.shape]
    if np.issubdtype(port.dtype, np.integer):
        limits = np.iinfo(port.dtype)
        return rng.integers(limits.min, limits.max, shape, port.dtype, endpoint=True)
    return rng.uniform(-1, 1, shape).astype(port.dtype)


@pytest.mark.long
@pytest.mark.skipif(not PATHS, reason="set TOSAGPU_TFLITE_MODELS to a folder of models")
@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_it_agrees_with_the_reference_kernels(path, device):
    model = tosagpu.compile(path, device=device)
    inputs = [uniform(port) for port in model.signature.arguments]
    results = model(*inputs)
    results = results if isinstance(results, tuple) else (results,)
    expected = Oracle(path, OpResolverType.BUILTIN_REF)(*inputs)
    for result, wanted in zip(results, expected, strict=True):
        assert (result.shape, result.dtype) == (wanted.shape, wanted.dtype)
        difference = np.abs(result.astype(float) - wanted).max()
        largest = np.abs(wanted.astype(float)).max()
        print(f"{path.stem}: {difference:.2g} of {largest:.2g}")
        # Beside int8 weights, LiteRT quantises a float model's activations too.
        assert difference <= (0.02 * largest if wanted.dtype.kind == "f" else 2)

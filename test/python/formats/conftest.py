import numpy as np
import onnx_models
import pytest
import tflite_models


@pytest.fixture(autouse=True)
def seeded():
    """A test's data does not depend on which tests ran before it."""
    for module in onnx_models, tflite_models:
        module.rng.bit_generator.state = np.random.default_rng(0).bit_generator.state

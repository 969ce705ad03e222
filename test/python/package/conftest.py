import functools
from pathlib import Path

import pytest
import tosagpu
from tosagpu import _model, _native


@pytest.fixture(scope="session")
def open_checked_device(request):
    validate = not request.config.getoption("no_validation")
    return functools.cache(functools.partial(_native.open_device, validate=validate))


@pytest.fixture(autouse=True)
def surroundings(tmp_path, monkeypatch, open_checked_device):
    """An empty folder, and devices under the validation layer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_model, "_open_device", open_checked_device)


@pytest.fixture
def build(device):
    """Compiles MLIR text."""

    def from_text(text, *args, **options):
        Path("graph.mlir").write_text(text)
        return tosagpu.compile("graph.mlir", *args, **{"device": device} | options)

    return from_text

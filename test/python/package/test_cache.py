"""Compiled programs on disk."""

import os
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from tool import safetensors_files
from tool.graphs import SQUARES
from tosagpu import _cache
from tosagpu._model import Model

from .samples import LOOKUP, TABLE_BYTES, Scaling, indices, ones, python, table


@pytest.fixture
def lowers(device):
    """Checks a new model's result, and says whether that needed the compiler."""

    def run(weight=(1, 2), rows=1, factor=1):
        importer = Scaling([weight])
        result = Model(importer, device)(ones(rows), factor=factor)
        assert_array_equal(result, ones(rows) * weight * factor)
        return bool(importer.lowered)

    return run


@pytest.mark.parametrize("change", [{"weight": (1, 3)}, {"rows": 2}, {"factor": 2}])
def test_the_key_covers_the_model(lowers, change):
    assert [lowers(), lowers(**change)] == [True, True]
    assert [lowers(), lowers(**change)] == [False, False]


def test_the_key_covers_the_package(lowers, monkeypatch):
    lowers()
    monkeypatch.setattr(_cache, "_release", lambda: ["another"])
    assert lowers()


def test_the_key_covers_the_graph_and_its_checkpoint(build):
    assert build(SQUARES)([1, 2])[1] == pytest.approx(4)
    assert build(SQUARES.replace("2.0", "3.0"))([1, 2])[1] == pytest.approx(8)
    for seed in 0, 1:
        safetensors_files.save({"table": table(seed)})
        os.utime("w.safetensors", (0, 0))
        model = build(LOOKUP, weights="w.safetensors")
        assert_array_equal(model(indices(2)), table(seed)[:, [2]])


@pytest.mark.parametrize(
    "weights", ["{'table': numpy.load('t.npy')}", "'w.safetensors'"]
)
def test_a_second_process_compiles_nothing(device, cache, weights):
    Path("graph.mlir").write_text(LOOKUP)
    safetensors_files.save({"table": table()})
    np.save("t", table())
    code = f"""
        import numpy, tosagpu
        model = tosagpu.compile("graph.mlir", weights={weights}, device={device!r})
        numpy.save("y", model([[6]]))"""
    python(code)
    [file] = cache.iterdir()
    first = file.stat()
    assert first.st_size < TABLE_BYTES / 100
    os.remove("y.npy")
    python(code)
    assert [each.stat().st_ino for each in cache.iterdir()] == [first.st_ino]
    assert_array_equal(np.load("y.npy"), table()[:, [6]])


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-20], lambda b: b[:200] + bytes(200) + b[400:]],
)
def test_a_damaged_entry_is_replaced(lowers, cache, damage):
    lowers()
    [file] = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [lowers(), lowers()] == [True, False]


@pytest.mark.parametrize("folder", ["", "file/cache"])
def test_a_model_needs_no_cache(lowers, monkeypatch, folder):
    Path("file").touch()
    monkeypatch.setenv("TOSAGPU_CACHE_DIR", folder)
    assert [lowers(), lowers()] == [True, True]
    assert os.listdir() == ["file"]


def test_what_was_used_longest_ago_goes_first(lowers, cache, monkeypatch):
    for factor in 2, 3:
        lowers(factor=factor)
    size = sum(file.stat().st_size for file in cache.iterdir())
    monkeypatch.setattr(_cache, "MAX_BYTES", size * 1.2)
    for file in cache.iterdir():
        os.utime(file, (0, 0))
    assert [lowers(factor=2), lowers(factor=4)] == [False, True]
    assert [lowers(factor=factor) for factor in (2, 4, 3)] == [False, False, True]

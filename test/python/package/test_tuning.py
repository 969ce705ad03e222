"""tune=True."""

import json

import numpy as np
import pytest
import tosagpu
from numpy.testing import assert_array_equal
from tool.graphs import matmuls

GRAPH = matmuls((40, 256, 24))
A, B = np.ones((1, 40, 256), "f4"), np.full((1, 256, 24), 2, "f4")


def test_a_tuned_model_is_right_and_is_tuned_once(build, cache):
    record = cache.parent / "tuning.json"
    build(GRAPH)
    assert not record.exists()
    assert_array_equal(build(GRAPH, tune=True)(A, B), A @ B)
    [choice] = json.loads(record.read_text())["records"][0]["choices"].values()
    assert choice["checked"]
    record.unlink()
    assert_array_equal(build(GRAPH, tune=True)(A, B), A @ B)
    assert not record.exists()


def test_a_damaged_record_or_no_cache_is_no_failure(build, cache, monkeypatch):
    (cache.parent / "tuning.json").write_text("{")
    assert_array_equal(build(GRAPH, tune=True)(A, B), A @ B)
    monkeypatch.setenv("TOSAGPU_CACHE_DIR", "")
    assert_array_equal(build(GRAPH, tune=True)(A, B), A @ B)


def test_a_compiled_program_cannot_be_tuned(build):
    build(GRAPH).save("model.tgp")
    with pytest.raises(tosagpu.BadInputError, match="takes no tune="):
        tosagpu.compile("model.tgp", tune=True)
